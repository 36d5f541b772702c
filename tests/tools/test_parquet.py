"""The Parquet export, read by DuckDB."""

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
        wordy = [{**game, 'comments': {'1': 'so ' * 200_000}} for game in oracle.random_games(33, 70, most_plies=9)]
        self.store([*oracle.random_games(34, 5, **tags), *wordy, *oracle.random_games(35, 5, 'sharam:balls=2')])
        self.pitlog('export', 'club.db', '-o', 'games.parquet')
        rows = self.duckdb("SELECT * EXCLUDE annotations FROM 'games.parquet'")
        self.assertTrue(
            [tuple(row.values()) for row in rows] == self.sql('club.db', f'SELECT {",".join(rows[0])} FROM games')
        )
        self.assertEqual(
            self.duckdb("SELECT num_row_groups AS n FROM parquet_file_metadata('games.parquet')"), [{'n': 2}]
        )

    def test_no_games_and_no_room(self):
        self.store(oracle.random_games(36, 2))
        self.pitlog('export', 'club.db', '--min-plies', 999, '-o', 'none.parquet')
        self.assertEqual(self.duckdb("SELECT count(*) AS n FROM 'none.parquet'"), [{'n': 0}])
        self.assertIn('No space', self.pitlog('export', 'club.db', '--to', 'parquet', '-o', '/dev/full', status=2).err)
