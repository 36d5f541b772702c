"""`import --stream` stores games as they come, beside other writers and readers."""

import signal

from support.logs import ImportTest, season
from support.tool import jsonl

GAMES = season(9, 60)
BROKEN = {'rules': 'kalah', 'moves': ['3', '3']}


class Streams(ImportTest):
    def setUp(self):
        super().setUp()
        self.store(GAMES[:1])

    def send(self, worker, text, games_then):
        worker.stdin.write(text.encode())
        worker.stdin.flush()
        self.wait_until(lambda: self.json('db', 'info', 'club.db')['games'] == games_then)

    def test_workers_share_a_database_with_readers_and_writers(self):
        first, second = (self.start('import', 'club.db', '-', '--stream', '--tag', f'Run={run}') for run in 'ab')
        self.send(first, jsonl(GAMES[1:10]), 10)
        self.send(second, self.text_of(GAMES[10:20], 'pgn').decode(), 20)
        self.assertEqual(self.pitlog('db', 'set', 'club.db', 1, 'Event=Spring').err, '')
        self.send(first, jsonl(GAMES[20:30]), 30)
        self.assertIn(b'19 new', first.communicate()[0])
        self.assertIn(b'10 new', second.communicate()[0])
        self.assertEqual(
            self.games('club.db', '--tag', 'Run=b'), [{**game, 'tags': {'Run': 'b'}} for game in GAMES[10:20]]
        )
        self.pitlog('db', 'check', 'club.db')

    def test_ctrl_c_keeps_whole_games(self):
        worker = self.start('import', 'club.db', '-', '--stream')
        self.send(worker, jsonl(GAMES[1:11])[:-30], 10)
        worker.send_signal(signal.SIGINT)
        self.assertEqual(worker.wait(), 130)
        self.assertIn(b'9 new', worker.stdout.read())
        self.assert_stored(GAMES[:10])

    def test_a_log_that_is_streamed_again_adds_only_what_it_gained(self):
        self.assertEqual(self.sync('-', '--stream', stdin=jsonl(GAMES[1:40])), {'imported': 39})
        self.assertEqual(self.sync('-', '--stream', stdin=jsonl(GAMES[1:50])), {'imported': 10, 'duplicates': 39})
        self.assertEqual(self.sync(self.write('a.jsonl', GAMES[1:])), {'imported': 10, 'duplicates': 49})
        self.assert_stored(GAMES)

    def test_a_reversed_copy_adds_nothing(self):
        self.sync(self.write('a.jsonl', GAMES[1:]))
        self.assertEqual(self.sync('-', '--stream', stdin=jsonl(GAMES[:0:-1])), {'duplicates': 59})

    def test_a_stream_is_one_change_and_the_next_another(self):
        worker = self.start('import', 'club.db', '-', '--stream')
        self.send(worker, jsonl(GAMES[1:10]), 10)
        self.send(worker, jsonl(GAMES[10:20]), 20)
        worker.communicate()
        self.sync('-', '--stream', stdin=jsonl(GAMES[1:30]))
        self.assertEqual([change['added'] for change in self.json('db', 'log', 'club.db')['changes']], [10, 19, 1])

    def test_a_fault_stops_it_unless_it_is_skipped(self):
        text = jsonl(GAMES[1:21] + [BROKEN] + GAMES[21:])
        self.assertEqual(self.sync('-', '--stream', stdin=text, status=1), {'imported': 20, 'rejected': 1})
        self.assert_stored(GAMES[:21])
        self.assertEqual(
            self.sync('-', '--stream', '--skip-invalid', stdin=text), {'imported': 39, 'duplicates': 20, 'rejected': 1}
        )

    def test_what_needs_the_whole_log_is_refused(self):
        for flag in ('--update', '--replace', '--unique', '--restore', '--dry-run'):
            self.assertIn(flag, self.refusal('-', '--stream', flag))
        self.assertIn('db merge', self.refusal(self.store(GAMES, 'other.db'), '--stream'))
