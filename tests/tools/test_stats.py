"""Every figure of `stats`, against a plain count over the same games."""

import collections
import csv
import itertools
import math
import random
import xml.etree.ElementTree

from support import oracle
from support.tool import ToolTest

NAMES = ['Ann', 'Bob', "=d'Arc|<b>", 'Дима']
KEYS = {'1-0': 'south', '1/2-1/2': 'draws', '0-1': 'north', '*': 'unfinished'}


def club_games():
    rng, games = random.Random(9), []
    for number in range(400):
        south, north = rng.sample(NAMES, 2)
        game = oracle.random_game(
            rng,
            'sharam:balls=2,goal=half' if number % 4 == 0 else 'kalah:pits=3,seeds=2,pie=turn',
            rng.choice([3, 60, 60]),
            south=south,
            north=north,
            event=rng.choice(['Cup', 'League']),
            date=f'2026-0{rng.randint(1, 4)}-1{rng.randint(0, 9)}',
            tags={'Table': str(number % 3)},
        )
        games.append(
            {**game, 'result': '0-1', 'termination': 'resign'} if game['result'] == '*' and number % 2 else game
        )
    return games + games[:40]


GAMES = club_games()
KALAH, SHARAM = GAMES[1]['rules'], GAMES[0]['rules']


def tally(games):
    return {
        'games': len(games),
        **{key: sum(game['result'] == result for game in games) for result, key in KEYS.items()},
    }


def part(found, expected):
    return {key: found[key] for key in expected}


def first_visits(games, target):
    visits = collections.defaultdict(list)
    for game in games:
        line = oracle.positions(game)
        if target in line:
            visits[(game['moves'] + [None])[line.index(target)]].append(game)
    return visits


