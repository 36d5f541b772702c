"""pitlog.spark on real executors, against `pitlog stats` on the same shards. tests/systems/spark runs it."""

import gzip
import json
import os
import pathlib
import signal
import socket
import subprocess
import sys
import threading
import time

from pyspark.sql import Row, SparkSession

import pitlog
import pitlog.spark
from support import oracle
from support.tool import BUILD, ToolTest, jsonl

PLAYERS = ('v1', 'v2', 'Версия 3')
TALLY = ('games', 'south_wins', 'draws', 'north_wins', 'unfinished')
SPARK_BIN = pathlib.Path(os.environ['SPARK_HOME'], 'bin')
GAMES_IN_SHARD = 100_000
JOB = '''
import json, pathlib, sys, time
import pitlog.spark
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
began = time.perf_counter()
games = pitlog.spark.games(spark, sys.argv[1])
checked = time.perf_counter()
rows = [row.asDict() for row in pitlog.spark.openings(games, pitlog.Position('kalah')).collect()]
pathlib.Path('answer.json').write_text(json.dumps([checked - began, time.perf_counter() - checked, rows]))
'''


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

    def start_daemon(self, name, *words):
        command = [SPARK_BIN / 'spark-class', f'org.apache.spark.deploy.{name}', '--host', '127.0.0.1', *words]
        daemon = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def standalone_master(self):
        """With two workers of one core."""
        with socket.create_server(('127.0.0.1', 0)) as free:
            port = free.getsockname()[1]
        address = f'spark://127.0.0.1:{port}'
        self.start_daemon('master.Master', '--port', port, '--webui-port', 0)
        for worker in range(2):
            place = ('--webui-port', 0, '--work-dir', self.folder / f'worker-{worker}')
            self.start_daemon('worker.Worker', *place, '--cores', 1, '--memory', '3g', address)
        return address

    def test_a_job_that_is_submitted_to_a_standalone_cluster(self):
        """It prints the figures of docs/performance.md. Only the answers are checked."""
        games = int(os.environ.get('PITLOG_SPARK_GAMES', 200_000))
        (self.folder / 'shards').mkdir()
        for shard, first in enumerate(range(0, games, GAMES_IN_SHARD)):
            size = min(GAMES_IN_SHARD, games - first)
            generated = self.command(BUILD / 'bench/pitlog-plain', 'write', 'jsonl', size, shard + 1)
            self.write(f'shards/{shard}.jsonl', generated.stdout)
        began = time.perf_counter()
        self.pitlog('import', 'all.db', 'shards')
        self.pitlog('stats', 'openings', 'all.db')
        alone = time.perf_counter() - began

        submit = [SPARK_BIN / 'spark-submit', '--master', self.standalone_master(), '--executor-memory', '3g']
        submit += ['--driver-memory', '2g', '--conf', f'spark.pyspark.python={sys.executable}']
        submit += ['--conf', 'spark.driver.host=127.0.0.1', self.write('job.py', JOB), self.folder / 'shards']
        done = subprocess.run(submit, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        checking, asking, rows = json.loads(self.read('answer.json'))
        self.expect_openings([Row(**row) for row in rows], pitlog.Position('kalah'))
        print(f'{games:,} games: {checking:.3g} s for `games` and {asking:.3g} s for `openings`')
        print(f'`import` and `stats` take {alone:.3g} s: {(checking + asking) / alone:.3g}× the time')
