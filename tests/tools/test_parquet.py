"""The Parquet export, read by DuckDB."""

import csv
import io
import json
import random
import re

from support import oracle
from support.tool import PARQUET, ROOT, ToolTest, skip_unless

QUERY = re.search(r'(?ms)^```sql\n(.*?)^```', (ROOT / 'docs/parquet.md').read_text())[1]


def setUpModule():
    skip_unless(PARQUET, 'this build has no Parquet; see docs/parquet.md')


class Parquet(ToolTest):
    def duckdb(self, query):
        return json.loads(self.command('duckdb', '-c', f"COPY ({query}) TO '/dev/stdout' (FORMAT json, ARRAY)").out)

    def test_the_query_of_the_docs_gives_the_opening_table(self):
        rng = random.Random(31)
        # Short games stop on the way, and those of Po Sharam come back to a position.
        games = [
            oracle.random_game(rng, rules, most_plies=rng.choice((0, 1, 3, 60)))
            for rules in ('kalah-home:pits=3,seeds=2', 'sharam:balls=2', 'kalah:pits=11,seeds=1')
            for _ in range(150)
        ]
        self.store([*games, {'rules': 'sharam:balls=2', 'moves': [], 'result': '1-0', 'termination': 'resign'}])
        self.pitlog('export', 'club.db', '--plies', '-o', 'plies.parquet')
        for game in rng.sample(games, 20):
            moves = ' '.join(game['moves'][: rng.choice((0, 1, 2, 4, 60))])
            table = self.json('stats', 'openings', 'club.db', '--rules', game['rules'], '--moves', moves)
            query = re.sub("position = '.*'", f"position = '{table['position']}'", QUERY)
            rows = self.duckdb(query.replace("'kalah-home'", f"'{table['rules']}'"))
            self.assertEqual(
                [row for row in rows if row['move']], [{key: row[key] for key in rows[0]} for row in table['moves']]
            )
            self.assertEqual(sum(row['games'] for row in rows if not row['move']), table['ended'])

    def test_plies_have_the_positions_that_the_rules_give(self):
        games = oracle.random_games(32, 3, 'mankalah')
        self.pitlog('export', self.write('a.jsonl', games), '--plies', '-o', 'plies.parquet')
        self.assertEqual(
            [tuple(row.values()) for row in self.duckdb("SELECT game, ply, move, position FROM 'plies.parquet'")],
            [
                (number, ply, move, position.text)
                for number, game in enumerate(games, 1)
                for ply, (move, position) in enumerate(zip([None, *game['moves']], oracle.positions(game)))
            ],
        )

    def test_games_have_the_columns_of_the_view_across_row_groups(self):
        tags = {'south': 'Аня "A"', 'event': 'x,\ny', 'round': '007', 'date': '2026-03-??', 'tags': {'Site': 'home'}}
        wordy = [{**game, 'comments': {'1': 'so ' * 200_000}} for game in oracle.random_games(33, 40, most_plies=9)]
        self.store([*oracle.random_games(34, 5, **tags), *wordy, *oracle.random_games(35, 5, 'sharam:balls=2')])
        self.pitlog('export', 'club.db', '-o', 'games.parquet')
        rows = self.duckdb("SELECT * EXCLUDE annotations FROM 'games.parquet'")
        self.assertTrue(
            [tuple(row.values()) for row in rows] == self.sql('club.db', f'SELECT {",".join(rows[0])} FROM games')
        )
        [groups] = self.duckdb("SELECT num_row_groups AS n FROM parquet_file_metadata('games.parquet')")
        self.assertGreater(groups['n'], 1)

    def mixed_games(self):
        timed = [
            {**game, 'times': [ply / 4 for ply in range(1, len(game['moves']) + 1)], 'comments': {'1': '[%eval 2.5]'}}
            for game in oracle.random_games(37, 4, 'kalah:seeds=2', south='Аня', north='NA', event='a,\n"b"')
        ]
        return [*timed, *oracle.random_games(38, 3, 'sharam:balls=2', tags={'Site': '007'})]

    def test_plies_are_the_same_as_in_csv(self):
        self.store(self.mixed_games())
        self.pitlog('analyze', 'games', 'club.db', '--game', '1,5')
        self.pitlog('export', 'club.db', '--plies', '-o', 'plies.parquet')
        rows = self.duckdb("SELECT * FROM 'plies.parquet' WHERE ply > 0")
        self.assertEqual([rows[0][name] for name in ('times', 'eval', 'south_1', 'proved')], [0.25, 2.5, 2, True])

        def as_text(cell):
            if isinstance(cell, float):
                return str(cell)
            return '' if cell is None else cell if isinstance(cell, str) else json.dumps(cell)

        self.assertEqual(
            [{name: as_text(cell) for name, cell in row.items()} for row in rows],
            list(csv.DictReader(io.StringIO(self.pitlog('export', 'club.db', '--plies', '--to', 'csv').out))),
        )

    def test_both_tables_are_read_back(self):
        set_up = {'rules': 'kalah', 'position': '1,0,4,4,4,4/4,4,4,4,7,4 4-4 n', 'moves': [1], 'date': '2026-03-??'}
        plain = [*oracle.random_games(39, 5, south='NA', round='007', comments={'0': 'hm'}), set_up]
        resigned = {'rules': 'kalah', 'moves': [], 'result': '0-1', 'termination': 'resign'}
        annotated = {**set_up, 'annotations': {'1': '!?'}, 'tags': {'Empty': ''}}
        for flags, games in (([], [*plain, *self.mixed_games(), resigned, annotated]), (['--plies'], plain)):
            name = f'{len(flags)}.parquet'
            self.pitlog('export', self.write('a.jsonl', games), *flags, '-o', name)
            self.assertEqual(self.json('import', name + '.db', name)['imported'], len(games))
            self.assertEqual(self.json('import', name + '.db', name)['duplicates'], len(games))
            self.assertEqual(self.games('a.jsonl'), self.games(name + '.db'))
            self.pitlog('export', name + '.db', *flags, '-o', name)
            self.assertEqual(self.games(name, with_ids=True), self.games(name + '.db', with_ids=True))

    def test_other_parquet_gets_a_message(self):
        self.pitlog('export', self.write('a.jsonl', oracle.random_games(40, 9)), '-o', 'games.parquet')
        self.command('duckdb', '-c', "COPY (SELECT 1 AS price) TO 'other.parquet'")
        self.command('duckdb', '-c', "COPY (SELECT * REPLACE ('3 3' AS moves) FROM 'games.parquet') TO 'wrong.parquet'")
        self.command('sh', '-c', 'head -c 900 games.parquet > cut.parquet')
        self.assertIn('lacks the columns', self.pitlog('import', 'club.db', 'other.parquet', status=1).err)
        self.assertIn('cannot be read', self.pitlog('import', 'club.db', 'cut.parquet', status=1).err)
        self.assertIn('game 9, ply 2: pit 3 is empty', self.pitlog('validate', 'wrong.parquet', status=1).out)
        self.assertEqual(self.json('validate', '.')['games'], 9)

    def test_no_games_and_no_room(self):
        self.store(oracle.random_games(36, 2))
        self.pitlog('export', 'club.db', '--min-plies', 999, '-o', 'none.parquet')
        self.assertEqual(self.duckdb("SELECT count(*) AS n FROM 'none.parquet'"), [{'n': 0}])
        self.assertIn('No space', self.pitlog('export', 'club.db', '--to', 'parquet', '-o', '/dev/full', status=2).err)
