"""Logs as people have them: spreadsheets, encodings, compression, notations and other programs' formats."""

import csv
import gzip
import io
import json
import random
import unicodedata

import jsonschema

from support import oracle
from support.tool import ROOT, SAMPLES, ToolTest, jsonl

GAME = {**oracle.random_games(3, 1)[0], 'date': '2026-03-14', 'south': 'Аня', 'north': 'Борис Й'}
MOVES, (SOUTH, NORTH) = ' '.join(GAME['moves']), GAME['score']
WINNER = GAME['south'] if SOUTH > NORTH else GAME['north']


class Spreadsheets(ToolTest):
    def test_as_saved(self):
        for name, text in {
            'title': f'Клуб;;\n;;\nЮг;Север;Дата;Счёт;Ходы;;\n'
            f'Аня;Борис Й;14.03.2026;{SOUTH}:{NORTH};{MOVES};;\n;;;;;;\n',
            'sep': f'sep=|\nPlayer 1|player_2| DATE |Moves|winner\nАня|Борис Й|14 Mar 2026|{MOVES}|{WINNER}\n',
            'tabs': f'moves\twhite\tblack\tdate\tscore\n"{MOVES}"\t Аня \tБорис Й\t2026/3/14\t{SOUTH}–{NORTH}',
            'plies': 'game,ply,move,south,north,date\n'
            + ''.join(f'7,{ply}.0,{move}.0,Аня,Борис Й,3/14/2026\n' for ply, move in enumerate(GAME['moves'], 1)),
        }.items():
            self.assertEqual(self.games(self.write(name, text), '--rules', 'kalah'), [GAME], name)

    def test_named_column(self):
        self.write('a.csv', 'Partie,moves\n3 6,2\n')
        self.assertEqual(
            self.games('a.csv', '--rules', 'kalah', '--column', 'moves=partie'),
            [{'rules': 'kalah', 'moves': ['3', '6'], 'result': '*', 'tags': {'moves': '2'}}],
        )
        self.assertIn(
            '--column moves=', self.pitlog('validate', self.write('b.csv', 'Partie,x\n3 6,2\n'), status=2).out
        )

    def test_results_and_scores(self):
        for text, result in {
            '1:0': '1-0',
            '1:00': '1-0',
            '½-½': '1/2-1/2',
            'draw': '1/2-1/2',
            '0–1': '0-1',
            'Ничья': '1/2-1/2',
        }.items():
            self.assertEqual(
                self.games(self.write('a.csv', f'rules,result,moves\nkalah,{text},3\n'))[0]['result'], result
            )
        for result, score in (
            ('Jan-00', ''),
            ('01.янв', ''),
            ('*', '12-Oct'),
            ('*', '10/12/2026'),
            ('*', '46307'),
        ):
            self.write('a.csv', f'rules,result,score,moves\nkalah,{result},{score},3\n')
            self.assertIn('a spreadsheet turned it into a date', self.pitlog('validate', 'a.csv', status=1).out)

    def test_rows_that_would_be_misread_are_refused(self):
        for rows in (
            'rules,moves\nkalah,3,6\n',
            'rules,south,moves\nkalah,x\n',
            'game,rules,move\n1,kalah,3\n2,kalah,1\n1,kalah,6\n',
            'game,ply,rules,move\n1,2,kalah,6\n1,1,kalah,3\n',
        ):
            self.assertEqual(self.codes(self.write('a.csv', rows)), ['syntax'], rows)

    def test_day_and_month(self):
        def table(*dates):
            return self.write('a.csv', 'rules,date,moves\n' + ''.join(f'kalah,{date},3\n' for date in dates))

        self.assertEqual(self.games(table(*['03/04/2026'] * 30000, '13/04/2026'))[0]['date'], '2026-04-03')
        self.assertEqual(self.games(table('03/04/2026', '04/13/2026'))[0]['date'], '2026-03-04')
        self.assertIn('--date-order', self.pitlog('import', 'a.db', table('03/04/2026'), status=1).err)
        self.assertEqual(self.games('a.csv', '--date-order', 'mdy')[0]['date'], '2026-03-04')
        self.assertEqual(self.codes(table('03/04/2026', '13/04/2026', '04/13/2026')), ['ambiguous-date'])
        self.assertEqual(self.codes(table('spring')), ['bad-date'])
        self.assertEqual(self.games('a.csv')[0]['tags'], {'DateText': 'spring'})

    def test_export_is_safe_in_a_spreadsheet(self):
        games = [{**GAME, 'south': name} for name in ('=cmd()', '+1', '-2', '@x', '3-1', 'Mar 5', '007', "'=x", 'Аня')]
        text = self.pitlog('export', '-', '--to', 'csv', stdin=jsonl(games)).stdout
        self.assertTrue(text.startswith(b'\xef\xbb\xbf'))
        rows = list(csv.DictReader(io.StringIO(text.decode('utf-8-sig'))))
        self.assertEqual([row['south'] for row in rows], ["'" + game['south'] for game in games[:-1]] + ['Аня'])
        self.assertEqual(rows[0]['score'], f'{SOUTH}–{NORTH}')
        self.assertEqual(self.games('-', stdin=text), games)


