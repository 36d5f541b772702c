"""Standings, a player's months, two players compared, and tables with awkward content."""

import collections
import itertools
import math

from support import oracle, perfect
from support.tool import ToolTest

# The chess Candidates Tournament of 2013 in London, a double round robin: each player's points against those below.
CANDIDATES = {
    'Carlsen': [1, 1, 1, 2, 1.5, 0.5, 1.5],
    'Kramnik': [1.5, 1.5, 1, 1.5, 0.5, 1.5],
    'Svidler': [1.5, 1, 1, 1.5, 1.5],
    'Aronian': [1, 1, 2, 2],
    'Gelfand': [1, 1, 1.5],
    'Grischuk': [1.5, 1],
    'Ivanchuk': [1],
    'Radjabov': [],
}
POINTS = [8.5, 8.5, 8, 8, 6.5, 6.5, 6, 4]  # as published
# By the definition: the sum, over the opponents, of the points taken from each times that opponent's total.
SONNEBORN_BERGER = [56.25, 57.75, 52.75, 49.75, 43, 44, 43.25, 28.25]
TWO_GAMES = {2: ['1-0', '1-0'], 1.5: ['1-0', '1/2-1/2'], 1: ['1/2-1/2', '1/2-1/2'], 0.5: ['0-1', '1/2-1/2']}


def result(south, north, outcome='1-0', **tags):
    return {'rules': 'kalah', 'south': south, 'north': north, 'moves': [], 'result': outcome, **tags}


class Standings(ToolTest):
    def table(self, games, name='club.db'):
        return self.json('stats', 'standings', self.store(games, name))['standings']

    def places(self, games, name):
        return [(row['place'], row['name']) for row in self.table(games, name)]

    def test_a_published_tournament(self):
        names = list(CANDIDATES)
        rows = self.table(
            [
                result(name, other, outcome)
                for index, name in enumerate(names)
                for other, points in zip(names[index + 1 :], CANDIDATES[name], strict=True)
                for outcome in TWO_GAMES[points]
            ]
        )
        by_name = {row['name']: row for row in rows}
        self.assertEqual([by_name[name]['points'] for name in names], POINTS)
        self.assertEqual([by_name[name]['sonneborn_berger'] for name in names], SONNEBORN_BERGER)
        # That tournament put the number of wins before Sonneborn-Berger, so two pairs have changed places.
        self.assertEqual([names.index(row['name']) for row in rows], [1, 0, 2, 3, 5, 4, 6, 7])
        self.assertEqual([row['place'] for row in rows], list(range(1, 9)))

    def test_the_order_of_the_tie_breaks(self):
        # All but Dan have 2 points. Ann and Bob never met Cat, so Cat's strong opponent decides.
        unmet = [result('Ann', 'Bob'), result('Ann', 'Dan'), *[result('Bob', 'Dan')] * 2, *[result('Cat', 'Eve')] * 2]
        unmet += [result('Eve', 'Dan')] * 3
        self.assertEqual(self.places(unmet, 'a.db'), [(1, 'Eve'), (2, 'Cat'), (3, 'Ann'), (4, 'Bob'), (5, 'Dan')])
        # Bob beat Ann, whose Sonneborn-Berger score is greater.
        met = [result('Bob', 'Ann'), result('Ann', 'Cat'), *[result('Cat', 'Bob')] * 3]
        self.assertEqual(self.places(met, 'b.db'), [(1, 'Cat'), (2, 'Bob'), (3, 'Ann')])
        circle = [result('Ann', 'Bob'), result('Bob', 'Cat'), result('Cat', 'Ann')]
        self.assertEqual(self.places(circle, 'c.db'), [(1, 'Ann'), (1, 'Bob'), (1, 'Cat')])
        circle[1]['score'] = [30, 18]
        self.assertEqual(self.places(circle, 'd.db'), [(1, 'Bob'), (2, 'Ann'), (3, 'Cat')])

    def test_repeated_meetings_count_by_their_average(self):
        # C.07, 6.1.2. Each has 3 points. Among them, the sums are 3, 1 and 1; the averages 1, 1 and 1.
        games = [*[result('Ann', 'Bob')] * 3, result('Bob', 'Cat'), result('Cat', 'Ann')]
        games += [result('Bob', 'Dan')] * 2 + [result('Cat', 'Eve')] * 2 + [result('Eve', 'Dan')] * 2
        rows = self.table(games)[:3]
        self.assertEqual([row['direct_encounter'] for row in rows], [1, 1, 1])
        # Sonneborn-Berger is then 9, 7 and 3.
        self.assertEqual([row['name'] for row in rows], ['Ann', 'Cat', 'Bob'])

    def test_a_partial_direct_encounter(self):
        # C.07, 6.3. Ann beat both, so however Bob and Cat would have played, she stays first of the three.
        games = [result('Ann', 'Bob'), result('Ann', 'Cat'), *[result('Bob', 'Eve')] * 2, *[result('Cat', 'Dan')] * 2]
        games += [result('Eve', 'Dan')] * 5
        self.assertEqual([name for _, name in self.places(games, 'a.db')], ['Eve', 'Ann', 'Bob', 'Cat', 'Dan'])

    def test_a_bye_is_a_game_against_a_dummy(self):
        # C.07, 16.4. The dummy has Ann's own 2 points, and Bob has 1.
        rows = self.table([result('Ann', 'BYE'), result('Ann', 'Bob'), result('Bob', 'Cat')])
        found = [(row['name'], row['points'], row['sonneborn_berger']) for row in rows]
        self.assertEqual(found, [('Ann', 2, 3), ('Bob', 1, 0), ('Cat', 0, 0)])

    def test_a_player_is_placed_in_the_whole_table(self):
        whole = self.table([result(*pair) for pair in itertools.combinations(('Ann', 'Bob', 'Cat', 'Dan'), 2)])
        self.assertEqual(self.json('stats', 'standings', 'club.db', '--player', 'Dan')['standings'], whole)
        self.assertIn('Dan is in place 4 of 4.', self.pitlog('stats', 'standings', 'club.db', '--player', 'Dan').out)

    def test_the_grid_has_every_player(self):
        names = [f'Example {letter}' for letter in 'ABCDEFGHIJKLMN']
        self.store([*(result(*pair) for pair in itertools.combinations(names, 2)), result(*names[:2], '*')])
        shown = self.pitlog('stats', 'standings', 'club.db').out
        grid = [line.split()[-14:] for line in shown.splitlines()[1:15]]
        self.assertEqual(grid, [['0'] * row + ['×'] + ['1'] * (13 - row) for row in range(14)])
        self.assertIn('Not counted: 1 unfinished game.', shown)

    def test_a_round_robin_is_ranked(self):
        players = [word for name in ('random', 'search:4', 'greedy') for word in ('--player', name)]
        match = ('--rules', 'kalah', *players, '--games', 10, '--seed', 1)
        shown = self.pitlog('record', 'club.db', *match).out
        ranked = [[str(row['place']), row['name']] for row in self.table([])]
        self.assertEqual([line.split()[:2] for line in shown.splitlines()[-3:]], ranked)
        self.assertEqual(ranked[0], ['1', 'search:4'])
        self.assertIn('numbers its own', self.pitlog('record', 'club.db', *match, '--round', 2, status=2).err)

    def test_record_takes_a_round_and_an_order_of_dates(self):
        tags = ('--round', 3, '--date', '03/04/2026', '--date-order', 'dmy')
        self.pitlog('record', 'club.db', *tags, '--moves', '3 6')
        self.pitlog('record', 'club.db', *tags, stdin='3\n')
        self.assertEqual(self.sql('club.db', 'SELECT round, date FROM games'), [('3', '2026-04-03')] * 2)