class Stats(ToolTest):
    def setUp(self):
        super().setUp()
        self.store(GAMES)

    def ids(self, *words):
        return [int(line) for line in self.pitlog('stats', 'games', 'club.db', '--format', 'ids', *words).out.split()]

    def expect_rows(self, rows, games, position, depth):
        visits = first_visits(games, position)
        self.assertEqual(
            [row['move'] for row in rows], sorted(filter(None, visits), key=lambda move: (-len(visits[move]), move))
        )
        for row in rows:
            played = visits[row['move']]
            self.assertEqual(part(row, tally(played)), tally(played))
            count = len(played) - row['unfinished']
            if count:
                score = (row[oracle.SIDES[position.mover]] + row['draws'] / 2) / count
                self.assertAlmostEqual(row['score_share'], score, 5)
                # Wilson's limits are the shares from which the score is 1.96 standard errors away.
                for limit in (row['low'], row['high']):
                    self.assertAlmostEqual((score - limit) ** 2 * count, 1.959964**2 * limit * (1 - limit), 3)
            margins = [
                game['score'][position.mover] - game['score'][1 - position.mover] for game in played if 'score' in game
            ]
            self.assertAlmostEqual(row['margin'], sum(margins) / len(margins) if margins else None, 5)
            if depth > 1:
                self.expect_rows(row['moves'], games, position.play(row['move']), depth - 1)

    def test_openings(self):
        for rules, south in itertools.product((KALAH, SHARAM), (None, 'Ann')):
            games = [game for game in GAMES if game['rules'] == rules and south in (None, game['south'])]
            moves = games[0]['moves'][:2]
            target = oracle.positions(games[0])[2]
            asked = (
                'stats',
                'openings',
                'club.db',
                '--rules',
                rules,
                '--depth',
                2,
                *(['--south', south] if south else []),
            )
            answer = self.json(*asked, '--moves', ' '.join(moves))
            self.assertEqual(answer, self.json(*asked, '--position', target.text))
            visits = first_visits(games, target)
            expected = {**tally(sum(visits.values(), [])), 'ended': len(visits.get(None, [])), 'position': target.text}
            self.assertEqual(part(answer, expected), expected)
            self.expect_rows(answer['moves'], games, target, 2)
        self.assertIn(
            f'{SHARAM} or {KALAH}', self.pitlog('stats', 'openings', 'club.db', '--format', 'json', status=2).err
        )
        self.assertRegex(self.pitlog('stats', 'openings', 'club.db').out, f'(?s){SHARAM}.*{KALAH}')

    def test_ranking_allows_for_the_number_of_games(self):
        def games(move, result, count):
            return [{'rules': 'kalah', 'moves': [move], 'result': result, 'termination': 'resign'}] * count

        self.store(
            games('1', '1-0', 1) + games('2', '1-0', 70) + games('2', '0-1', 30) + games('3', '0-1', 200), 'a.db'
        )

        def moves(*words):
            return [row['move'] for row in self.json('stats', 'openings', 'a.db', *words)['moves']]

        self.assertEqual(moves('--sort', 'score'), ['2', '1', '3'])
        self.assertEqual(
            (moves('--top', 1), moves('--min-games', 2), moves('--sort', 'move')), (['3'], ['3', '2'], ['1', '2', '3'])
        )
        self.assertEqual(self.json('stats', 'openings', 'a.db', '--moves', 2, '--examples', 2)['examples'], [2, 3])
        self.assertIn('--distinct', self.pitlog('stats', 'openings', 'a.db').out)
        self.assertNotIn('too narrow', self.pitlog('stats', 'openings', 'a.db', '--distinct').out)

    def test_summary(self):
        answer = self.json('stats', 'summary', 'club.db')
        self.assertEqual(part(answer, tally(GAMES)), tally(GAMES))
        for found in answer['rule_sets']:
            games = [game for game in GAMES if game['rules'] == found['rules']]
            lines = [oracle.positions(game) for game in games]
            turns = [
                len(list(turn)) for line in lines for _, turn in itertools.groupby(each.mover for each in line[:-1])
            ]
            moves = [move for game in games for move in game['moves']]

            def histogram(values):
                return dict(collections.Counter(map(str, values)))

            expected = dict(
                tally(games),
                plies=len(moves),
                swaps=moves.count('swap'),
                passes=moves.count('pass'),
                distinct=len({(game['south'], game['north'], *game['moves']) for game in games}),
                captures=sum(each.captured > 0 for line in lines for each in line),
                seeds_captured=sum(each.captured for line in lines for each in line),
                extra_moves=sum(a.mover == b.mover for line in lines for a, b in zip(line, line[1:])),
                jumps=sum('-' in move and abs(ord(move[0]) - ord(move[3])) > 1 for move in moves),
                lengths=histogram(len(game['moves']) for game in games),
                chains=histogram(size for size in turns if size > 1),
                margins=histogram(game['score'][0] - game['score'][1] for game in games if 'score' in game),
                terminations=histogram(
                    game.get('termination', 'unfinished' if game['result'] == '*' else 'played out') for game in games
                ),
            )
            self.assertEqual(part(found, expected), expected)

    def test_players(self):
        def record(name, games):
            won = sum(game['result'] == ('1-0' if game['south'] == name else '0-1') for game in games)
            counts = tally(games)
            return {
                'games': len(games),
                'wins': won,
                'draws': counts['draws'],
                'losses': counts['south'] + counts['north'] - won,
            }

        players = self.json('stats', 'players', 'club.db')['players']
        self.assertEqual(sorted(player['name'] for player in players), sorted(NAMES))
        for player in players:
            name = player['name']
            own = [game for game in GAMES if name in (game['south'], game['north'])]
            pairs = [(player, own)] + [
                (player[f'as_{side}'], [game for game in own if game[side] == name]) for side in oracle.SIDES
            ]
            pairs += [
                (each, [game for game in own if each['name'] in (game['south'], game['north'])])
                for each in player['opponents']
            ]
            pairs += [
                (each, [game for game in own if game['date'].startswith(each['month'])]) for each in player['months']
            ]
            self.assertEqual(len(pairs), 10)
            for found, games in pairs:
                self.assertEqual(part(found, record(name, games)), record(name, games))
            self.assertEqual(
                self.sql('club.db', 'SELECT games, wins, draws, losses FROM players WHERE name = ?', name),
                [tuple(record(name, own).values())],
            )

    def test_at_their_ratings_players_are_expected_to_score_what_they_did(self):
        answer = self.json('stats', 'ratings', 'club.db', '--anchor', 'Ann=-20')
        ratings = {(player['game'], player['name']): player['rating'] for player in answer['players']}
        first_move = {each['rules']: each['elo'] for each in answer['first_move']}
        surplus = collections.Counter()
        for game in (game for game in GAMES if game['result'] != '*'):
            south, north = ((game['rules'].split(':')[0], game[side]) for side in oracle.SIDES)
            lead = ratings[south] - ratings[north] + first_move[game['rules']]
            gain = {'1-0': 1, '0-1': 0}.get(game['result'], 0.5) - 1 / (1 + math.pow(10, -lead / 400))
            surplus.update({south: gain, north: -gain})
        self.assertEqual((ratings['kalah', 'Ann'], ratings['sharam', 'Ann']), (-20, -20))
        self.assertLess(max(map(abs, surplus.values())), 1e-4)

    def test_filters(self):
        seen = set()

        def is_first(game):
            key = (game['rules'], game['south'], game['north'], *game['moves'])
            return key not in seen and not seen.add(key)

        for words, passes in (
            (['--player', NAMES[2]], lambda game: NAMES[2] in (game['south'], game['north'])),
            (['--player', 'Ann', '--opponent', 'Bob'], lambda game: {game['south'], game['north']} == {'Ann', 'Bob'}),
            (['--north', 'Ann', '--opponent', 'Bob'], lambda game: (game['south'], game['north']) == ('Bob', 'Ann')),
            (
                ['--event', 'Cup', '--result', '1/2-1/2'],
                lambda game: (game['event'], game['result']) == ('Cup', '1/2-1/2'),
            ),
            (['--since', '2026-02-15', '--until', '2026-03'], lambda game: '2026-02-15' <= game['date'] < '2026-04'),
            (
                ['--tag', 'Table=1', '--tag', 'event=Cup'],
                lambda game: (game['tags']['Table'], game['event']) == ('1', 'Cup'),
            ),
            (['--termination', 'resign'], lambda game: 'termination' in game),
            (['--min-plies', 9, '--max-plies', 12], lambda game: 9 <= len(game['moves']) <= 12),
            (
                ['--min-margin', 4, '--max-margin', 6],
                lambda game: 4 <= abs(int.__sub__(*game.get('score', [0, 0]))) <= 6,
            ),
            (['--rules', SHARAM], lambda game: game['rules'] == SHARAM),
            (['--distinct'], is_first),
        ):
            expected = [number for number, game in enumerate(GAMES, 1) if passes(game)]
            self.assertTrue(0 < len(expected) < len(GAMES))
            self.assertEqual(self.ids(*words), expected, words)
            self.assertEqual(self.games('club.db', *words), [GAMES[number - 1] for number in expected])
            self.assertEqual(self.json('stats', 'summary', 'club.db', *words)['games'], len(expected))
        self.pitlog('import', 'club.db', self.write('logs/more.jsonl', GAMES[:2]), '--add')
        self.assertEqual(self.ids('--source', 'more.jsonl'), [441, 442])
        self.assertEqual(self.games('club.db', '--game', '2\n7'), [GAMES[1], GAMES[6]])
        for words, nearest in ((['--player', 'bobb'], "mean 'Bob'"), (['--rules', 'kalah:pits=3'], f"mean '{KALAH}'")):
            self.assertIn(nearest, self.pitlog('stats', 'ratings', 'club.db', *words, status=2).err)

    def test_games_by_position_and_twins(self):
        target = oracle.positions(GAMES[0])[3]
        self.assertEqual(
            self.ids('--position', target.text),
            [number for number, game in enumerate(GAMES, 1) if target in oracle.positions(game)],
        )

        def begins(a, b):
            return a['rules'] == b['rules'] and b['moves'][: len(a['moves'])] == a['moves']

        twins = self.json('stats', 'games', 'club.db', '--twins', '--min-plies', 4)['games']
        long = {number: game for number, game in enumerate(GAMES, 1) if len(game['moves']) >= 4}
        self.assertEqual(
            [game['id'] for game in twins],
            [a for a in long if any(a != b and (begins(long[a], long[b]) or begins(long[b], long[a])) for b in long)],
        )
        for game in self.json('stats', 'games', 'club.db', '--twins')['games']:
            own, other = GAMES[game['id'] - 1], GAMES[game['twin'] - 1]
            self.assertEqual(
                (begins(own, other), begins(other, own)), (game['relation'] != 'longer', game['relation'] != 'prefix')
            )

    def test_views(self):
        self.assertEqual(
            self.sql('club.db', 'SELECT rules, date, south, result, plies, moves FROM games'),
            [
                (
                    game['rules'],
                    game['date'],
                    game['south'],
                    game['result'],
                    len(game['moves']),
                    ' '.join(game['moves']),
                )
                for game in GAMES
            ],
        )
        self.assertEqual(
            self.sql('club.db', 'SELECT game, ply, side, move FROM plies'),
            [
                (number, ply, oracle.SIDES[before.mover], move)
                for number, game in enumerate(GAMES, 1)
                for ply, (before, move) in enumerate(zip(oracle.positions(game), game['moves']), 1)
            ],
        )
        self.assertEqual(
            dict(self.sql('club.db', 'SELECT line, games FROM openings WHERE plies = 3')),
            collections.Counter(' '.join(game['moves'][:3]) for game in GAMES if len(game['moves']) > 2),
        )

    def test_names_stay_text(self):
        rows = list(csv.DictReader(self.pitlog('stats', 'players', 'club.db', '--format', 'csv').out.splitlines()))
        self.assertIn("'" + NAMES[2], [row['player'] for row in rows])
        self.assertIn(r"| =d'Arc\|\<b\> |", self.pitlog('stats', 'ratings', 'club.db', '--format', 'markdown').out)
        picture = xml.etree.ElementTree.fromstring(self.pitlog('replay', '--moves', '3', '--format', 'svg').out)
        self.assertEqual(''.join(picture.find(".//*[@data-place='s4']").itertext()), '5')

    def test_next_to_no_games(self):
        unfinished = {'rules': 'kalah', 'south': 'a', 'north': 'b', 'moves': ['3']}
        for number, (games, rated) in enumerate((([], 0), ([GAMES[1] | {'south': 'a'}], 2), ([unfinished] * 3, 0))):
            name = self.store(games, f'{number}.db')
            for question, kind in itertools.product(
                ('openings', 'summary', 'players', 'ratings', 'games'), ('text', 'markdown')
            ):
                shown = self.pitlog('stats', question, name, '--format', kind).out
                self.assertTrue(shown.strip())
                self.assertNotRegex(shown, r'\b(nan|inf)\b')
            self.assertEqual(self.json('stats', 'openings', name)['games'], len(games))
            self.assertEqual(len(self.json('stats', 'ratings', name)['players']), rated)

    def test_rename_player(self):
        before = len(self.ids('--player', 'Bob'))
        self.assertEqual(self.json('db', 'rename-player', 'club.db', 'Bob', 'Ann', '--yes')['games'], before)
        self.pitlog('db', 'rename-player', 'club.db', 'Ann', 'Аня')
        self.store([{**GAMES[1], 'south': 'Bob', 'north': 'Ann'}])
        self.assertEqual(part(self.games('club.db')[-1], oracle.SIDES), {'south': 'Аня', 'north': 'Аня'})
        self.assertEqual(self.sql('club.db', 'SELECT count(*) FROM players'), [(3,)])
        self.assertEqual(self.json('import', 'club.db', self.write('a.jsonl', GAMES[:50]), '--unique')['imported'], 0)

    def test_set(self):
        game = oracle.random_games(1, 1, tags={'a': '1'})[0]
        self.store([game], 'a.db')
        self.pitlog('db', 'set', 'a.db', 1, 'South=Ann', 'Date=14 March 2026', 'a=', 'b=x=y')
        corrected = {**game, 'south': 'Ann', 'date': '2026-03-14', 'tags': {'b': 'x=y'}}
        self.assertEqual(self.games('a.db'), [corrected])
        self.assertIn('result-mismatch', self.pitlog('db', 'set', 'a.db', 1, 'North=x', 'Result=draw', status=1).err)
        self.pitlog('db', 'set', 'a.db', 2, 'North=x', status=2)
        self.assertEqual(self.games('a.db'), [corrected])
