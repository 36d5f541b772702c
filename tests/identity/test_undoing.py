"""`db log`, `db undo` and `db forget`, and the joining of players."""

from support.logs import ImportTest, season, with_change

GAMES = season(12, 20, 'kalah:pits=4,seeds=2')
GUESTS = [{**game, 'north': 'Example Cat'} for game in season(13, 3, 'kalah:pits=4,seeds=2')]


class Undoing(ImportTest):
    def setUp(self):
        super().setUp()
        self.sync(self.write('log.jsonl', GAMES), self.write('guests.jsonl', GUESTS))

    def state(self):
        self.pitlog('db', 'check', 'club.db')
        tables = ('games', 'grades', 'players', 'alias', 'correction', 'other_id')
        return [self.sql('club.db', f'SELECT * FROM {table}') for table in tables]

    def test_each_change_is_logged_and_taken_back_in_turn(self):
        self.pitlog('analyze', 'games', 'club.db', '--game', '1-5')
        self.store(season(14, 4), 'other.db')
        self.write('edited.jsonl', with_change(GAMES, 1, round='final'))
        self.write('guests.jsonl', GUESTS[1:])
        changes = {
            'db set club.db 3 Moves=1': (0, 1, 0),
            'import club.db edited.jsonl --update': (0, 1, 0),
            'import club.db guests.jsonl --replace': (0, 0, 1),
            'db merge club.db other.db': (4, 0, 0),
            'import club.db guests.jsonl --add': (2, 0, 0),
            'db dedupe club.db --yes': (0, 0, 2),
            "db rename-player club.db 'Example Cat' 'Example Bob'": (0, 2, 0),
            'db delete club.db --game 1-4 --yes': (0, 0, 4),
            'import club.db edited.jsonl --restore': (4, 0, 0),
        }
        states = []
        for command in changes:
            states.append(self.state())
            self.command('sh', '-c', f'pitlog {command}')
        logged = self.json('db', 'log', 'club.db')['changes'][-2::-1]
        self.assertEqual(
            [(each['command'], (each['added'], each['changed'], each['removed'])) for each in logged],
            list(changes.items()),
        )
        for command in reversed(changes):
            self.assertEqual(self.json('db', 'undo', 'club.db', '--yes')['command'], command)
            self.assertEqual(self.state(), states.pop(), command)
        self.pitlog('db', 'undo', 'club.db', '--yes')
        self.assertIn('no change', self.pitlog('db', 'undo', 'club.db', '--yes', status=2).err)
        self.assertEqual(self.sync('log.jsonl'), {'imported': 20})

    def test_without_yes_it_only_says_what_it_would_do(self):
        before = self.read('club.db')
        self.assertRegex(self.pitlog('db', 'undo', 'club.db', status=2).out, r'(?s)log\.jsonl.*removes 23 games.*--yes')
        self.assertIn('1 change', self.pitlog('db', 'forget', 'club.db', status=2).out)
        self.assertEqual(self.read('club.db'), before)

    def test_an_import_that_changes_nothing_is_not_logged(self):
        self.sync('log.jsonl')
        self.assertEqual(self.json('db', 'log', 'club.db')['total'], 1)

    def test_a_recorded_game_is_one_change(self):
        before = self.state()
        self.pitlog('record', 'club.db', stdin='3\n6\n2\n')
        self.pitlog('db', 'undo', 'club.db', '--yes')
        self.assertEqual(self.state(), before)

    def test_players_who_have_met_are_joined_only_if_that_is_confirmed(self):
        words = ('db', 'rename-player', 'club.db', 'Example Cat', 'Example Ann')
        before = self.state()
        self.assertRegex(self.pitlog(*words, status=2).err, '(?s)game 21: .*game 22: .*game 23: .*--yes')
        self.assertEqual(self.state(), before)
        self.pitlog(*words, '--yes')
        self.assertEqual(self.games('club.db')[-1]['north'], 'Example Ann')

    def test_forgetting_leaves_no_trace_of_a_name_and_still_knows_its_games(self):
        child = [{**game, 'south': 'Example Zoe'} for game in season(15, 6)]
        self.sync(self.write('Zoe.jsonl', child))
        self.pitlog('db', 'set', 'club.db', 1, 'South=Example Zoe')
        self.pitlog('db', 'set', 'club.db', 1, 'South=Example Ann')
        self.pitlog('record', 'club.db', '--south', 'Example Zoe', stdin='3\n')
        self.pitlog('db', 'delete', 'club.db', '--source', 'Zoe.jsonl', '--yes')
        self.pitlog('db', 'rename-player', 'club.db', 'Example Zoe', 'Example Guest')
        self.assertIn(b'Zoe', self.read('club.db'))
        before = self.games('club.db', with_ids=True)
        self.pitlog('db', 'forget', 'club.db', '--yes')
        for file in self.folder.glob('club.db*'):
            self.assertFalse(b'Zoe' in file.read_bytes(), file)
        self.assertEqual(self.games('club.db', with_ids=True), before)
        self.pitlog('db', 'undo', 'club.db', '--yes', status=2)
        self.assertEqual(self.sync('log.jsonl', 'Zoe.jsonl'), {'duplicates': 20, 'deleted': 6})
