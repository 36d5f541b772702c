"""--lang ru and the locale: what people read is Russian, and what programs read or pitlog stores is not."""

import re
import subprocess

from support import oracle
from support.tool import ROOT, ToolTest

# What may stay in Latin letters: quoted text, commands, flags with their values, paths, codes and rule sets.
NOT_WORDS = re.compile(
    r"'[^']*'|`[^`]*`|pitlog .*|--[\w-]+( [\w=:,-]+)?|\S*\.(db|pgn|jsonl|csv)\S*|\[[a-z-]+\]|\b(error|warning)\b"
    r'|((man)?kalah|sharam|toguz|oware)[\w:=,-]*'
    r'|[\d,/ -]+ [sn]\b|\b[a-l][12]\b|\b(Rules|North|Termination|DateText|pits)\b'
)
FAULTS = """\
[Rules "kalah"] 3 3 *
[Rules "kalah"] [Score "1-2"] [Date "soon"] 3 6 *
[Rules "kalah:pits=99"] 1 *
[Rules "kalah"] [Position "1,2/3 0-0 s"] 1 *
[Event "без правил"] 3 6 *
[Rules "sharam"] a1-b2 *
[Rules "kalah"] 3 {6 *
"""


class Catalogue(ToolTest):
    def test_it_is_complete_and_has_nothing_unused(self):
        done = subprocess.run([ROOT / 'tools/update-translations', '--check'], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_each_translation_has_the_same_slots(self):
        lines = (ROOT / 'po/ru.po').read_text().replace('"\n"', '').splitlines()
        texts = [line.split(' ', 1) for line in lines if line.startswith(('msgid ', 'msgstr'))]
        self.assertGreater(len(texts), 2000)
        for keyword, text in texts:
            slots = sorted(re.findall(r'{\d}', text))
            if keyword == 'msgid':
                english_slots = slots
            self.assertEqual(slots, english_slots, text)


class Russian(ToolTest):
    def setUp(self):
        super().setUp()
        pairs = [('Аня', 'Боря'), ('Боря', 'Вера'), ('Вера', 'Аня')]
        self.games = [
            game
            for seed, (south, north) in enumerate(pairs)
            for game in oracle.random_games(seed, 7, 'kalah:seeds=2', south=south, north=north, date='2026-03-14')
        ]
        self.write('faults.pgn', FAULTS)

    def expect_russian(self, *words, status=0):
        done = self.pitlog(*words, '--lang', 'ru', status=status)
        text = done.out + done.err
        self.assertRegex(text, '[а-я]')
        self.assertEqual(re.findall('[A-Za-z]{2,}', NOT_WORDS.sub('', text)), [], text)
        return text

    def test_every_command_speaks_it_throughout(self):
        self.write('a.jsonl', self.games)
        self.assertIn('21 партия', self.expect_russian('import', 'club.db', 'a.jsonl'))
        self.write('a.jsonl', [{**self.games[0], 'north': 'Галя'}, *self.games[1:-1]])
        self.expect_russian('import', 'club.db', 'a.jsonl', status=2)
        self.write('a.jsonl', self.games[1:])
        self.expect_russian('import', 'club.db', 'a.jsonl')
        self.expect_russian('import', 'club.db', 'faults.pgn', status=1)
        self.expect_russian('validate', 'faults.pgn', status=1)
        self.expect_russian('validate', 'faults.pgn', '--by', 'file', status=1)
        self.expect_russian('validate', 'missing.pgn', '--threads', 'два', status=2)
        self.expect_russian('analyze', 'games', 'club.db')
        self.expect_russian('analyze', 'puzzles', 'club.db')
        self.expect_russian('analyze', 'opponent', 'club.db', '--player', 'Аня')
        self.expect_russian('stats', 'mistakes', 'club.db', '--player', 'Аня')
        self.expect_russian('analyze', 'position', '--rules', 'kalah:seeds=2')
        for question in ('openings', 'summary', 'players', 'standings', 'ratings', 'games', 'mistakes', 'matches'):
            self.expect_russian('stats', question, 'club.db')
        self.expect_russian('stats', 'players', 'club.db', '--player', 'Аня')
        self.expect_russian('stats', 'players', 'club.db', '--player', 'Ана', status=2)
        self.expect_russian('stats', 'openings', 'club.db', '--depth', 2, '--moves', '1')
        self.expect_russian('stats', 'openings', 'club.db', '--compare', 'Аня,Боря')
        self.expect_russian('stats', 'games', 'club.db', '--min-capture', 2, '--min-loss', 1)

    def test_help_is_translated_line_by_line(self):
        self.env['LC_ALL'] = 'ru_RU.UTF-8'
        commands = re.findall(r'(?m)^  ([a-z]+)  +[А-Я]', self.pitlog('--help').out)
        self.assertEqual(len(commands), 10)
        for words in [[command] for command in commands] + [
            ['stats', 'openings'],
            ['db', 'merge'],
            ['analyze', 'games'],
        ]:
            described = self.pitlog(*words, '--help').out.partition('Примеры:')[0]
            for entry in re.split(r'\n(?! {3})', described):
                self.assertRegex(entry, '[а-я]|^$', words)

    def test_a_noun_agrees_with_its_number(self):
        self.env['LC_ALL'] = 'ru_RU.UTF-8'
        forms = {1: '1 партия', 2: '2 партии', 5: '5 партий', 11: '11 партий', 22: '22 партии', 114: '114 партий'}
        for count, words in {**forms, 1001: '1\xa0001 партия'}.items():
            self.assertRegex(self.pitlog('validate', '-', stdin='[Rules "kalah"] 3 *\n' * count).out, f'^{words},')

    def test_programs_get_the_same_in_either_language(self):
        self.store(self.games)
        for words in (
            ['validate', 'faults.pgn', '--format', 'json'],
            ['validate', 'faults.pgn', '--format', 'sarif'],
            ['stats', 'summary', 'club.db', '--format', 'csv'],
            ['stats', 'games', 'club.db', '--format', 'csv'],
            ['stats', 'ratings', 'club.db', '--format', 'json'],
            ['analyze', 'positions', 'faults.pgn'],
        ):
            answers = {self.pitlog(*words, '--lang', language, status=(0, 1)).out for language in ('en', 'ru')}
            self.assertEqual(len(answers), 1, words)

    def test_a_fault_is_stored_in_english(self):
        self.write('a.pgn', '[Rules "kalah"] 3 3 *')
        self.pitlog('import', 'club.db', 'a.pgn', '--keep-prefix', '--lang', 'ru')
        self.assertIn('pit 3 is empty', self.pitlog('export', 'club.db', '--to', 'pgn').out)
        self.assertEqual(self.json('import', 'club.db', 'a.pgn', '--keep-prefix')['duplicates'], 1)
