"""Games and plies as Arrow streams. tests/systems/spark gives them to real engines."""

import sys

from support import arrow, oracle
from support.tool import BUILD, SANITIZED, ToolTest, skip_unless

skip_unless(not SANITIZED, 'the package is not built with a sanitizer')
sys.path.insert(0, str(BUILD / 'python'))
import pitlog  # noqa: E402

NO_TEXTS = dict.fromkeys(('position', 'south', 'north', 'event', 'round', 'date', 'termination', 'pitlog_id'))


class Tables(ToolTest):
    def read_log(self, games, **options):
        return pitlog.read(self.folder / self.write('log.jsonl', games), **options)

    def test_a_game_has_all_that_its_record_says(self):
        said = {
            'rules': 'kalah',
            'position': '0,0,0,0,0,1/1,0,0,0,0,0 24-22 s',
            'south': 'Пример',
            'north': 'Example "B"',
            'event': 'Cup',
            'round': '2',
            'date': '2026-03-04',
            'moves': ['6'],
            'result': '1-0',
            'score': [25, 23],
            'tags': {'Room': '12', 'Empty': ''},
            'comments': {0: 'before', 1: 'after'},
        }
        bare = {'rules': 'sharam', 'moves': [], 'result': '*'}
        self.assertEqual(
            arrow.rows(self.read_log([said, bare]).game_table()),
            [
                {'game': 1, **NO_TEXTS, **said},
                {'game': 2, **NO_TEXTS, **bare, 'score': None, 'tags': {}, 'comments': {}},
            ],
        )

    def test_plies_of_mixed_rules_keep_their_order(self):
        rule_sets = ('kalah', 'sharam:balls=2', 'mankalah', 'kalah')
        games = [game for seed, rules in enumerate(rule_sets) for game in oracle.random_games(seed, 3, rules)]
        games += oracle.random_games(9, 9, most_plies=3)
        log = self.read_log(games)
        self.assertEqual([row['moves'] for row in arrow.rows(log.game_table())], [game['moves'] for game in games])
        rows = arrow.rows(log.ply_table())
        places = [(number, ply + 1) for number, game in enumerate(games, 1) for ply in range(len(game['moves']))]
        self.assertEqual([(row['game'], row['ply']) for row in rows], places)
        self.assertEqual(rows[0]['board'], [4, 4, 4, 4, 4, 4, 0] * 2)
        self.assertIsNone(rows[-1]['points'])
        by_place = dict(zip(places, rows))
        for batch in log.plies():
            for i, place in enumerate(zip(batch.game, batch.ply)):
                expected = {name: getattr(batch, name)[i].tolist() for name in rows[0] if name != 'rules'}
                expected = {name: value if value == value else None for name, value in expected.items()}
                expected.update(rules=batch.rules, board=batch.board[i].ravel().tolist())
                self.assertEqual(by_place[place], expected)

    def test_numbers_go_on_across_batches_of_a_log_and_of_a_database(self):
        games = [{'rules': 'kalah', 'moves': [1], 'south': f'example {n}', 'event': 'x' * 200} for n in range(20_000)]
        log = self.read_log(games)
        self.pitlog('import', 'log.db', 'log.jsonl')
        for source in (log, pitlog.read(self.folder / 'log.db')):
            batches = list(arrow.batches(source.game_table()))
            self.assertGreater(len(batches), 1)
            found = [(row['game'], row['south']) for batch in batches for row in batch]
            self.assertEqual(found, [(n + 1, f'example {n}') for n in range(20_000)])
            next(arrow.batches(source.ply_table()))  # a stream that is dropped half read must not hang
        self.assertEqual(arrow.rows(pitlog.read(self.folder / 'log.db', min_plies=2).ply_table()), [])

    def test_what_is_left_out_is_told(self):
        log = self.read_log([{'rules': 'kalah', 'moves': [3, 3]}, {'rules': 'kalah', 'moves': [3]}])
        with self.assertWarnsRegex(UserWarning, 'pit 3 is empty'):
            self.assertEqual([row['game'] for row in arrow.rows(log.game_table())], [2])
        (self.folder / 'log.jsonl').unlink()
        with self.assertRaisesRegex(OSError, 'log.jsonl'):
            arrow.rows(log.game_table())

    def test_moves_are_counted_for_spark_at_a_first_visit(self):
        target = pitlog.Position('kalah').after(3)
        lines = f'1-0\t\t3 6 1\n1-0\t\t3 6\n*\t\t3\n0-1\t\t4 3\n*\t\t\n0-1\t{target}\t2 1\n'
        self.assertEqual(
            pitlog._native.count_moves_at(target, lines.encode()), {('6', '1-0'): 2, ('', '*'): 1, ('2', '0-1'): 1}
        )