class Ratings(ToolTest):
    def ratings(self, games):
        return self.json('stats', 'ratings', self.store(games))['players']

    def test_games_are_rated_apart_and_no_shows_not_at_all(self):
        def match(winner, loser, rules):
            games = [result(winner, loser), result(loser, winner, '0-1')] * 15
            games += [result(loser, winner), result(winner, loser, '0-1')] * 5
            return [{**game, 'rules': rules} for game in games]

        no_shows = [result('Bob', 'Ann', '+/-')] * 20
        found = self.ratings(match('Ann', 'Bob', 'kalah') + match('Bob', 'Ann', 'sharam') + no_shows)
        self.assertEqual(
            [(row['name'], row['games']) for row in found], [(name, 40) for name in 'Ann Bob Bob Ann'.split()]
        )
        for row, sign in zip(found, (1, -1, 1, -1)):
            self.assertAlmostEqual(row['rating'], 1500 + sign * 200 * math.log10(3), 1)

    def test_two_rounds_support_no_rating(self):
        found = self.ratings([result('Ann', 'Bob'), result('Cat', 'Dan'), result('Ann', 'Cat'), result('Bob', 'Dan')])
        self.assertEqual(
            [(row['name'], row['rating']) for row in found], [(name, None) for name in 'Ann Bob Cat Dan'.split()]
        )
        self.assertIn('none is shown', self.pitlog('stats', 'ratings', 'club.db').out)


