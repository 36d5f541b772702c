"""A database of an earlier format is left alone by readers, and goes on whole in the present one."""

from support.logs import ImportTest, season
from support.tool import frozen

MORE = [{**game, 'north': 'Example Cat'} for game in season(10, 3)]


class FromFormat2(ImportTest):
    format = 'format-2'

    def setUp(self):
        super().setUp()
        for name in ('club.db', 'copy.db'):
            self.write(name, frozen(f'{self.format}.db'))
        self.before = self.games('club.db', '--no-grades')
        self.logged = len(self.before) - 1
        self.write('log.pgn', frozen(f'{self.format}.pgn'))

    def test_readers_and_failed_writers_leave_it_as_it_is(self):
        for words in ('db info', 'db check', 'db dedupe', 'validate', 'replay', 'stats players', 'db merge new.db'):
            self.pitlog(*words.split(), 'club.db')
        self.pitlog('import', 'club.db', self.write('a.jsonl', MORE), '--dry-run')
        self.pitlog('db', 'set', 'club.db', 1, 'Moves=9', status=1)
        self.assertTrue(self.read('club.db') == frozen(f'{self.format}.db'))
        self.assertEqual(self.games('new.db', '--no-grades'), self.before)

    def test_its_log_may_have_grown_and_moved(self):
        self.write('grown.pgn', self.read('log.pgn') + b'\n' + self.text_of(MORE, 'pgn'))
        self.assertEqual(self.sync('grown.pgn'), {'imported': 3, 'duplicates': self.logged})
        self.assertEqual(self.json('db', 'info', 'club.db')['format'], 3)
        self.assertEqual(self.games('club.db', '--no-grades'), self.before + MORE)

    def test_each_copy_gets_the_same_ids(self):
        read_only = self.games('club.db', with_ids=True)
        self.sql('copy.db', "UPDATE game SET round = 'final' WHERE id = 2")
        for name in ('club.db', 'copy.db'):
            self.pitlog('db', 'upgrade', name)
            ids = [pitlog_id for (pitlog_id,) in self.sql(name, 'SELECT pitlog_id FROM games ORDER BY id')]
            self.assertEqual(ids, [game['pitlog_id'] for game in read_only])
        self.assertEqual(len(set(ids)), len(self.before))

    def test_what_was_corrected_and_deleted_there_stays_so(self):
        self.sql('club.db', "UPDATE game SET round = 'final' WHERE id = 2")
        self.sql('club.db', 'DELETE FROM game WHERE id = 3')
        self.assertEqual(self.sync('log.pgn'), {'duplicates': self.logged - 1, 'deleted': 1})
        self.assertEqual(self.games('club.db', '--game', 2)[0]['round'], 'final')
        self.assertEqual(self.sync('log.pgn', '--restore'), {'imported': 1, 'duplicates': self.logged - 1})

    def test_two_copies_with_a_player_renamed_in_one(self):
        # What `db rename-player` did there.
        self.sql('copy.db', "INSERT INTO alias SELECT name, id FROM player WHERE name = 'Example Rob'")
        self.sql('copy.db', "UPDATE player SET name = 'Example Tom' WHERE name = 'Example Rob'")
        renamed = self.games('copy.db', '--no-grades')
        self.write('unmerged.db', frozen(f'{self.format}.db'))
        for into, other in (('club.db', 'copy.db'), ('copy.db', 'unmerged.db')):
            self.assertEqual(self.json('db', 'merge', into, other)['imported'], 0)
            self.assertEqual(self.games(into, '--no-grades'), renamed)


class FromFormat1(FromFormat2):
    format = 'format-1'
