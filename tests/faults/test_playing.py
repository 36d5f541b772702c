"""Commands that store as they go keep what they have acknowledged, whatever befalls them."""

import re

from support import oracle
from support.faults import FaultTest

RULES = 'kalah:pits=3,seeds=2'
OLD = oracle.random_games(23, 3, RULES, south='Ann', north='Bob')


class Playing(FaultTest):
    def test_every_move_that_was_shown_is_stored(self):
        moves = OLD[0]['moves']

        def judge(done):
            shown = len(re.findall(r'(?m)^\d+\. (South|North) sows', done.out))
            stored = [str(ord(letter.upper()) - 64) for row in self.stored() for letter in row[-1]]
            self.assertIn(stored, (moves[:shown], moves[: shown + 1]))
            self.assertTrue(done.returncode != 0 or shown == len(moves))
            if 0 < len(stored) < len(moves):
                self.pitlog('record', 'club.db', '--resume', stdin='\n'.join(moves[len(stored) :]) + '\n')
                self.assertEqual(self.sql('club.db', 'SELECT moves FROM games'), [(' '.join(moves),)])

        self.try_faults(('record', 'club.db', '--rules', RULES), judge, stdin='\n'.join(moves) + '\n')

    def test_a_match_goes_on_to_the_same_games(self):
        self.store(OLD)
        old = self.stored()
        match = ('--rules', RULES, '--south', 'search:1', '--north', 'random', '--games', 3, '--seed', 1)
        whole = []

        def judge(done):
            now = self.stored()
            whole[:] = whole or now
            self.assertEqual((len(whole), now[:3]), (6, old))
            if 3 < len(now) < 6:
                self.assertNotEqual(done.returncode, 0)
                self.pitlog('record', 'club.db', '--resume')
                now = self.stored()
            self.assertCountEqual([row[1:] for row in now], [row[1:] for row in (whole if len(now) > 3 else old)])

        self.try_faults(('record', 'club.db', *match), judge)

    def test_grading_goes_on_to_the_same_values(self):
        self.env['PITLOG_CACHE'] = str(self.folder / 'cache')
        self.store([*OLD[:2], *oracle.random_games(26, 1, 'sharam:balls=2', most_plies=12)])
        old = self.stored()
        words = ('analyze', 'games', 'club.db', '--memory', 16)
        values = []

        def judge(done):
            self.assertEqual(self.stored(), old)
            if done.returncode != 0:
                self.pitlog(*words)
            now = self.sql('club.db', 'SELECT position, value FROM solved')
            values[:] = values or now
            self.assertEqual((now, len(self.sql('club.db', 'SELECT * FROM graded'))), (values, 3))

        self.try_faults(words, judge)
        self.assertGreater(len(values), 10)
