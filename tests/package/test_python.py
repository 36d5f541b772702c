"""The Python package, against the plain rules of the tests and against the tools."""

import copy
import gzip
import math
import os
import pickle
import random
import signal
import sqlite3
import sys
import threading
import unittest.mock
import warnings

from support import oracle, perfect
from support.tool import BUILD, SAMPLES, SANITIZED, ToolTest, jsonl, skip_unless

skip_unless(not SANITIZED, 'the package is not built with a sanitizer')
sys.path.insert(0, str(BUILD / 'python'))
import pitlog  # noqa: E402

RULES = ('kalah', 'kalah-home', 'mankalah', 'kalah:pits=9,seeds=20,end=mover', 'sharam:balls=3,jumps=chain')


class PackageTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.env['PYTHONPATH'] = str(BUILD / 'python')
        self.enterContext(unittest.mock.patch.dict(os.environ, PITLOG_CACHE=self.env['PITLOG_CACHE']))

    def log(self, name, content):
        return self.folder / self.write(name, content)


class Positions(PackageTest):
    def test_random_games_follow_the_rules(self):
        for rules in RULES:
            for game in oracle.random_games(1, 10, rules):
                position = pitlog.Position(rules)
                for expected, move in zip(oracle.positions(game), [*game['moves'], None]):
                    self.assertEqual((str(position), position.result), (expected.text, expected.result))
                    self.assertEqual(sorted(position.legal_moves()), sorted(expected.legal()))
                    self.assertEqual(position.mover, None if expected.mover is None else oracle.SIDES[expected.mover])
                    self.assertEqual(pickle.loads(pickle.dumps(position)), position)
                    if move:
                        position.play(move)

    def test_copies_and_hashes(self):
        start = pitlog.Position('kalah-home')
        for make in (copy.copy, copy.deepcopy, pitlog.Position.copy, lambda p: eval(repr(p), vars(pitlog))):
            twin = make(start)
            self.assertEqual({start: 1}[twin], 1)
            twin.play(3)
            self.assertEqual(twin, start.after('3'))
            self.assertNotEqual(twin, start)
        self.assertEqual((twin.rows, twin.score), (([4, 4, 0, 5, 5, 5], [4] * 6), (1, 0)))
        self.assertNotIn(start, (pitlog.Position('kalah'), str(start), None))

    def test_refusals_say_why_and_change_nothing(self):
        position = pitlog.Position('kalah').after('3')
        for wrong, said in (('3', 'pit 3 is empty'), ('three', 'not a move'), ('a1-a2', 'not a move in kalah')):
            self.assertRaisesRegex(ValueError, said, position.play, wrong)
        self.assertEqual(str(position), '4,4,0,5,5,5/4,4,4,4,4,4 1-0 s')
        self.assertRaisesRegex(ValueError, 'kalah-home', pitlog.Position, 'kalahhome')
        self.assertRaises(ValueError, pitlog.Position, 'kalah', '4,4/4,4 0-0 s')

    def test_solving(self):
        rules = 'kalah:pits=4,seeds=2'
        script = f'import pitlog; print(pitlog.solve(pitlog.Position({rules!r}))["value"])'
        self.assertEqual(int(self.command(sys.executable, '-c', script).out), perfect.lead(oracle.start(rules)))
        self.assertRaises(ValueError, pitlog.solve, pitlog.Position(rules), math.nan)


