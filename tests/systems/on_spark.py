"""pitlog.spark on real executors, against `pitlog stats` on the same shards. tests/systems/spark runs it."""

import gzip
import os
import pathlib
import signal
import threading
import time

from pyspark.sql import SparkSession

import pitlog
import pitlog.spark
from support import oracle
from support.tool import BUILD, ToolTest, jsonl

PLAYERS = ('v1', 'v2', 'Версия 3')
TALLY = ('games', 'south_wins', 'draws', 'north_wins', 'unfinished')


def executors():
    """The ids of the executors' processes that descend from this one."""
    found, waiting = [], [os.getpid()]
    while waiting:
        process = pathlib.Path(f'/proc/{waiting.pop()}')
        if b'CoarseGrainedExecutorBackend' in (process / 'cmdline').read_bytes():
            found.append(int(process.name))
            continue
        for children in process.glob('task/*/children'):
            waiting += children.read_text().split()
    return found


class OnSpark(ToolTest):
    def cluster(self, size):
        spark = (
            SparkSession.builder.master(f'local-cluster[{size},1,1024]')
            .config('spark.driver.bindAddress', '127.0.0.1')
            .config('spark.driver.host', '127.0.0.1')
            .config('spark.ui.enabled', 'false')
            .config('spark.ui.showConsoleProgress', 'false')
            .config('spark.sql.shuffle.partitions', 4)
            .config('spark.sql.warehouse.dir', self.folder / 'warehouse')
            .config('spark.executorEnv.PYTHONPATH', BUILD / 'python')
            .getOrCreate()
        )
        self.addCleanup(spark.stop)
        spark.sparkContext.setLogLevel('OFF')
        self.wait_until(lambda: spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == size + 1)
        return spark

    def write_shards(self, count, games):
        (self.folder / 'shards').mkdir()
        for shard in range(count):
            south, north = PLAYERS[shard % 3], PLAYERS[(shard + 1 + shard // 3 % 2) % 3]
            players = ('--south', f'{south}=random', '--north', f'{north}=random')
            self.pitlog('record', f'{shard}.db', '--rules', 'kalah', *players, '--games', games, '--seed', shard)
            self.pitlog('export', f'{shard}.db', '-o', f'shards/{shard}.{("jsonl", "pgn.gz", "csv")[shard % 3]}')
        return str(self.folder / 'shards')

    def expect_openings(self, rows, position):
        answer = self.json('stats', 'openings', 'all.db', '--rules', position.rules, '--position', str(position))
        keys = ('games', 'south', 'draws', 'north', 'unfinished')
        self.assertGreater(answer['games'], 0)
        self.assertEqual(
            {row.move: [row[key] for key in TALLY] for row in rows if row.move},
            {row['move']: [row[key] for key in keys] for row in answer['moves']},
        )
        self.assertEqual(sum(row.games for row in rows if not row.move), answer['ended'])

    def test_the_answers_are_those_of_stats(self):
        folder = self.write_shards(30, 500)
        odd = oracle.random_games(1, 50, most_plies=1, south='v1', north='v2')
        odd += oracle.random_games(2, 50, 'sharam:balls=2', south='v1', north='v2')
        odd += [
            {'rules': 'kalah', 'south': 'v2', 'north': 'v1', 'moves': [], 'result': '1-0', 'termination': 'forfeit'}
        ]
        self.write('shards/day 2/100%41 odd.jsonl', [*odd, {'rules': 'kalah', 'moves': [3, 3]}])
        whole = gzip.compress(jsonl(oracle.random_games(3, 3000, south='v2', north='v1')).encode())
        self.write('shards/cut.jsonl.gz', whole[: len(whole) // 2])
        self.write('shards/again.jsonl', self.read('shards/0.jsonl'))
        self.write('shards/overlap.jsonl', odd[10:40] + oracle.random_games(4, 20, south='v1', north='v2'))
        self.pitlog('import', 'all.db', 'shards', '--skip-invalid')
        self.write('shards/noise.pgn', bytes(range(256)))
        self.write('shards/all.db', self.read('all.db'))

        spark = self.cluster(2)
        errors = pitlog.spark.diagnostics(spark, folder).where("severity = 'error'").collect()
        self.assertEqual(
            {error.path for error in errors},
            {f'file:{folder}/{name}' for name in ('cut.jsonl.gz', 'day 2/100%41 odd.jsonl', 'noise.pgn')},
        )
        self.assertIn(('illegal-move', 102, 2), [(error.code, error.line, error.ply) for error in errors])

        with self.assertRaisesRegex(pitlog.Error, r'3 of \d+ shards are broken'):
            pitlog.spark.games(spark, folder)
        games = pitlog.spark.games(spark, folder, skip_invalid=True).cache()
        start = pitlog.Position('kalah')
        for position in (start, start.after('3'), start.after('3').after('6'), pitlog.Position('sharam:balls=2')):
            self.expect_openings(pitlog.spark.openings(games, position).collect(), position)

        pairs = pitlog.spark.pairs(games).collect()
        self.assertEqual(sum(pair.games for pair in pairs), self.json('stats', 'summary', 'all.db')['games'])
        for pair in pairs:
            words = ('--rules', pair.rules, '--south', pair.south, '--north', pair.north)
            answer = self.json('stats', 'summary', 'all.db', *words)
            self.assertEqual(
                [pair[key] for key in TALLY],
                [answer[key] for key in ('games', 'south', 'draws', 'north', 'unfinished')],
            )

        plies = pitlog.spark.plies(spark, folder, skip_invalid=True)
        self.assertEqual([(plies.count(),)], self.sql('all.db', 'SELECT sum(plies) FROM games'))
        first = plies.where("path LIKE '%odd.jsonl' AND game = 1").first()
        self.assertEqual(
            (first.board, first.move, first.points), ([4] * 6 + [0] + [4] * 6 + [0], int(odd[0]['moves'][0]), None)
        )

    def test_an_executor_is_killed(self):
        folder = self.write_shards(24, 10_000)
        self.pitlog('import', 'all.db', 'shards')
        spark = self.cluster(2)
        victims = executors()
        self.assertEqual(len(victims), 2)
        rows = []
        start = pitlog.Position('kalah')
        table = pitlog.spark.openings(pitlog.spark.games(spark, folder), start)
        job = threading.Thread(target=lambda: rows.extend(table.collect()))
        job.start()
        tracker = spark.sparkContext.statusTracker()

        def stages():
            return [tracker.getStageInfo(stage) for stage in tracker.getActiveStageIds()]

        self.wait_until(lambda: any(stage.numActiveTasks == 2 for stage in stages()))
        os.kill(victims[0], signal.SIGKILL)
        self.wait_until(lambda: any(stage.numFailedTasks > 0 for stage in stages()))
        job.join()
        self.expect_openings(rows, start)

    def test_one_executor_against_two(self):
        """It prints the figures of docs/performance.md. Only the answers are checked."""
        folder = self.write_shards(24, 8000)
        seconds = {}
        for size in (1, 2):
            spark = self.cluster(size)
            games = pitlog.spark.games(spark, folder)
            jobs = {
                'the opening table': pitlog.spark.openings(games, pitlog.Position('kalah')),
                'the results by pair': pitlog.spark.pairs(games),
                'a count of the plies': pitlog.spark.plies(spark, folder)
                .where('ply = 1')
                .groupBy()
                .count()
                .toDF('games'),
            }
            for name, job in jobs.items():
                runs = []
                for _ in range(2):
                    start = time.perf_counter()
                    self.assertEqual(sum(row.games for row in job.select('*').collect()), 192_000)
                    runs.append(time.perf_counter() - start)
                seconds.setdefault(name, []).append(min(runs))
            spark.stop()
        for name, (one, two) in seconds.items():
            print(f'| {name} | {two:.3g} s | {one:.3g} s | {one / two:.2f}× the speed |')
