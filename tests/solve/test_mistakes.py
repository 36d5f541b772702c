"""`stats mistakes`, puzzles and preparing for an opponent: beside minimax, and on players with planted habits."""

import collections
import csv
import io
import itertools

from support import oracle, players
from support.perfect import GAMES, RULES, plies, value
from support.players import player
from support.tool import ToolTest

CLUB = 'kalah:pits=4,seeds=3'
MERITS = {
    'missed-extra-move': players.is_extra,
    'missed-capture': lambda position, move: position.play(move).captured,
    'allowed-capture': lambda position, move: -players.threat(position, move),
}


def kind_of(position, played, better):
    fitting = (kind for kind, merit in MERITS.items() if merit(position, better) > merit(position, played))
    return next(fitting, 'other')


def best_value(position):
    return max(value(position, move) for move in position.legal())


class MistakesTest(ToolTest):
    def graded(self, games):
        self.pitlog('analyze', 'games', self.store(games))

    def mistakes(self, *words):
        return self.json('stats', 'mistakes', 'club.db', *words)

    def assert_best_play(self, position, line):
        self.assertTrue(line)
        for move in line:
            self.assertEqual(value(position, move), best_value(position))
            position = position.play(move)
        self.assertTrue(position.mover is None or len(line) >= 8, line)


class BesideMinimax(MistakesTest):
    def test_kinds_and_chances(self):
        self.graded(GAMES)
        better = {(game, ply): move for game, ply, move in self.sql('club.db', 'SELECT game, ply, better FROM grades')}
        counts, chances = collections.Counter(), collections.Counter()
        for number, game in enumerate(GAMES, 1):
            for ply, (position, move, got, best) in enumerate(plies(game), 1):
                for kind, merit in {**MERITS, 'other': lambda _, move: move}.items():
                    chances[position.mover, kind] += len({merit(position, each) for each in position.legal()}) > 1
                if got < best:
                    counts[position.mover, kind_of(position, move, better[number, ply])] += 1
        kinds = [*MERITS, 'other']
        self.assertTrue(all(counts[0, kind] + counts[1, kind] for kind in kinds))
        for side, name in enumerate(('Ann', 'Bob')):
            shown = self.mistakes('--player', name)['kinds']
            self.assertEqual(
                [(each['kind'], each['count'], each['chances']) for each in shown],
                [(kind, counts[side, kind], chances[side, kind]) for kind in kinds],
            )
            for each, kind in zip(shown, kinds):
                self.assertAlmostEqual(each['others_rate'], counts[1 - side, kind] / chances[1 - side, kind], 5)

    def test_the_worst_plies_and_those_that_recur(self):
        self.graded(GAMES)
        own = [each for game in GAMES for each in plies(game) if each[0].mover == 0]
        losses, visits = collections.defaultdict(list), collections.Counter(each[0].text for each in own)
        for position, _, got, best in own:
            if got < best:
                losses[position.text].append(best - got)
        answer = self.mistakes('--player', 'Ann', '--top', 100)
        self.assertEqual([each['loss'] for each in answer['worst']], sorted(map(max, losses.values()), reverse=True))
        for each in answer['worst']:
            position, move, got, best = plies(GAMES[each['game'] - 1])[each['ply'] - 1]
            self.assertEqual((each['position'], each['played'], each['loss']), (position.text, move, best - got))
            self.assert_best_play(position, each['line'])
        again = {text: (len(each), visits[text]) for text, each in losses.items() if len(each) > 1}
        self.assertTrue(again)
        self.assertEqual({each['position']: (each['times'], each['visits']) for each in answer['recurring']}, again)

    def test_what_is_left_out_is_named(self):
        self.store(GAMES)
        self.assertEqual(self.mistakes(), {'players': [], 'alike': [], 'ungraded': len(GAMES)})
        self.pitlog('analyze', 'games', 'club.db', '--game', '1-4')
        self.assertIn('left out: 8 games', self.pitlog('stats', 'mistakes', 'club.db', '--format', 'csv').err)
        self.assertEqual(self.mistakes('--player', 'Ann')['trends'][0]['verdict'], 'too-few-games')
        self.assertEqual(self.mistakes('--player', 'Ann', '--game', '2,9')['trends'][0]['games'], 1)
        self.assertIn("'Versoin'", self.pitlog('stats', 'mistakes', 'club.db', '--by', 'Versoin', status=2).err)

    def test_puzzles_are_chosen(self):
        games = oracle.random_games(5, 40, RULES)
        self.graded(games)

        def puzzles(*words):
            return self.json('analyze', 'puzzles', 'club.db', *words)['puzzles']

        every = puzzles('--limit', 100)
        for one, other in itertools.combinations(every, 2):
            self.assertTrue(one['game'] != other['game'] or abs(one['ply'] - other['ply']) > 8)
        for each in every:
            position = oracle.start(RULES, each['position'])
            self.assertEqual([move for move in position.legal() if value(position, move) > 0], [each['move']])
            self.assert_best_play(position, each['line'])
        of_kind = puzzles('--kind', 'missed-extra-move')
        self.assertTrue(of_kind)
        for each in of_kind:
            self.assertEqual(kind_of(oracle.start(RULES, each['position']), each['played'], each['move']), each['kind'])
        self.assertEqual({each['kind'] for each in of_kind}, {'missed-extra-move'})
        self.assertEqual({each['difficulty'] for each in puzzles('--difficulty', '1')}, {1})
        self.assertGreater(min(each['difficulty'] for each in puzzles('--difficulty', '2-5')), 1)
        samples = [puzzles('--sample', 4, '--seed', seed) for seed in (1, 1, 2)]
        self.assertEqual([len(sample) for sample in samples], [4, 4, 4])
        self.assertEqual(samples[0], samples[1])
        self.assertNotEqual(samples[0], samples[2])

    def test_the_best_reply_need_not_have_been_played(self):
        start = oracle.start(RULES)
        weak = min((move for move in start.legal() if not players.is_extra(start, move)), key=lambda m: value(start, m))
        after = start.play(weak)
        lame = min(after.legal(), key=lambda move: value(after, move))
        self.assertLess(value(after, lame), best_value(after))
        self.store([{'rules': RULES, 'south': 'Ann', 'north': 'Bob', 'moves': [weak, lame]}] * 3)
        [south] = self.json('analyze', 'opponent', 'club.db', '--player', 'Ann')['repertoires']
        [spot] = south['moves']
        self.assertEqual((spot['after'], spot['games'], spot['weakest']), ([], 3, True))
        self.assertEqual((spot['move'], spot['loss']), (weak, best_value(start) - value(start, weak)))
        self.assertEqual((spot['reply'], spot['games_with_reply'], spot['proved']), (spot['line'][0], 0, True))
        self.assert_best_play(after, spot['line'])
        self.pitlog('analyze', 'opponent', 'club.db', status=2)