class Bytes(ToolTest):
    def test_encodings_line_ends_and_compression(self):
        for kind in ('pgn', 'jsonl', 'csv'):
            text = self.pitlog('export', '-', '--to', kind, '--plain', stdin=jsonl([GAME])).out
            for data in (
                text.encode('utf-8-sig') * 2,
                (text * 2).replace('\n', '\r').encode(),
                text.encode('utf-16') * 2,
                (text * 2).replace('\n', '\r\n').encode('utf-16-be'),
                gzip.compress(text.encode()) * 2,
                unicodedata.normalize('NFD', text * 2).encode(),
                self.command('zstd', stdin=text).stdout * 2,
            ):
                self.assertEqual(self.games('-', stdin=data), [GAME, GAME])
                self.assertEqual(self.codes(self.write('log', data)), [])

    def test_code_pages(self):
        for encoding, name in (
            ('windows-1251', 'Аня'),
            ('windows-1251', 'Петя Иванов'),
            ('windows-1252', 'Zoë Müller'),
        ):
            self.write('a.csv', ('rules,south,moves\n' + 'kalah,x,3\n' * 40000 + f'kalah,{name},3\n').encode(encoding))
            [warning] = self.json('validate', 'a.csv')['diagnostics']
            self.assertEqual((warning['code'], warning['line']), ('encoding-guessed', 40002))
            self.assertIn(name.split()[0], warning['message'])
            self.assertEqual(self.games('a.csv')[-1]['south'], name)
            self.assertEqual(self.codes('a.csv', '--encoding', encoding), [])
        self.assertEqual(
            self.codes(self.write('b.jsonl', jsonl([GAME]).encode() + b'{"moves":[],"south":"\xff"}')), ['encoding']
        )

    def test_written_by_extension(self):
        self.pitlog('export', '-', '-o', 'a.jsonl.gz', stdin=jsonl([GAME]))
        self.pitlog('export', '-', '-o', 'a.json.zst', stdin=jsonl([GAME, GAME]))
        self.assertEqual(json.loads(gzip.decompress(self.read('a.jsonl.gz'))), GAME)
        self.assertEqual(json.loads(self.command('zstd', '-dc', 'a.json.zst').stdout), [GAME, GAME])
        self.assertEqual(self.codes(self.write('cut.gz', self.read('a.jsonl.gz')[:-9]), status=1), ['encoding'])

    def test_an_endless_record_is_given_up(self):
        filler = self.command('zstd', stdin=b'a' * (16 << 20)).stdout * 1000
        for opening in ('[Rules "kalah"]\n[Event "', '{"moves":[],"event":"', 'rules,moves\nkalah,'):
            self.assertEqual(
                self.codes(self.write('a.zst', self.command('zstd', stdin=opening).stdout + filler)), ['limit']
            )

    def test_json_in_other_shapes(self):
        loose = {**GAME, 'moves': list(map(int, GAME['moves'])), 'round': None}
        for text in (json.dumps([loose, loose]), json.dumps([loose, loose], indent=2), json.dumps(loose, indent=1) * 2):
            self.assertEqual(self.games('-', stdin=text), [GAME, GAME])
        [game] = self.games('-', stdin=jsonl([{**GAME, 'seed': 7, 'clock': {'s': [1.5]}}]))
        self.assertEqual(game['tags'], {'seed': '7', 'clock': '{"s": [1.5]}'})

    def test_the_schema_describes_what_is_written(self):
        schema = jsonschema.Draft202012Validator(json.loads((ROOT / 'schemas/record.schema.json').read_text()))
        for game in self.games(*SAMPLES.glob('*.*[vnl]')):
            schema.validate(game)
        for wrong in ({}, {'moves': ['3-6']}, {'moves': [], 'score': [1]}, {'result': 'won'}):
            self.assertFalse(schema.is_valid(wrong))