class Players(ToolTest):
    def test_ratings_by_month(self):
        def month(number, wins, losses):
            outcomes = ['1-0'] * wins + ['0-1'] * losses
            return [result('Ann', 'Bob', each, date=f'2026-0{number}-01') for each in outcomes]

        self.store(month(1, 1, 3) + month(2, 4, 0) + [result('Bob', 'Ann')] * 5 + [result('Bob', 'Ann', '0-1')] * 3)
        [ann, _] = self.json('stats', 'players', 'club.db', '--player', 'Ann')['players']
        # They are level, at 1500. Four wins of four count as three and a half.
        for found, odds in zip(ann['months'], (1 / 3, 7), strict=True):
            self.assertAlmostEqual(found['rating'], 1500 + 400 * math.log10(odds), 1)

    def test_losses_by_month(self):
        games = [{**game, 'date': f'2026-0{1 + number % 2}-01'} for number, game in enumerate(perfect.GAMES)]
        self.pitlog('analyze', 'games', self.store(games))
        [ann, _] = self.json('stats', 'players', 'club.db', '--player', 'Ann')['players']
        for found, own in zip(ann['months'], (games[::2], games[1::2]), strict=True):
            plies = [ply for game in own for ply in perfect.plies(game)]
            losses = [best - value for at, _, value, best in plies if at.mover == 0 and len(at.legal()) > 1]
            self.assertAlmostEqual(found['mean_loss'][0]['mean'], sum(losses) / len(losses), 5)

    def test_comparing_two(self):
        names = ('Ann, the elder', 'Bob')
        games = oracle.random_games(3, 80, perfect.RULES)
        for number, game in enumerate(games):
            game.update(south=names[number % 2], north=names[1 - number % 2])
        self.pitlog('analyze', 'games', self.store(games))
        choices = collections.defaultdict(lambda: {name: collections.Counter() for name in names})
        for game in games:
            for position, move in zip(oracle.positions(game)[:2], game['moves']):
                choices[position][game[oracle.SIDES[position.mover]]][move] += 1
        expected = {}
        for position, by_name in choices.items():
            moves = [max(sorted(counts), key=counts.get) for counts in by_name.values()]
            best = max(perfect.value(position, move) for move in position.legal())
            if moves[0] != moves[1]:
                expected[position.text] = [
                    (move, by_name[name][move], best - perfect.value(position, move))
                    for name, move in zip(names, moves)
                ]
        answer = self.json('stats', 'openings', 'club.db', '--compare', ','.join(names), '--depth', 2)
        found = {
            each['position']: [(choice['move'], choice['games'], choice['loss']) for choice in each['choices']]
            for each in answer['differences']
        }
        self.assertEqual((found, answer['positions']), (expected, len(choices)))
        self.assertTrue(expected)


class Tables(ToolTest):
    def test_a_long_name_widens_only_its_own_row(self):
        self.store([result('Ann', 'Bob'), result('Ann', 'x' * 200)])
        for question in ('players', 'standings', 'ratings', 'games'):
            lines = self.pitlog('stats', question, 'club.db').out.splitlines()
            self.assertLess(max(len(line) for line in lines if 'xxx' not in line), 120)

    def test_control_characters_stay_text_in_csv(self):
        self.store([result('Ann\x1b[2J', 'Bob\x07')])
        for question in ('players', 'standings', 'ratings', 'games'):
            shown = self.pitlog('stats', question, 'club.db', '--format', 'csv').out
            self.assertIn('Ann\\x1b[2J', shown)
            self.assertNotRegex(shown, '[\x07\x1b]')

    def test_a_huge_tree_is_refused(self):
        players = ('--south', 'random', '--north', 'random')
        self.pitlog('record', 'club.db', '--rules', 'kalah', *players, '--games', 9000, '--seed', 1)
        self.assertIn('lower --depth', self.pitlog('stats', 'openings', 'club.db', '--depth', 40, status=2).err)
        self.pitlog('stats', 'openings', 'club.db', '--depth', 40, '--min-games', 200)
        # It is small, for all the lines that were played.
        self.assertLess(self.pitlog('stats', 'openings', 'club.db', '--depth', 40, '--top', 2).out.count('\n'), 20_000)

    def test_imposed_moves_do_not_make_a_repertoire_huge(self):
        players = ('--south', 'a=random', '--north', 'b=random')
        self.pitlog('record', 'club.db', '--rules', 'kalah', *players, '--games', 9000, '--seed', 1)
        self.pitlog('export', 'club.db', '-o', 'match.pgn')
        self.pitlog('import', 'match.db', 'match.pgn', '--tag', 'OpeningPlies=2')
        asked = ('stats', 'openings', 'match.db', '--depth', 40, '--south', 'a', '--format', 'json')
        self.assertIn('lower --depth', self.pitlog(*asked, '--with-imposed', status=2).err)
        self.assertLess(len(self.pitlog(*asked).out), 1000)

    def test_an_export_of_no_game_says_so_once(self):
        self.store([result('Ann', 'Bob')])
        self.assertEqual(self.pitlog('export', 'club.db', '--to', 'csv', '--min-plies', 9).err.count('no such game'), 1)
        self.assertEqual(self.pitlog('export', 'club.db', '--to', 'csv').err, '')

    def test_white_and_black(self):
        self.store([result('Ann', 'Bob')])
        shown = self.pitlog('export', 'club.db', '--to', 'pgn', '--white-black').out
        self.assertIn('[White "Ann"]\n[Black "Bob"]\n', shown)
        self.assertEqual(self.games('-', stdin=shown), self.games('club.db'))