class Reading(PackageTest):
    def test_games_and_diagnostics(self):
        games = oracle.random_games(2, 9000, south='Аня', tags={'Run': '7'}, comments={'2': 'fine'})
        games[4000] = {'rules': 'kalah', 'moves': [3, 3]}
        log = pitlog.read(self.log('a.jsonl.gz', gzip.compress(jsonl(games).encode())))
        with self.assertWarnsRegex(UserWarning, r'a.jsonl.gz:4001:.*pit 3 is empty'):
            read = list(log)
        valid = [(number, game) for number, game in enumerate(games, 1) if number != 4001]
        self.assertEqual(
            [(game.number, game.moves, list(game.score), game.south, game.tags, game.comments) for game in read],
            [(number, game['moves'], game['score'], 'Аня', {'Run': '7'}, {2: 'fine'}) for number, game in valid],
        )
        self.assertEqual([str(each) for each in read[0].positions()], [p.text for p in oracle.positions(games[0])])
        for diagnostics in (log.diagnostics, pitlog.read(self.folder / 'a.jsonl.gz').diagnostics):
            self.assertEqual([(d.code, d.line, d.game, d.ply) for d in diagnostics], [('illegal-move', 4001, 4001, 2)])

    def test_options_and_careless_calls(self):
        path = self.log('a.csv', 'who,steps\nAnn,2 5\n')
        [game] = pitlog.read(path, rules='kalah', notation='zero', column={'moves': 'steps', 'south': 'who'})
        self.assertEqual((game.south, game.moves), ('Ann', ['3', '6']))
        self.assertRaisesRegex(TypeError, "'rule' is no option", pitlog.read, path, rule='kalah')
        self.assertRaisesRegex(ValueError, 'chess', list, pitlog.read(path, rules='chess'))
        self.assertRaisesRegex(pitlog.Error, 'no such file', pitlog.read, self.folder / 'none.pgn')
        self.assertRaisesRegex(pitlog.Error, 'not a file', pitlog.read, self.folder)
        [found] = pitlog.read(self.log('picture.pgn', bytes(range(256)))).diagnostics
        self.assertEqual(found.severity, 'error')
        bare = [{'moves': game['moves'], 'score': game['score']} for game in oracle.random_games(3, 30, 'kalah-home')]
        with self.assertLogs('pitlog') as logged:
            self.assertEqual(len(list(pitlog.read(self.log('b.jsonl', bare), rules='auto'))), 30)
        self.assertIn('are read as kalah-home', logged.output[0])

    def test_plies(self):
        games = [game for rules in RULES for game in oracle.random_games(3, 40, rules, most_plies=120)]
        games += oracle.random_games(4, 3, position='1,0,9,0,2,3/0,0,7,1,1,1 3-4 n', tags={'OpeningPlies': '2'})
        random.Random(1).shuffle(games)
        path = self.log('a.jsonl', games)
        database = pitlog.Database(self.folder / 'a.db')
        database.import_logs(path)
        for source in (path, database):
            seen = set()
            batches = list(pitlog.read(source).plies(500))
            self.assertLessEqual(sum(len(batch) != 500 for batch in batches), len(RULES))
            lines = [oracle.positions(game) for game in games]
            for batch in batches:
                for row, (number, ply) in enumerate(zip(batch.game, batch.ply)):
                    seen.add((number, ply))
                    self.expect_ply(batch, row, games[number - 1], *lines[number - 1][ply - 1 : ply + 1])
            self.assertEqual(len(seen), sum(len(game['moves']) for game in games))
            self.assertEqual(len(seen), sum(map(len, batches)))

    def expect_ply(self, batch, row, game, before, after):
        move, side = game['moves'][batch.ply[row] - 1], before.mover
        self.assertEqual((batch.rules, batch.side[row]), (game['rules'], side))
        self.assertEqual(batch.imposed[row], 'tags' in game and batch.ply[row] <= 2)
        points = {'1-0': 1 - side, '0-1': side, '1/2-1/2': 0.5, '*': math.nan}[game['result']]
        margin = game['score'][side] - game['score'][1 - side] if 'score' in game else math.nan
        self.assertEqual(
            str([float(batch.points[row]), float(batch.final_margin[row])]), str([float(points), float(margin)])
        )
        if game['rules'].startswith('sharam'):
            cells = [['.SN'.index(cell) for cell in cells] + [0] for cells in before.text.split()[0].split('/')]
            self.assertEqual(batch.board[row].tolist(), cells)
            numbers = [2 * (ord(cell[0]) - ord('a')) + int(cell[1]) - 1 for cell in move.split('-') if move != 'pass']
            self.assertEqual(batch.move[row], 1024 + 32 * numbers[0] + numbers[1] if numbers else 2048)
            return
        self.assertEqual(tuple(batch.board[row].flat), before.ring)
        self.assertEqual((batch.move[row], batch.captured[row]), (15 if move == 'swap' else int(move), after.captured))
        self.assertEqual(batch.extra_move[row], after.mover == side)

    def test_a_loop_may_be_left_early(self):
        self.write('a.jsonl', jsonl(oracle.random_games(5, 100)) * 2000)
        script = (
            'import pitlog, threading\n'
            'for _ in range(5): next(iter(pitlog.read("a.jsonl")))\n'
            'kept = pitlog.read("a.jsonl").plies(); next(kept)\n'
            'threading.Thread(target=lambda: [len(b) for b in pitlog.read("a.jsonl").plies()], daemon=True).start()\n'
            'next(kept)'
        )
        self.assertEqual(self.command(sys.executable, '-c', script).err, '')

    def test_a_fork_in_the_middle_of_a_loop(self):
        self.write('a.jsonl', jsonl(oracle.random_games(5, 100)) * 2000)
        script = (
            'import os, pitlog\n'
            'loop = pitlog.read("a.jsonl").plies(); next(loop)\n'
            'if os.fork() == 0:\n'
            '    try: list(loop)\n'
            '    except pitlog.Error as error: print(error, len(next(pitlog.read("a.jsonl").plies(7))))\n'
            'else: os.wait(); next(loop)'
        )
        self.assertRegex(self.command(sys.executable, '-c', script).out, 'begun by the parent process.* 7\n')