class Notations(ToolTest):
    WRITE = {
        'zero': lambda pit, north: pit - 1,
        'ring': lambda pit, north: pit + 7 * north,
        'ring0': lambda pit, north: pit - 1 + 7 * north,
        'flat': lambda pit, north: pit + 6 * north,
        'flat0': lambda pit, north: pit - 1 + 6 * north,
        'letters': lambda pit, north: chr(64 + pit + 32 * north),
        'columns': lambda pit, north: 7 - pit if north else pit,
    }

    def written(self, game, notation):
        return {
            **game,
            'moves': [
                str(self.WRITE[notation](int(move), position.mover))
                for move, position in zip(game['moves'], oracle.positions(game))
            ],
        }

    def test_read_written_and_guessed(self):
        for notation in self.WRITE:
            self.write('a.jsonl', [self.written(GAME, notation)])
            self.assertEqual(
                self.games('-', '--to-notation', notation, stdin=jsonl([GAME])), [self.written(GAME, notation)]
            )
            self.assertEqual(self.games('a.jsonl', '--notation', notation), [GAME])
            self.assertEqual(self.codes('a.jsonl', '--notation', notation), [])
            if notation == 'columns':
                self.assertIn('legal with --notation columns', self.pitlog('validate', 'a.jsonl', status=1).out)
            else:
                self.assertEqual(self.codes('a.jsonl'), ['notation-guessed'])
                self.assertEqual(self.games('-', stdin=self.read('a.jsonl')), [GAME])

    def test_a_guess_needs_the_whole_file_and_twenty_plies(self):
        short = {'rules': 'kalah', 'moves': GAME['moves'][:19]}
        self.assertEqual(self.codes(self.write('a.jsonl', [self.written(short, 'ring')])), ['illegal-move'])
        self.assertEqual(self.codes(self.write('a.jsonl', [self.written(GAME, 'ring'), GAME])), ['illegal-move'])
        self.write('a.jsonl', [{'rules': 'kalah', 'moves': ['1']}, self.written(GAME, 'zero')])
        self.assertEqual(self.games('a.jsonl')[0]['moves'], ['2'])
        self.assertEqual(
            set(self.codes(self.write('a.jsonl', [{'rules': 'kalah', 'moves': [1, 9]}] * 10))), {'ambiguous-notation'}
        )

    def test_openspiel_actions(self):
        self.assertEqual(
            self.pitlog('export', '-', '--to', 'openspiel', stdin=jsonl([GAME])).out.split(),
            self.written(GAME, 'ring')['moves'],
        )
        self.pitlog('export', SAMPLES / 'kalah.pgn', '--to', 'openspiel', status=2)


class OtherPrograms(ToolTest):
    def test_samples(self):
        for name, rules, plies in (
            ('openspiel-state.txt', 'kalah', 12),
            ('openspiel-playthrough.txt', 'kalah', 4),
            ('kaggle.json', 'kalah', 2),
            ('ludii-trial.txt', 'kalah:pits=3,seeds=2,end=mover', 2),
            ('mankalah.log', 'mankalah', 4),
        ):
            [game] = self.games('-', stdin=(SAMPLES / 'foreign' / name).read_bytes())
            self.assertEqual((game['rules'], len(game['moves'])), (rules, plies))

    def test_logged_boards_are_checked(self):
        for name, right, wrong in (
            ('openspiel-playthrough.txt', '0-----------0', '0-----------1'),
            ('kaggle.json', '[0, 4, 4', '[0, 3, 5'),
            ('mankalah.log', 'CHANGE;2;8', 'CHANGE;2;7'),
            ('ludii-trial.txt', 'Vertex,to=7', 'Vertex,to=1'),
        ):
            text = (SAMPLES / 'foreign' / name).read_text().replace(right, wrong, 1)
            self.assertEqual(self.codes('-', stdin=text), ['position-mismatch'], name)

    def test_what_a_mankalah_bot_hears(self):
        rng = random.Random(4)
        games = [oracle.random_game(rng, 'mankalah') for _ in range(60)]
        self.assertGreater(sum('swap' in game['moves'] for game in games), 3)
        for listeners in ([0], [1], [0, 1]):
            log = ''
            for game in games:
                log += ''.join(f'12:00:00 > START;{("South", "North")[side]}\n' for side in listeners)
                for ply, (move, after) in enumerate(zip(game['moves'], oracle.positions(game)[1:])):
                    ring = after.ring if 'swap' in game['moves'][: ply + 1] else after.ring[8:] + after.ring[:8]
                    for side in listeners:
                        turn = 'END' if after.mover is None else 'YOU' if after.mover == side else 'OPP'
                        if move != 'swap' or side == 0:
                            log += f'12:00:01 > CHANGE;{move.upper()};{",".join(map(str, ring))};{turn}\n'
                log += 'END\n'
            self.assertEqual(self.games('-', stdin=log), games)
