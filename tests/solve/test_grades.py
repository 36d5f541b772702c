"""Proved grades, wherever they are shown."""

import math
import re
import signal
import statistics

from support import oracle
from support.perfect import GAMES, RULES, lead, plies, sign, value
from support.tool import ToolTest


def losing_ply(game):
    """The loser's last ply from a position that was not lost."""
    loser = {'1-0': 1, '0-1': 0}.get(game['result'])
    chances = [ply for ply, (before, _, _, best) in enumerate(plies(game), 1) if before.mover == loser and best >= 0]
    return chances[-1] if chances else None


def final_lead(position, moves):
    for move in moves:
        position = position.play(move)
    assert position.mover is None
    return lead(position)


class Grades(ToolTest):
    def setUp(self):
        super().setUp()
        self.store(GAMES)

    def test_everywhere(self):
        self.assertEqual(self.json('analyze', 'games', 'club.db', '--sample', 5)['graded'], 5)
        every = [ply for game in GAMES for ply in plies(game)]
        self.assertEqual(
            self.json('analyze', 'games', 'club.db'),
            {
                'games': 12,
                'graded': 7,
                'plies': len(every),
                'mistakes': sum(got < best for _, _, got, best in every),
                'decisive': sum(sign(got) != sign(best) for _, _, got, best in every),
                'improved': 0,
                'estimated_plies': 0,
                'estimated_mistakes': 0,
                'estimated_decisive': 0,
            },
        )
        for number, (game, exported) in enumerate(zip(GAMES, self.games('club.db')), 1):
            for shown, (before, _, got, best) in zip(
                self.json('replay', 'club.db', '--game', number)['plies'], plies(game)
            ):
                self.assertEqual((shown['value'], shown['loss']), (got, best - got))
                self.assertEqual(value(before, shown.get('better', shown['move'])), best)
                self.assertEqual(
                    exported.get('annotations', {}).get(str(shown['ply']), ''),
                    '?' * ((got < best) + (sign(got) != sign(best))),
                )
        self.assertEqual(self.games('club.db', '--no-grades'), GAMES)
        self.assertIn('Better is', self.pitlog('replay', 'club.db').out)
        for row in self.json('stats', 'openings', 'club.db')['moves']:
            self.assertEqual(row['perfect'], value(oracle.start(RULES), row['move']))
        for side, player in enumerate(self.json('stats', 'players', 'club.db')['players']):
            choices = [
                got == best for before, _, got, best in every if before.mover == side and len(before.legal()) > 1
            ]
            self.assertAlmostEqual(player['accuracy'], sum(choices) / len(choices), 5)
        winners = {
            before.text: [move for move in before.legal() if value(before, move) > 0]
            for before, *_ in every
            if len(before.legal()) > 1
        }
        # Of those in one stretch of a game, the first is taken.
        expected = {}
        for game in GAMES:
            last = -8
            for ply, (before, *_) in enumerate(plies(game), 1):
                if len(winners.get(before.text, ())) == 1 and before.text not in expected and ply - last > 8:
                    expected[before.text], last = winners[before.text], ply
        puzzles = self.json('analyze', 'puzzles', 'club.db', '--limit', 999)['puzzles']
        self.assertEqual({each['position']: [each['move']] for each in puzzles}, expected)

    def test_the_view(self):
        self.pitlog('analyze', 'games', 'club.db')
        query = 'SELECT proved, value, loss, decisive, estimated_value FROM grades ORDER BY game, ply'
        expected = [
            (1, got, best - got, sign(got) != sign(best), None) for game in GAMES for _, _, got, best in plies(game)
        ]
        self.assertEqual(self.sql('club.db', query), expected)
        self.pitlog('db', 'merge', 'other.db', 'club.db')
        self.assertEqual(self.sql('other.db', query), expected)
        self.pitlog('db', 'set', 'club.db', 1, 'Moves=1', 'Result=*', 'Score=')
        self.assertEqual(self.sql('club.db', 'SELECT count(*) FROM grades WHERE game = 1'), [(0,)])

    def test_the_move_that_lost(self):
        self.pitlog('analyze', 'games', 'club.db')
        self.assertGreater(sum(losing_ply(game) is not None for game in GAMES), 4)
        for number, game in enumerate(GAMES, 1):
            shown = self.json('replay', 'club.db', '--game', number).get('losing_move', {})
            self.assertEqual(shown.get('ply'), losing_ply(game))
            if not shown:
                continue
            before, move, _, _ = plies(game)[shown['ply'] - 1]
            self.assertEqual(final_lead(before, [move, *shown['line']]), lead(before.play(move)))
            self.assertEqual(final_lead(before, [shown['better'], *shown['better_line']]), lead(before))
            loser = ('South', 'North')[before.mover]
            sentence = f'{loser} lost the game at ply {shown["ply"]}, by playing {move}.'
            self.assertIn(sentence, self.pitlog('replay', 'club.db', '--game', number).out)
            russian = self.pitlog('replay', 'club.db', '--game', number, '--lang', 'ru').out
            self.assertNotRegex(russian, 'lost|[Bb]etter|play')

    def test_mean_loss(self):
        self.pitlog('analyze', 'games', 'club.db')
        for side, player in enumerate(self.json('stats', 'players', 'club.db')['players']):
            games = [
                [
                    (best - got, 18 - sum(before.score))
                    for before, _, got, best in plies(game)
                    if before.mover == side and len(before.legal()) > 1
                ]
                for game in GAMES
            ]
            every = [ply for game in games for ply in game]
            mean = statistics.mean(loss for loss, _ in every)
            residuals = [sum(loss - mean for loss, _ in game) for game in games]
            half_width = 2.201 * statistics.stdev(residuals) * math.sqrt(12) / len(every)  # Student's t, 11 degrees
            [shown] = player['mean_loss']
            self.assertEqual((shown['plies'], shown['proved_share']), (len(every), 1))
            self.assertAlmostEqual(shown['mean'], mean, 4)
            self.assertAlmostEqual(shown['high'], mean + half_width, 2)
            opening = statistics.mean(loss for loss, in_play in every if in_play > 12)
            self.assertAlmostEqual(shown['opening']['mean'], opening, 4)

    def test_the_sheet_of_puzzles(self):
        self.pitlog('analyze', 'games', 'club.db')
        puzzles = sorted(self.json('analyze', 'puzzles', 'club.db')['puzzles'], key=lambda each: each['difficulty'])
        self.assertLess(puzzles[0]['difficulty'], puzzles[-1]['difficulty'])
        sheet, answers = self.pitlog('analyze', 'puzzles', 'club.db', '--format', 'html').out.split('id="answers"')
        self.assertEqual([len(stars) for stars in re.findall('★+', sheet)], [each['difficulty'] for each in puzzles])
        self.assertEqual(sheet.count('<svg'), len(puzzles))
        self.assertEqual(re.findall(r'sows pit (\d)', answers), [each['move'] for each in puzzles])
        self.assertNotIn('sows', sheet)
        russian = self.pitlog('analyze', 'puzzles', 'club.db', '--format', 'html', '--lang', 'ru').out
        self.assertNotRegex(russian, 'Answers|Puzzles|to move|sows')

    def test_a_players_plies_are_their_own(self):
        self.pitlog('analyze', 'games', 'club.db')
        for mover, name in enumerate(('Ann', 'Bob')):
            own = self.json('analyze', 'puzzles', 'club.db', '--missed', '--player', name)['puzzles']
            self.assertEqual({each['position'][-1] for each in own}, {'sn'[mover]})
            self.assertEqual({each['mover'] for each in own}, {name})
            worst = [max(best - got for at, _, got, best in plies(game) if at.mover == mover) for game in GAMES]
            found = self.json('stats', 'games', 'club.db', '--player', name, '--min-loss', 8)['games']
            self.assertEqual(
                [(game['id'], game['loss'], game['mover']) for game in found],
                [(number, loss, name) for number, loss in enumerate(worst, 1) if loss >= 8],
            )

    def test_a_wrong_stored_value_is_noticed(self):
        self.pitlog('analyze', 'games', 'club.db')
        self.pitlog('db', 'check', 'club.db')
        for position in oracle.positions(GAMES[0])[:-1:3]:
            edit = 'UPDATE solved SET value = value + ? WHERE position = ?'
            self.sql('club.db', edit, 2, position.text)
            self.assertRegex(self.pitlog('db', 'check', 'club.db', status=1).out, 'does not agree')
            self.sql('club.db', edit, -2, position.text)

    def test_it_goes_on_after_an_interruption(self):
        self.store(oracle.random_games(13, 600, 'kalah:pits=4,seeds=3'))
        grading = self.start('analyze', 'games', 'club.db')
        self.wait_until(lambda: self.sql('club.db', 'SELECT 1 FROM graded'))
        grading.send_signal(signal.SIGINT)
        self.assertEqual(grading.wait(), 130)
        [(done,)] = self.sql('club.db', 'SELECT count(*) FROM graded')
        self.assertEqual(self.json('analyze', 'games', 'club.db')['graded'], 612 - done)

    def test_the_perfect_player_and_hints(self):
        self.pitlog(
            'record', 'a.db', '--rules', RULES, '--south', 'perfect', '--north', 'random', '--games', 20, '--alternate'
        )
        for game in self.games('a.db'):
            self.assertTrue(
                all(
                    got == best for before, _, got, best in plies(game) if game[oracle.SIDES[before.mover]] == 'perfect'
                )
            )
        self.pitlog(
            'record', 'b.db', '--rules', 'sharam:balls=2,goal=filled', '--south', 'perfect', '--north', 'perfect'
        )
        self.assertEqual([(len(game['moves']), game['result']) for game in self.games('b.db')], [(17, '1-0')])
        start = oracle.start(RULES)
        best = ''.join(move for move in start.legal() if value(start, move) == lead(start))
        self.assertRegex(
            self.pitlog('record', 'c.db', '--rules', RULES, stdin='hint\n').out,
            f'Hint: South sows pit [{best}] .* No move is better',
        )
