"""The Arrow tables in the engines that docs/python.md names. tests/systems/spark runs it."""

import sys

import duckdb
import polars
import pyarrow as pa
import pyarrow.parquet

import pitlog
from support import oracle
from support.tool import BUILD, ToolTest


class OnEngines(ToolTest):
    def setUp(self):
        super().setUp()
        self.games = oracle.random_games(1, 300, south='Пример', tags={'Room': '12'}, comments={'1': 'good'})
        self.games += oracle.random_games(2, 30, 'sharam:balls=2')
        self.moves = [game['moves'] for game in self.games]
        self.log = pitlog.read(self.folder / self.write('log.jsonl', self.games))

    def test_pyarrow_and_pandas(self):
        games, plies = pa.table(self.log.game_table()), pa.table(self.log.ply_table())
        for table in (games, plies):
            table.validate(full=True)
            pyarrow.parquet.write_table(table, self.folder / 'table.parquet')
            self.assertEqual(pyarrow.parquet.read_table(self.folder / 'table.parquet').to_pylist(), table.to_pylist())
        self.assertEqual([list(moves) for moves in games.to_pandas().moves], self.moves)
        self.assertEqual(len(plies.to_pandas()), sum(map(len, self.moves)))

    def test_polars(self):
        self.assertEqual(polars.DataFrame(self.log.game_table())['moves'].to_list(), self.moves)
        self.assertEqual(len(polars.DataFrame(self.log.ply_table())), sum(map(len, self.moves)))

    def test_duckdb(self):
        games, plies = self.log.game_table(), self.log.ply_table()  # noqa: F841, DuckDB finds them by name
        query = 'SELECT south, tags.Room, count(*) FROM games JOIN plies USING (game) GROUP BY ALL ORDER BY 1'
        self.assertEqual(
            duckdb.sql(query).fetchall(),
            [('Пример', '12', sum(map(len, self.moves[:300]))), (None, None, sum(map(len, self.moves[300:])))],
        )
        self.assertEqual(duckdb.sql('SELECT ply FROM plies LIMIT 1').fetchall(), [(1,)])

    def test_python_ends_while_an_engine_reads_ahead(self):
        self.write('long.jsonl', self.command(BUILD / 'bench/pitlog-plain', 'write', 'jsonl', 200_000, 1).stdout)
        ask = "import duckdb, pitlog; t = pitlog.read('long.jsonl').ply_table(); duckdb.sql('FROM t LIMIT 1').show()"
        for _ in range(5):
            self.assertIn('kalah', self.command(sys.executable, '-c', ask).out)

    def test_no_rows_and_no_file(self):
        none = pitlog.read(self.folder / self.write('none.jsonl', [{'rules': 'kalah', 'moves': []}])).ply_table()
        self.assertEqual((len(pa.table(none)), len(polars.DataFrame(none))), (0, 0))
        (self.folder / 'none.jsonl').unlink()
        for take in (pa.table, polars.DataFrame, lambda table: duckdb.from_arrow(table).fetchall()):
            with self.assertRaisesRegex(Exception, 'none.jsonl'):
                take(none)