class Databases(PackageTest):
    def test_the_answers_are_those_of_the_tools(self):
        database = pitlog.Database(self.folder / 'a.db')
        self.assertEqual(database.import_logs(SAMPLES / 'kalah.pgn').imported, 120)
        self.assertEqual(database.import_logs(SAMPLES / 'kalah.pgn').duplicates, 120)
        for question in ('openings', 'games', 'summary', 'players', 'standings', 'ratings'):
            self.assertEqual(
                database.stats(question, player='Example Ann', min_plies=30, distinct=True, since=None),
                self.json('stats', question, 'a.db', '--player', 'Example Ann', '--min-plies', 30, '--distinct'),
            )
        self.assertEqual(
            database.stats('openings', moves=['3', '6'], depth=2),
            self.json('stats', 'openings', 'a.db', '--moves', '3 6', '--depth', 2),
        )
        database.import_logs(SAMPLES / 'kalah.pgn', meaning='add')
        self.assertEqual([database.stats('summary', distinct=flag)['games'] for flag in (0, 1)], [240, 120])
        ids = self.pitlog('stats', 'games', 'a.db', '--result', '0-1', '--format', 'ids').out.split()
        self.assertEqual([str(game.number) for game in pitlog.read(database, result='0-1')], ids)
        self.assertRaisesRegex(pitlog.Error, "no option 'depth'", database.stats, 'summary', depth=2)
        self.assertRaisesRegex(pitlog.Error, 'there is no question', database.stats, 'opening')
        self.assertRaisesRegex(pitlog.Error, 'Example Ann', database.stats, 'summary', player='Example An')

    def test_an_import_is_all_or_nothing(self):
        database = pitlog.Database(self.folder / 'a.db')
        games = oracle.random_games(6, 20)
        path = self.log('a.jsonl', [*games, {'rules': 'kalah', 'moves': [3, 3]}])
        self.assertRaisesRegex(pitlog.Error, 'Nothing was stored.*:21:', database.import_logs, path)
        self.assertFalse((self.folder / 'a.db').exists())
        done = database.import_logs(self.folder, skip_invalid=True)
        self.assertEqual((done.imported, done.rejected, done.diagnostics[0].code), (20, 1, 'illegal-move'))
        self.log('a.jsonl', [{**games[0], 'south': 'Ann'}, *games[1:]])
        self.assertRaisesRegex(pitlog.Error, "meaning='update'", database.import_logs, path)
        self.assertEqual(database.import_logs(path, meaning='update').changed, 1)

    def test_a_lasting_id_is_that_of_the_view(self):
        self.store(oracle.random_games(7, 3))
        ids = [(game.pitlog_id,) for game in pitlog.read(self.folder / 'club.db')]
        self.assertEqual(ids, self.sql('club.db', 'SELECT pitlog_id FROM games ORDER BY id'))

    def test_no_call_drops_the_locks_of_the_programs_own_connection(self):
        path = self.folder / self.store(oracle.random_games(8, 5))
        own = sqlite3.connect(path)
        self.addCleanup(own.close)
        own.execute('SELECT count(*) FROM game').fetchall()
        self.log('a.jsonl', oracle.random_games(9, 5))
        calls = (
            lambda: list(pitlog.read(path)),
            lambda: pitlog.Database(path).import_logs(self.folder),
            lambda: pitlog.Database(path).stats('summary'),
            lambda: self.assertRaises(pitlog.Error, pitlog.Database(self.folder / 'b.db').import_logs, path),
            lambda: self.assertRaises(pitlog.Error, pitlog.read, f'{path}-shm'),
        )
        for number, call in enumerate(calls):
            call()
            # A program that finds no lock but its own takes itself for the last, and removes the write-ahead log.
            self.store(oracle.random_games(number, 12))
            self.assertTrue((self.folder / 'club.db-wal').exists(), number)
        self.assertEqual(own.execute('SELECT count(*) FROM game').fetchall(), [(10 + 12 * len(calls),)])

    def test_shards_are_judged_as_an_import_judges_them(self):
        games = oracle.random_games(10, 40)
        judge = pitlog._native.ShardJudge()
        shards = (games[:20], games[:20], [{'moves': [9]}, *games[12:30]], games[30:] + games[:1])
        known = [judge.known_games(pitlog.read(self.log('a.jsonl', shard))._outlines()) for shard in shards]
        self.assertEqual(known, [[], [*range(1, 21)], [*range(2, 10)], []])

    def test_threads_import_at_once(self):
        database = pitlog.Database(self.folder / 'a.db')
        logs = [self.log(f'{seed}.jsonl', oracle.random_games(seed, 50)) for seed in range(4)]
        threads = [threading.Thread(target=database.import_logs, args=(log,)) for log in logs]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        with warnings.catch_warnings(action='error'):
            self.assertEqual(len(list(pitlog.read(database))), 200)