class Planted(MistakesTest):
    def findings(self, answer):
        habits = {(each['name'], kind['kind']) for each in answer['players'] for kind in each['kinds'] if kind['habit']}
        trends = {(each['name'], each['trends'][0]['verdict']) for each in answer['players']}
        return habits, {each for each in trends if each[1] != 'unclear'}, [pair['players'] for pair in answer['alike']]

    def test_habits_and_progress_are_found_and_weakness_is_neither(self):
        club = {
            'Careful': player(0.1),
            'Careless': player(0.8),
            'Plain': player(),
            'Never again': player(shuns=players.is_extra),
            'Pacifist': player(shuns=players.is_capture),
            'Learner': [player(1), player(0.05)],
        }
        self.graded(players.season(1, CLUB, club, 8))
        habits = {('Never again', 'missed-extra-move'), ('Pacifist', 'missed-capture')}
        self.assertEqual(self.findings(self.mistakes()), (habits, {('Learner', 'better')}, []))
        self.assertRegex(
            self.pitlog('stats', 'mistakes', 'club.db', '--player', 'Pacifist').out, 'missed-capture.*a habit'
        )

        months = {each['month']: each['mean'] for each in self.mistakes('--player', 'Learner')['months']}
        self.assertEqual(list(months), ['2026-01', '2026-02', '2026-03', '2026-04'])
        table = csv.DictReader(io.StringIO(self.pitlog('stats', 'mistakes', 'club.db', '--format', 'csv').out))
        rows = [row for row in table if row['player'] == 'Learner' and row['month']]
        self.assertEqual(len(rows), 16)
        for row in rows:
            self.assertAlmostEqual(float(row['mean_loss']), months[row['month']], 3)

    def test_a_regression_and_a_copy(self):
        def by_rule(key):
            return player(0, choose=lambda position, moves, _: max(moves, key=lambda move: key(position, move)))

        original = by_rule(lambda position, move: (players.is_extra(position, move), -int(move)))
        bots = {
            'Original': original,
            'Copy': lambda position, rng: player(1)(position, rng) if rng.random() < 0.03 else original(position, rng),
            'Own work': by_rule(lambda position, move: (-players.threat(position, move), int(move))),
            'Broken since': [player(0.05), player(1)],
        }
        self.graded(players.season(2, CLUB, bots, 14, opening=3))
        self.assertEqual(self.findings(self.mistakes())[2], [['Copy', 'Original']])
        verdicts = {each['name']: each['groups'][1]['verdict'] for each in self.mistakes('--by', 'half')['players']}
        self.assertEqual(verdicts, {**dict.fromkeys(bots, 'unclear'), 'Broken since': 'worse'})
        later = self.json('stats', 'matches', 'club.db', '--by', 'Half', '--player', 'Broken since')['groups'][1]
        self.assertEqual((later['group'], later['players'][0]['verdict']), ('b', 'worse'))

    def test_a_game_that_is_played_again_and_again_shows_nothing(self):
        [game] = players.season(3, CLUB, {'Ann': player(shuns=players.is_extra), 'Bob': player(0)}, 1)[:1]
        self.graded([game] * 60)
        too_few = {('Ann', 'too-few-games'), ('Bob', 'too-few-games')}
        self.assertEqual(self.findings(self.mistakes()), (set(), too_few, []))
