"""How other programs and people write absences, endings, dates and names."""

from support import oracle
from support.tool import ToolTest, jsonl


def in_each_format(**fields):
    """Logs of one game with no moves."""
    tags = ''.join(f'[{name.title()} "{value}"]\n' for name, value in fields.items())
    return {
        'a.pgn': f'[Rules "kalah"]\n{tags}\n',
        'a.jsonl': jsonl([{'rules': 'kalah', 'moves': [], **fields}]),
        'a.csv': f'rules,{",".join(fields)}\nkalah,{",".join(fields.values())}\n',
    }


class Spellings(ToolTest):
    def expect(self, written, **read):
        for name, text in in_each_format(**{'south': 'Ann', 'north': 'Bob', 'result': '1-0', **written}).items():
            with self.subTest(name, **written):
                [game] = self.games(self.write(name, text))
                self.assertEqual({key: game.get(key) for key in read}, read)

    def test_nobody(self):
        for nobody in ('BYE', 'bye', '-', '?'):
            self.expect({'north': nobody}, north=None, result='1-0')

    def test_forfeits(self):
        for written, result in (('+/-', '1-0'), ('-/+', '0-1'), ('1F-0F', '1-0'), ('0F-1F', '0-1')):
            self.expect({'result': written}, result=result, termination='forfeit')
        self.expect({'result': '0-0'}, result='*', termination='double forfeit')

    def test_dates(self):
        for written in ('Sun Jul 12 18:00:00 2026', '1783879200', '1783879200000', '46215', '46215.75'):
            self.expect({'date': written}, date='2026-07-12')
        [game] = self.games('-', stdin='[Rules "kalah"]\n[UTCDate "2026.07.12"]\n3 6*')
        self.assertEqual((game['date'], game['moves'], game['result']), ('2026-07-12', ['3', '6'], '*'))

    def test_other_programs_reasons_to_stop(self):
        for reason in ('illegal move', 'stalled connection', 'Ann won on time'):
            game = {'rules': 'kalah', 'moves': [3, 6], 'result': '1-0', 'termination': reason}
            self.assertEqual(self.codes(self.write('a.jsonl', [game])), [])

    def test_a_tag_named_score(self):
        [game] = self.games(self.write('a.jsonl', [{'rules': 'kalah', 'moves': [3], 'tags': {'score': 'high'}}]))
        self.assertEqual(list(game['tags'].values()), ['high'])

    def test_the_index_of_pandas(self):
        self.write('a.csv', ',rules,moves\n0,kalah,3 6\n1,kalah,1 2\n')
        self.assertEqual([game.get('tags') for game in self.games('a.csv')], [None, None])

    def test_a_word_has_the_letters_of_any_alphabet(self):
        self.write('a.log', 'Müller against Ёлкин-2\npit 3\n')
        patterns = ('move=pit (\\d)', 'south=(\\w+) against', 'north=against ([\\w-]+)')
        [game] = self.games('a.log', '--rules', 'kalah', *(word for each in patterns for word in ('--pattern', each)))
        self.assertEqual((game['south'], game['north']), ('Müller', 'Ёлкин-2'))

    def test_old_code_pages(self):
        russian = 'Пример открытого первенства городского клуба любителей настольных игр'
        for encoding in ('koi8-r', 'cp866', 'cp1251'):
            self.write('a.csv', ('rules,moves,event\n' + f'kalah,3,{russian}\n' * 20).encode(encoding))
            self.assertEqual(self.games('a.csv')[0]['event'], russian)


class Messages(ToolTest):
    def test_missing_rules_are_told_once(self):
        self.write('a.jsonl', [{'moves': game['moves']} for game in oracle.random_games(1, 50)])
        report = self.json('validate', 'a.jsonl', status=1)
        self.assertEqual((report['invalid'], len(report['diagnostics'])), (50, 1))
        self.assertEqual(self.pitlog('import', 'a.db', 'a.jsonl', status=1).err.count('[missing-rules]'), 1)

    def test_too_many_tags_in_a_filter(self):
        flags = [word for number in range(1100) for word in ('--tag', f'T{number}=1')]
        said = self.pitlog('stats', 'summary', self.store(oracle.random_games(1, 1)), *flags, status=2).err
        self.assertIn('--tag may be given at most 500 times', said)

    def test_openspiel_has_no_line_for_a_game_with_no_moves(self):
        self.store([{'rules': 'kalah', 'moves': [], 'result': '1-0'}, {'rules': 'kalah', 'moves': [3]}])
        self.assertIn('no moves', self.pitlog('export', 'club.db', '--to', 'openspiel', status=(1, 2)).err)
        self.assertEqual(self.pitlog('export', 'club.db', '--to', 'openspiel', '--min-plies', 1).out, '3\n')

    def test_a_class_gets_no_marks_for_games_that_do_not_replay(self):
        games = oracle.random_games(1, 10)
        self.write('class/ann/a.jsonl', games[:1] + [{**game, 'moves': game['moves'][:-4]} for game in games[1:]])
        shown = self.pitlog('validate', 'class', '--by', 'folder', '--format', 'csv', status=1).out
        self.assertIn('class/ann,10,1,', shown)