class LongCalls(PackageTest):
    def test_other_threads_run_and_ctrl_c_stops_them(self):
        for call in (
            'pitlog.solve(pitlog.Position("kalah:seeds=6"), 9000)',
            'pitlog.Database("a.db").import_logs("-")',
        ):
            script = (
                'import pitlog, threading\n'
                'threading.Timer(0.5, print, ["alive"], {"flush": True}).start()\n'
                f'try: {call}\n'
                'except KeyboardInterrupt: print(len(list(pitlog.read("a.jsonl"))))'
            )
            self.write('a.jsonl', oracle.random_games(7, 3))
            python = self.start(
                '-c', script, program=[sys.executable], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
            )
            self.assertEqual(python.stdout.readline(), b'alive\n')
            python.send_signal(signal.SIGINT)
            self.assertEqual((python.wait(120), python.stdout.read()), (0, b'3\n'))
            self.assertFalse((self.folder / 'a.db').exists())

    def test_ctrl_c_leaves_the_calls_of_other_threads(self):
        script = (
            'import pitlog, threading\n'
            'other = threading.Thread(target=lambda: print(pitlog.Database("a.db").import_logs("-").imported))\n'
            'other.start()\n'
            'threading.Timer(0.5, print, ["alive"], {"flush": True}).start()\n'
            'try: pitlog.solve(pitlog.Position("kalah:seeds=6"), 9000)\n'
            'except KeyboardInterrupt: print("stopped", flush=True)'
        )
        python = self.start(
            '-c', script, program=[sys.executable], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        self.assertEqual(python.stdout.readline(), b'alive\n')
        python.send_signal(signal.SIGINT)
        self.assertEqual(python.stdout.readline(), b'stopped\n')
        self.assertEqual(python.communicate(jsonl(oracle.random_games(7, 3)).encode(), 120)[0], b'3\n')

    def test_the_sample_bot_beats_greedy(self):
        bot = f"bot:'{sys.executable}' '{SAMPLES}/search_bot.py'"
        words = (
            '--rules',
            'kalah',
            '--south',
            bot,
            '--north',
            'greedy',
            '--openings',
            4,
            '--seed',
            1,
            '--start-time',
            60,
        )
        self.assertGreater(self.json('record', 'a.db', *words, '--games', 40)['players'][0]['low'], 0)
        player = self.json('record', 'a.db', *words, '--tc', '5+0.1', '--max-plies', 12)['players'][0]
        self.assertEqual((player['forfeits'], player['losses_on_time']), (0, 0))
