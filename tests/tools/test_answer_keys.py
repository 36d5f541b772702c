"""The answer keys and other people's records, where they are at hand."""

import collections
import csv
import json

from support.tool import PITLOG, SANITIZED, SHARED, ToolTest, skip_unless


def setUpModule():
    skip_unless((SHARED / 'keys').is_dir(), f'there are no answer keys in {SHARED}')


def rows(name):
    with open(SHARED / name, newline='', encoding='utf-8') as table:
        return list(csv.DictReader(table))


class Keys(ToolTest):
    def test_every_position_of_every_game(self):
        for name in ('keys/games.jsonl', 'real/softeng701/games.jsonl'):
            games = [json.loads(line) for line in (SHARED / name).read_text().splitlines()]
            self.assertEqual(self.codes(SHARED / name), [])
            plies = csv.DictReader(self.pitlog('export', SHARED / name, '--to', 'csv', '--plies').out.splitlines())
            self.assertEqual([ply['position'] for ply in plies], [text for game in games for text in game['positions']])

    def test_the_endings_of_the_sowing_games(self):
        key = SHARED / 'keys/sowing-games.jsonl'
        games = [json.loads(line) for line in key.read_text().splitlines()]
        self.assertEqual(self.codes(key), [])
        read = self.games(
            self.write('moves.jsonl', [{'rules': each['rules'], 'moves': each['moves']} for each in games])
        )
        self.assertEqual(*([(game['result'], game['score']) for game in each] for each in (read, games)))

    def test_cases(self):
        for row in rows('cases/expected.csv'):
            report = self.json('validate', SHARED / 'cases' / row['file'], status=int(row['exit']))
            self.assertEqual(report['games'], int(row['games']), row)
            first = (report['diagnostics'] or [{'code': ''}])[0]
            for key in ['code'] + [key for key in ('game', 'ply', 'line', 'column') if row[key]]:
                self.assertEqual(str(first[key]), row[key], row)

    def test_a_sample_of_another_solvers_values(self):
        book = rows('real/cmancala/book.csv')
        sample = [row for row in book if row['seeds'] == '3'][:: 120 if SANITIZED else 8]
        lines = ''.join(row['position'] + '\n' for row in sample)
        shown = self.pitlog('analyze', 'positions', '-', '--rules', 'kalah', '--value-only', '--time', 800, stdin=lines)
        answers = [json.loads(line) for line in shown.out.splitlines()]
        published = [(True, int(row['value'])) for row in sample]
        self.assertEqual([(each['exact'], each['value']) for each in answers], published)

    def test_ordinary_files_are_read(self):
        for folder in ('faults', 'misread'):
            self.assertRegex(self.command(SHARED / 'faults/check', PITLOG, SHARED / folder).out, r'^(\d+) of \1 hold$')


class RealRecords(ToolTest):
    def test_boards_alone_from_either_side(self):
        log = SHARED / 'real/useruby/boards.jsonl'
        self.pitlog('import', 'real.db', log, '--rules', 'kalah:end=mover', '--first', 'auto')
        self.assertEqual(self.json('stats', 'openings', 'real.db')['games'], 14)

    def test_mankalah(self):
        counts = self.json('import', 'real.db', SHARED / 'real/mankalah/games.csv')
        self.assertEqual((counts['read'], counts['imported']), (1940, 1940))
        lines = collections.defaultdict(list)
        for ply in csv.DictReader(self.pitlog('export', 'real.db', '--to', 'csv', '--plies').out.splitlines()):
            lines[ply['round']].append(ply)
        for row in rows('real/mankalah/expected.csv'):
            line = lines[row['round']]
            self.assertEqual(
                (len(line), line[-2]['position'].split()[0], line[-1]['result']),
                (int(row['plies']), row['pits_before_last_ply'], row['result']),
            )
            self.assertTrue(row['result'] == '*' or line[-1]['score'] == row['score'])
        openings = self.json('stats', 'openings', 'real.db')
        self.assertEqual([openings[key] for key in ('south', 'north', 'unfinished')], [885, 1044, 11])
        self.assertEqual([(row['move'], row['games']) for row in openings['moves'][:2]], [('2', 933), ('1', 354)])

    def test_playok(self):
        expected = json.loads((SHARED / 'real/playok/expected.json').read_text())['all, each game once']
        said = self.pitlog('import', 'real.db', *sorted((SHARED / 'real/playok').glob('download-*.txt')))
        self.assertLess(len((said.out + said.err).splitlines()), 4)
        games = self.games('real.db')
        found = {
            'games': len(games),
            'plies': sum(len(game['moves']) for game in games),
            'played_out': sum('score' in game for game in games),
            'results': collections.Counter(game['result'] for game in games),
            'first_moves': {row['move']: row['games'] for row in self.json('stats', 'openings', 'real.db')['moves']},
        }
        self.assertEqual(found, expected)

    def test_other_programs(self):
        for name, expected in {
            'openspiel/mancala.txt': (61, '1/2-1/2', [24, 24], None),
            'openspiel/oware.txt': (110, '0-1', [19, 25], None),
            'kaggle/test_replay.json': (34, '1-0', [25, 23], None),
            'kaggle/test_forfeit_replay.json': (16, '1-0', None, 'forfeit'),
        }.items():
            self.assertEqual(self.codes(SHARED / 'real' / name), [])
            [game] = self.games(SHARED / 'real' / name)
            self.assertEqual((len(game['moves']), game['result'], game.get('score'), game.get('termination')), expected)
