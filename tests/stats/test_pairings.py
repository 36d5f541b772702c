"""Whole tournaments through `stats pairings` and `import`, held to the rules of docs/tournaments.md."""

import collections
import csv
import itertools
import random

from support.tool import ToolTest

POINTS = {'1-0': (1, 0), '0-1': (0, 1), '1/2-1/2': (0.5, 0.5)}


def names(count):
    return [f'Example {number:02}' for number in range(count)]


def matchings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in matchings([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


class Tournament:
    def __init__(self, test, players, *flags):
        self.test, self.players, self.flags = test, players, flags
        self.database, self.rng, self.games = f'{len(players)}.db', random.Random(len(players)), []
        self.points, self.balance = collections.Counter(), collections.Counter()
        test.store([], self.database)

    def ask(self, *flags, **options):
        return self.test.json('stats', 'pairings', self.database, '--event', 'Cup', *self.flags, *flags, **options)

    def play_round(self, *flags):
        answer = self.ask(*flags) if self.games else self.ask('--players', ','.join(self.players))
        pairs, games = [(each['south'], each['north']) for each in answer['pairings']], []
        for south, north in pairs:
            result = self.rng.choice(list(POINTS)) if north else '1-0'
            self.points.update(dict(zip((south, north), POINTS[result])))
            self.balance.update({south: 1, north: -1} if north else {})
            game = {'rules': 'kalah', 'event': 'Cup', 'round': str(answer['round']), 'result': result}
            games.append({**game, 'south': south, 'north': north or 'BYE'})
        self.test.store(games, self.database)
        self.games += games
        return pairs

    def meetings(self):
        return collections.Counter(frozenset((game['south'], game['north'])) for game in self.games)


class Swiss(ToolTest):
    def test_no_rematch_one_bye_each_and_balanced_sides(self):
        for count, rounds in ((5, 3), (12, 6), (15, 7), (40, 9)):
            cup = Tournament(self, names(count))
            for number in range(1, rounds + 1):
                pairs = cup.play_round()
                self.assertEqual(sorted(filter(None, itertools.chain(*pairs))), cup.players)
                self.assertEqual(cup.games[-1]['round'], str(number))
                self.assertLessEqual(max(map(abs, cup.balance.values())), 2)
            self.assertEqual(max(cup.meetings().values()), 1)

    def test_scores_are_as_close_as_any_pairing_makes_them(self):
        cup = Tournament(self, names(10))
        for _ in range(5):
            points, balance, met = cup.points.copy(), cup.balance.copy(), cup.meetings()

            def cost(pairs):
                breaches = sum(balance[a] == balance[b] and abs(balance[a]) == 2 for a, b in pairs)
                return breaches, sum((points[a] - points[b]) ** 2 for a, b in pairs)

            possible = (pairs for pairs in matchings(cup.players) if not any(frozenset(pair) in met for pair in pairs))
            self.assertEqual(min(map(cost, possible)), cost(cup.play_round()))

    def test_the_upper_half_meets_the_lower_and_the_last_has_the_bye(self):
        a, b, c, d, e, f, g = players = names(7)
        self.assertEqual(Tournament(self, players).play_round(), [(a, d), (e, b), (c, f), (g, None)])

    def test_who_leaves_stays_out_and_who_comes_stays_in(self):
        cup = Tournament(self, names(6))
        cup.play_round()
        present = [*cup.players[1:], 'Example, late']
        cup.play_round('--players', ';'.join(present))
        self.assertEqual(cup.ask()['left_out'], cup.players[:1])
        self.assertEqual(sorted(itertools.chain(*cup.play_round())), sorted(present))

    def test_what_cannot_be_paired_is_explained(self):
        cup = Tournament(self, names(2))
        cup.play_round()
        for flags, cause in (
            ((), 'needs a name'),
            (('--event', 'Cup'), 'would take a rematch'),
            (('--event', 'Cup', '--system', 'round-robin'), 'everyone has met everyone'),
            (('--event', 'Other'), 'its players must be named'),
            (('--event', 'Other', '--players', 'A,B,a'), 'named twice'),
            (('--event', 'Other', '--players', 'A,example 00'), "differs from the player 'Example 00'"),
            (('--event', 'Other', '--players', 'A,BYE'), "nobody's name"),
        ):
            self.assertIn(cause, self.pitlog('stats', 'pairings', cup.database, *flags, status=2).err)


class RoundRobin(ToolTest):
    def test_everyone_meets_everyone_once(self):
        for count in (2, 3, 6, 7, 10):
            cup = Tournament(self, names(count), '--system', 'round-robin')
            for _ in range(count - 1 + count % 2):
                cup.play_round()
            everyone = cup.players + ['BYE'] * (count % 2)
            self.assertEqual(cup.meetings(), dict.fromkeys(map(frozenset, itertools.combinations(everyone, 2)), 1))
            self.assertLessEqual(max(map(abs, cup.balance.values())), 1)

    def test_a_newcomer_catches_up(self):
        cup = Tournament(self, names(4), '--system', 'round-robin')
        cup.play_round()
        cup.play_round()
        everyone = [*cup.players, 'Example 01a', 'Example 01b']
        while len(cup.meetings()) < 15:
            cup.play_round('--players', ','.join(everyone))
        self.assertEqual(cup.meetings(), dict.fromkeys(map(frozenset, itertools.combinations(everyone, 2)), 1))


class Sheets(ToolTest):
    def setUp(self):
        super().setUp()
        words = ('stats', 'pairings', 'club.db', '--event', 'Cup', '--players', 'A,B,C,D,E', '--system', 'round-robin')
        self.sheet = list(csv.DictReader(self.pitlog(*words, '--format', 'csv').out.lstrip('\ufeff').splitlines()))
        self.assertEqual(self.importing('round.csv', '', '')['imported'], 3)

    def importing(self, name, *results):
        rows = [{**row, 'result': result} for row, result in zip(self.sheet, results)] + self.sheet[2:]
        lines = [','.join(rows[0]), *(','.join(row.values()) for row in rows)]
        return self.json('import', 'club.db', self.write(name, '\n'.join(lines) + '\n'))

    def results(self):
        return [game['result'] for game in self.games('club.db')]

    def test_it_is_completed_under_any_name_and_a_row_at_a_time(self):
        self.assertEqual(self.importing('round.csv', '0-1', '')['changed'], 1)
        counts = self.importing('results.csv', '0-1', '1/2-1/2')
        self.assertEqual((counts['changed'], counts['imported']), (1, 0))
        self.assertEqual(self.importing('printed.csv', '', '')['duplicates'], 3)
        self.assertEqual(self.results(), ['0-1', '1/2-1/2', '1-0'])
        self.assertEqual(self.json('stats', 'pairings', 'club.db', '--event', 'Cup')['system'], 'round-robin')
        self.pitlog('db', 'check', 'club.db')

    def test_a_whole_game_completes_its_pairing_which_keeps_what_else_it_says(self):
        seats = {key: self.sheet[0][key] for key in ('event', 'round', 'south', 'north', 'rules')}
        game = {**seats, 'moves': ['3', '6'], 'result': '0-1', 'termination': 'resign'}
        self.assertEqual(self.json('import', 'club.db', self.write('game.jsonl', [game]))['changed'], 1)
        self.assertEqual(self.games('club.db')[0], {**game, 'tags': {'System': 'round-robin'}})

    def test_another_round_is_another_game(self):
        game = {
            **{key: self.sheet[0][key] for key in ('event', 'south', 'north', 'rules')},
            'round': '2',
            'result': '1-0',
        }
        self.assertEqual(self.json('import', 'club.db', self.write('game.jsonl', [game]))['imported'], 1)


class Table(ToolTest):
    def test_rounds_and_buchholz(self):
        cup = Tournament(self, names(7))
        for _ in range(4):
            cup.play_round()
        for row in self.json('stats', 'standings', cup.database, '--by-round')['standings']:
            name = row['name']
            own = [game for game in cup.games if name in (game['south'], game['north'])]
            others = [game['north'] if game['south'] == name else game['south'] for game in own]
            self.assertEqual([seat['opponent'] or 'BYE' for seat in row['rounds']], others)
            self.assertEqual(sum(seat['points'] for seat in row['rounds']), cup.points[name])
            self.assertEqual(row['buchholz'], sum(cup.points[name if other == 'BYE' else other] for other in others))
