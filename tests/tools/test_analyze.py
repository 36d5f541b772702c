"""Perfect play: published values, the cache, and grades wherever they are shown."""

import functools
import signal

from support import oracle
from support.tool import SANITIZED, ToolTest

RULES = 'kalah-home:pits=3,seeds=3'
GAMES = oracle.random_games(12, 12, RULES, south='Ann', north='Bob')


@functools.cache
def lead(position):
    """South's, under perfect play."""
    if position.mover is None:
        return position.score[0] - position.score[1]
    return (max, min)[position.mover](lead(position.play(move)) for move in position.legal())


def value(position, move):
    return lead(position.play(move)) * (1, -1)[position.mover]


def plies(game):
    """Each ply's position, move, value, and the best value."""
    return [
        (before, move, value(before, move), max(value(before, each) for each in before.legal()))
        for before, move in zip(oracle.positions(game), game['moves'])
    ]


def sign(number):
    return (number > 0) - (number < 0)


class Positions(ToolTest):
    def test_the_published_value_of_four_seeds(self):
        if SANITIZED:
            self.skipTest('it takes minutes under the sanitizers')
        answer = self.json('analyze', 'position', '--rules', 'kalah-empty', '--value-only', '--time', 800)
        self.assertEqual((answer['exact'], answer['value']), (True, 10))  # Irving, Donkers and Uiterwijk (2000)

    def test_an_estimate_is_never_shown_as_exact(self):
        words = ('analyze', 'position', '--rules', 'kalah:seeds=6', '--time', 0.3, '--memory', '2M')
        answer = self.json(*words)
        for each in [answer, *answer['moves']]:
            self.assertFalse(each['exact'])
            self.assertTrue(each['low'] <= each['value'] <= each['high'] and each['depth'] > 0)
        self.assertNotIn('Proved value', self.pitlog(*words).out)

    def test_a_damaged_table_is_made_anew(self):
        for words in (
            ['--rules', 'kalah:seeds=3', '--moves', '5', '--value-only', '--memory', '8M'],
            ['--rules', 'sharam:balls=2,goal=half'],
        ):
            self.env['PITLOG_CACHE'] = str(self.folder / words[1])
            expected = self.json('analyze', 'position', *words)
            [table] = (self.folder / words[1]).iterdir()
            sound = table.read_bytes()
            for damaged in (sound[:-9], bytes(byte ^ 1 for byte in sound[:-300]) + sound[-300:]):
                table.write_bytes(damaged)
                self.assertEqual(self.json('analyze', 'position', *words), expected)
                self.assertEqual(table.read_bytes(), sound)
        self.env['PITLOG_CACHE'] = self.write('not-a-folder', '')
        self.assertEqual(self.json('analyze', 'position', *words), expected)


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
                'incomplete': 0,
                'plies': len(every),
                'mistakes': sum(got < best for _, _, got, best in every),
                'decisive': sum(sign(got) != sign(best) for _, _, got, best in every),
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
        self.assertEqual(
            {
                each['position']: [each['move']]
                for each in self.json('analyze', 'puzzles', 'club.db', '--limit', 999)['puzzles']
            },
            {text: moves for text, moves in winners.items() if len(moves) == 1},
        )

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
