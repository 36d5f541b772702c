"""Commands that change a database do all of their work or none, whatever befalls them."""

import resource

from support import oracle
from support.faults import FaultTest
from support.logs import season, with_change
from support.tool import frozen, jsonl

OLD = oracle.random_games(21, 30, south='Ann', north='Bob')
# Enough for a segment of the index.
NEW = oracle.random_games(22, 42, 'kalah:pits=4,seeds=2', south='Cat', north='Ann') * 100


class Storing(FaultTest):
    def test_first_import(self):
        self.expect_all_or_nothing('import', 'club.db', self.write('new.jsonl', NEW))

    def test_import_of_two_logs(self):
        self.store(OLD)
        self.expect_all_or_nothing('import', 'club.db', self.write('a.jsonl', NEW), self.write('b.jsonl', OLD[:9]))

    def test_import_that_outgrows_the_page_cache_and_the_log(self):
        self.store(OLD)
        wordy = [{**game, 'comments': {'0': 'so ' * 60_000}} for game in OLD]
        self.expect_all_or_nothing('import', 'club.db', self.write('a.jsonl', wordy), '--add')

    def test_import_that_replaces(self):
        self.pitlog('import', 'club.db', self.write('a.jsonl', NEW))
        self.expect_all_or_nothing('import', 'club.db', self.write('a.jsonl', OLD), '--replace')

    def test_import_that_updates(self):
        games = season(23, 30)
        self.pitlog('import', 'club.db', self.write('a.jsonl', games))
        self.write('a.jsonl', with_change(games, 3, south='Cat')[2:] + OLD[:4])
        self.expect_all_or_nothing('import', 'club.db', 'a.jsonl', '--update')

    def test_migration_of_format_1(self):
        self.expect_migration('format-1.db')

    def test_migration_of_format_2(self):
        self.expect_migration('format-2.db')

    def expect_migration(self, name):
        def state():
            return self.stored(), self.sql('club.db', 'PRAGMA user_version')

        self.write('club.db', frozen(name))
        self.expect_all_or_nothing('import', 'club.db', self.write('a.jsonl', OLD), state=state)

    def test_a_stream_keeps_a_start_of_its_log_and_goes_on_from_there(self):
        self.store(OLD)
        text = jsonl(season(24, 200))
        words = ('import', 'club.db', '-', '--stream')
        whole = []

        def judge(done):
            now = self.stored()
            whole[:] = whole or now
            self.assertEqual((len(whole), now), (230, whole[: max(len(now), 30)]))
            if len(now) < len(whole):
                self.assertNotEqual(done.returncode, 0)
                self.pitlog(*words, stdin=text)
                self.assertEqual(self.stored(), whole)

        self.try_faults(words, judge, stdin=text)

    def test_merge(self):
        self.store(OLD)
        self.expect_all_or_nothing('db', 'merge', 'club.db', self.store(OLD[:5] + NEW, 'other.db'))

    def test_delete(self):
        self.store(OLD + NEW)
        self.expect_all_or_nothing('db', 'delete', 'club.db', '--player', 'Bob', '--yes')

    def test_dedupe(self):
        for _ in range(2):
            self.store(OLD)
        self.expect_all_or_nothing('db', 'dedupe', 'club.db', '--yes')

    def test_joining_players(self):
        self.store(OLD + NEW)
        self.expect_all_or_nothing('db', 'rename-player', 'club.db', 'Cat', 'Bob')

    def test_undoing_an_import_that_replaced(self):
        self.pitlog('import', 'club.db', self.write('a.jsonl', OLD))
        self.pitlog('import', 'club.db', self.write('a.jsonl', NEW), '--replace')
        self.expect_all_or_nothing('db', 'undo', 'club.db', '--yes')

    def test_forgetting(self):
        def state():
            return self.stored(), self.sql('club.db', 'SELECT command FROM change')

        self.store(OLD + NEW[:10])
        self.pitlog('db', 'delete', 'club.db', '--player', 'Cat', '--yes')
        self.expect_all_or_nothing('db', 'forget', 'club.db', '--yes', state=state)

    def test_a_limit_on_the_size_of_files(self):
        self.store(OLD)
        before = self.stored()
        self.write('new.jsonl', NEW * 20)
        for kilobytes in (1, 40, 100, 1000, 2500):
            limit = kilobytes * 1024
            for name in ('club.db', 'first.db'):
                self.pitlog(
                    'import',
                    name,
                    'new.jsonl',
                    status=2,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
                )
            self.assertEqual((self.stored(), self.stored('first.db')), (before, []))
