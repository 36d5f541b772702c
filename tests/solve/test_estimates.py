"""A game that cannot be proved: every ply has a grade, and no view takes an estimate for a proof."""

from support import oracle
from support.tool import ToolTest

GAMES = oracle.random_games(4, 1, 'kalah-home:seeds=6', south='Ann', north='Bob')
HURRIED = ('--time', 0.02, '--memory', '4M')


class Estimates(ToolTest):
    def setUp(self):
        super().setUp()
        self.store(GAMES)
        self.counts = self.json('analyze', 'games', 'club.db', *HURRIED)

    def test_every_view_tells_them_from_proofs(self):
        plies = self.json('replay', 'club.db')['plies']
        estimated = [ply for ply in plies if 'estimated_loss' in ply]
        proved = [ply for ply in plies if 'loss' in ply]
        self.assertTrue(estimated and proved)
        self.assertEqual(estimated + proved, plies)
        self.assertFalse(any('value' in ply for ply in estimated))
        self.assertEqual((self.counts['estimated_plies'], self.counts['plies']), (len(estimated), len(proved)))
        self.assertEqual(
            self.sql('club.db', 'SELECT proved, loss, estimated_loss FROM grades ORDER BY ply'),
            [('loss' in ply, ply.get('loss'), ply.get('estimated_loss')) for ply in plies],
        )
        solved = {position for [position] in self.sql('club.db', 'SELECT position FROM solved')}
        self.assertFalse(solved & {ply['position'] for ply in estimated[:-1]})
        marked = [line for line in self.pitlog('replay', 'club.db').out.splitlines() if line.startswith('   ~')]
        self.assertEqual(len(marked), len(estimated))
        exported = self.pitlog('export', 'club.db', '--to', 'pgn').out
        self.assertEqual(exported.count('[%estimated_loss'), len(estimated))
        self.assertEqual(exported.count('[%loss'), sum(ply['loss'] > 0 for ply in proved))
        self.assertIsNone(self.json('stats', 'openings', 'club.db')['moves'][0].get('perfect'))
        for player in self.json('stats', 'players', 'club.db')['players']:
            [loss] = player['mean_loss']
            self.assertNotIn('mean', loss)
            self.assertTrue(loss['estimated_mean'] > 0 and 0 < loss['proved_share'] < 1)

    def test_another_run_improves_them(self):
        again = self.json('analyze', 'games', 'club.db', *HURRIED)
        self.assertEqual((again['graded'], again['improved']), (0, 1))
        self.assertGreaterEqual(again['plies'], self.counts['plies'])

    def test_a_ply_with_no_grade_is_said_to_have_none(self):
        # So release 1 left the opening of such a game.
        self.sql('club.db', 'DELETE FROM ply_grade WHERE ply = 1')
        self.assertEqual(self.pitlog('replay', 'club.db').out.count('Not graded yet.'), 1)
        self.assertEqual(self.pitlog('export', 'club.db', '--to', 'pgn').out.count('[%ungraded]'), 1)
        self.assertEqual(
            self.sql('club.db', 'SELECT proved, value, estimated_value FROM grades WHERE ply = 1'), [(0, None, None)]
        )
        self.assertEqual(self.json('analyze', 'games', 'club.db', *HURRIED)['graded'], 1)

    def test_an_impossible_grade_is_damage(self):
        self.sql('club.db', "UPDATE ply_grade SET better = '9' WHERE ply = 2")
        self.assertIn('game 1, ply 2', self.pitlog('replay', 'club.db', status=2).err)
