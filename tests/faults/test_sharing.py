"""Several programs at one database, and a database that may only be read."""

import os
import shutil
import sqlite3

from support import oracle
from support.tool import BUILD, ToolTest

GAMES = oracle.random_games(25, 50, 'kalah:pits=4,seeds=3')


class Sharing(ToolTest):
    def test_readers_see_whole_imports_while_writers_take_turns(self):
        # Each log is enough for a segment of the index, and they begin with no database at all.
        logs = [
            self.write(f'{n}.jsonl', [{**game, 'south': f'Example {n}'} for game in GAMES] * 100) for n in range(12)
        ]
        waiting, importers, seen = list(logs), [], set()
        while waiting or importers:
            while waiting and len(importers) < 4:
                importers.append(self.start('import', 'club.db', waiting.pop()))
            if (self.folder / 'club.db').exists():
                counts = [self.json('stats', question, 'club.db')['games'] for question in ('openings', 'summary')]
                self.assertEqual([count % 5000 for count in counts], [0, 0])
                seen.update(counts)
            for importer in [each for each in importers if each.poll() is not None]:
                self.assertEqual(importer.returncode, 0, importer.stderr.read())
                importers.remove(importer)
        self.assertTrue(seen)
        self.assertEqual(self.json('db', 'check', 'club.db')['games'], 60_000)
        self.assertEqual(self.sql('club.db', 'SELECT DISTINCT games FROM players'), [(5000,)])

    def test_a_writer_waits_and_says_so_while_readers_go_on(self):
        self.store(GAMES)
        other = sqlite3.connect(self.folder / 'club.db', isolation_level=None)
        self.addCleanup(other.close)
        other.executescript('BEGIN IMMEDIATE; DELETE FROM game WHERE id > 10')
        recorder = self.start('record', 'club.db', '--south', 'random', '--north', 'random')
        self.assertIn(b'waiting for another program to finish with club.db', recorder.stderr.readline())
        self.assertEqual(self.json('stats', 'summary', 'club.db')['games'], 50)
        other.execute('COMMIT')
        self.assertEqual((recorder.wait(), self.json('db', 'check', 'club.db')['games']), (0, 11))

    def test_a_long_reader_holds_no_writer_up_and_the_log_shrinks_after_it(self):
        self.store(GAMES)
        reader = sqlite3.connect(self.folder / 'club.db', isolation_level=None)
        self.addCleanup(reader.close)
        reader.execute('BEGIN')
        self.assertEqual(reader.execute('SELECT count(*) FROM game').fetchone(), (50,))
        self.store([{**game, 'comments': {'0': 'a long remark ' * 300}} for game in GAMES] * 50)
        self.assertEqual(reader.execute('SELECT count(*) FROM game').fetchone(), (50,))
        reader.execute('COMMIT')
        self.assertGreater((self.folder / 'club.db-wal').stat().st_size, 10_000_000)
        for _ in range(2):
            self.store(GAMES[:1])
        self.assertLess((self.folder / 'club.db-wal').stat().st_size, 5_000_000)

    def test_a_folder_that_cannot_be_written_to(self):
        self.store(GAMES)
        # Root may write anywhere, so it reads as another user, who may not be able to reach the build.
        user = {'user': 65534, 'group': 65534} if os.geteuid() == 0 else {}
        for tool in ('stats', 'db', 'import'):
            shutil.copy(BUILD / f'bin/pitlog-{tool}', self.folder)
        self.write('a.jsonl', GAMES[:5])
        self.addCleanup(self.folder.chmod, 0o700)
        for file_mode in (0o444, 0o666):
            (self.folder / 'club.db').chmod(file_mode)
            self.folder.chmod(0o555)
            self.assertIn('50 games', self.command('./pitlog-stats', 'openings', 'club.db', **user).out)
            self.assertIn('sound', self.command('./pitlog-db', 'check', 'club.db', **user).out)
            told = self.command('./pitlog-import', 'club.db', 'a.jsonl', status=2, **user).err
            self.assertRegex(told, 'cannot write to club.db: .*read-only')
