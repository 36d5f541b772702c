"""Each filter and the figures under it, against a plain count: from the index, from patched games and from rows."""

import collections
import functools
import itertools
import json
import random

from support import oracle, perfect
from support.tool import ToolTest, jsonl

KALAH, WIDE, SHARAM = 'kalah-home:pits=3,seeds=3,pie=turn', 'kalah:pits=8,seeds=1', 'sharam:balls=2,goal=half'
NAMES = ['Ann', 'Bob', 'Cat', 'Dan']
IDS = 'SELECT id FROM game ORDER BY id'
LOSERS = {'1-0': 'north', '0-1': 'south'}
RESULTS = {'1-0': 'south', '1/2-1/2': 'draws', '0-1': 'north', '*': 'unfinished'}


def varied_games(seed, count):
    """Many share their moves. Some start from a set-up, some stop early, and some are a result alone."""
    rng = random.Random(seed)
    lines = [
        oracle.random_game(rng, rules, rng.choice([4, 30, 30])) for rules in [KALAH] * 4 * 60 + [WIDE, SHARAM] * 60
    ]
    lines += [oracle.random_game(rng, KALAH, position='0,5,1/7,0,2 2-1 n') for _ in range(10)]
    lines += [{'rules': KALAH, 'moves': [], 'result': '1-0', 'score': [11, 7]}] * 5
    games = []
    for _ in range(count):
        game = {**rng.choice(lines), **dict(zip(oracle.SIDES, rng.sample(NAMES, 2)))}
        if rng.random() < 0.9:
            game.update(event=rng.choice(['Cup', 'League']), date=f'202{rng.randint(5, 6)}-0{rng.randint(1, 9)}-15')
        if game['result'] == '*' and rng.random() < 0.5:
            game.update(result='0-1', termination='resign')
        games.append(game)
    return games


@functools.cache
def replayed(rules, start, moves):
    return oracle.positions({'rules': rules, 'position': start, 'moves': moves})


def positions(game):
    return replayed(game['rules'], game.get('position'), tuple(game['moves'])) if game['moves'] else []


def peak(sizes):
    """The greatest, and the first ply with it."""
    return max(((size, -ply) for ply, size in sizes), default=(0, 0))


def capture(game):
    return peak((ply, getattr(position, 'captured', 0)) for ply, position in enumerate(positions(game)))


def turns(game):
    """Each one's first ply, and its length."""
    movers = enumerate((position.mover for position in positions(game)[:-1]), 1)
    runs = [list(run) for _, run in itertools.groupby(movers, lambda each: each[1])]
    return [(run[0][0], len(run)) for run in runs]


def chain(game):
    return peak(turns(game))


def comeback(game):
    sign = {'1-0': -1, '0-1': 1}.get(game['result'], 0)
    scores = [position.score or [0, 0] for position in positions(game)]
    return peak([(0, 0), *((ply, sign * (south - north)) for ply, (south, north) in enumerate(scores))])


def winner(game):
    return {'1-0': game['south'], '0-1': game['north']}.get(game['result'])


def margin(game):
    return abs(game['score'][0] - game['score'][1]) if game['moves'] and 'score' in game else None


def has(rules, test):
    return lambda game: game['rules'] == rules and any(map(test, positions(game)))


FILTERS = {
    (): lambda game: True,
    ('--south', 'Ann'): lambda game: game['south'] == 'Ann',
    ('--player', 'Bob', '--opponent', 'Cat'): lambda game: {game['south'], game['north']} == {'Bob', 'Cat'},
    ('--north', 'Dan', '--opponent', 'Ann'): lambda game: (game['south'], game['north']) == ('Ann', 'Dan'),
    ('--event', 'Cup', '--result', '0-1'): lambda game: (game.get('event'), game['result']) == ('Cup', '0-1'),
    ('--since', '2025-08', '--until', '2026-02'): lambda game: '2025-08' <= game.get('date', '') < '2026-03',
    ('--player', 'Ann', '--outcome', 'lost'): lambda game: 'Ann' == game.get(LOSERS.get(game['result'])),
    ('--north', 'Bob', '--outcome', 'won'): lambda game: (game['north'], game['result']) == ('Bob', '0-1'),
    ('--since', '2027'): lambda game: False,
    ('--termination', 'RESIGN'): lambda game: game.get('termination') == 'resign',
    ('--min-plies', 5, '--max-plies', 9): lambda game: 5 <= len(game['moves']) <= 9,
    ('--min-margin', 4, '--max-margin', 8): lambda game: margin(game) in range(4, 9),
    ('--min-capture', 6): lambda game: capture(game)[0] >= 6,
    ('--min-chain', 3): lambda game: chain(game)[0] >= 3,
    ('--min-comeback', 3, '--player', 'Ann'): lambda game: comeback(game)[0] >= 3 and winner(game) == 'Ann',
    ('--min-capture', 4, '--player', 'Ann'): lambda game: any(
        getattr(after, 'captured', 0) >= 4 and game[oracle.SIDES[before.mover]] == 'Ann'
        for before, after in itertools.pairwise(positions(game))
    ),
    ('--min-chain', 2, '--north', 'Bob'): lambda game: game['north'] == 'Bob'
    and any(length >= 2 and positions(game)[ply - 1].mover == 1 for ply, length in turns(game)),
    ('--shape', '*,0,2-4/5+,?,* 1..3-* n'): has(
        KALAH,
        lambda at: at.ring[1] == 0
        and 2 <= at.ring[2] <= 4 <= at.ring[4] - 1
        and 1 <= at.ring[3] <= 3
        and at.mover == 1,
    ),
    ('--shape', '*,*,*,*,*,*,*,3+/0,*,*,*,*,*,*,*'): has(WIDE, lambda at: at.ring[7] >= 3 and at.ring[9] == 0),
    ('--shape', '.*S*/N***'): has(SHARAM, lambda at: (at.rows[0][0], at.rows[0][2], at.rows[1][0]) == tuple('.SN')),
}


def summary_of(games):
    played = [game for game in games if game['moves']]
    captures = [size for game in played for size in (getattr(at, 'captured', 0) for at in positions(game)) if size]
    likenesses = {(game['south'], game['north'], game.get('position'), *game['moves']) for game in played}
    return {
        **{key: sum(game['result'] == result for game in games) for result, key in RESULTS.items()},
        'distinct': len(likenesses) + len(games) - len(played),
        'captures': len(captures),
        'seeds_captured': sum(captures),
    }


def essence(game):
    return json.dumps(game, sort_keys=True)


class Filters(ToolTest):
    def ids(self, *words, **options):
        return list(
            map(int, self.pitlog('stats', 'games', 'club.db', '--format', 'ids', *words, **options).out.split())
        )

    def expect_figures(self, words, games):
        summaries = self.json('stats', 'summary', 'club.db', *words)['rule_sets']
        self.assertEqual({each['rules'] for each in summaries}, {game['rules'] for game in games})
        for summary in summaries:
            expected = summary_of([game for game in games if game['rules'] == summary['rules']])
            self.assertEqual({key: summary[key] for key in expected}, expected)

        seeds = collections.Counter()
        for game in games:
            south, north = game.get('score', [0, 0])
            seeds.update({game['south']: south - north, game['north']: north - south})
        standings = self.json('stats', 'standings', 'club.db', *words)['standings']
        self.assertEqual({row['name']: row['seed_difference'] for row in standings}, dict(seeds))

        target = oracle.start(KALAH).play('2')
        visits = [(game, positions(game).index(target)) for game in games if has(KALAH, target.__eq__)(game)]
        played = collections.Counter(game['moves'][ply] for game, ply in visits)
        rows = self.json('stats', 'openings', 'club.db', '--rules', KALAH, '--moves', 2, *words)['moves']
        self.assertEqual({row['move']: row['games'] for row in rows}, dict(played))

    def expect_every_filter(self, games):
        for words, passes in FILTERS.items():
            with self.subTest(words):
                ids = [number for number, game in games.items() if passes(game)]
                self.assertEqual(bool(ids), '2027' not in words)
                self.assertEqual(self.ids(*words), ids)
                # The index does not serve a filter by ids.
                self.assertEqual(self.ids(*words, '--game', '1-9999'), ids)
                self.expect_figures(words, [games[number] for number in ids])

    def test_before_and_after_changes(self):
        first, second = varied_games(1, 4200), varied_games(2, 30)
        third = [{**game, 'round': str(number)} for number, game in enumerate(varied_games(3, 40))]
        self.pitlog('import', 'club.db', self.write('first.jsonl', first))
        self.pitlog('import', 'club.db', self.write('second.jsonl', second))
        self.assertEqual(self.json('db', 'info', 'club.db')['indexed'], 4200)
        self.expect_every_filter(dict(enumerate(first + second, 1)))

        for game in first[::300]:
            game['event'] = 'Cup'
        self.pitlog('import', 'club.db', self.write('first.jsonl', first), '--replace')
        self.assertTrue(self.sql('club.db', 'SELECT * FROM index_patch'))
        self.pitlog('db', 'merge', 'club.db', self.store(third, 'other.db'))
        stored = self.games('club.db')
        self.assertCountEqual(map(essence, stored), map(essence, first + second + third))
        self.expect_every_filter({number: game for (number,), game in zip(self.sql('club.db', IDS), stored)})
        self.pitlog('db', 'check', 'club.db')

        self.sql('club.db', 'UPDATE game SET date = 20270101 WHERE id = 7')
        self.assertEqual(self.ids('--since', 2027), [7])

    def test_games_name_the_ply_and_sort(self):
        games = varied_games(4, 4100)
        self.store(games)
        for name, measure in (('capture', capture), ('chain', chain), ('comeback', comeback)):
            ranked = sorted(enumerate(games, 1), key=lambda each: -measure(each[1])[0])[:50]
            found = self.json('stats', 'games', 'club.db', '--sort', name, '--limit', 50)['games']
            self.assertEqual(
                [(game['id'], game[name], -game['ply']) for game in found],
                [(number, *measure(game)) for number, game in ranked],
            )
        by_margin = sorted(enumerate(games, 1), key=lambda each: (margin(each[1]) is None, margin(each[1]) or 0))
        self.assertEqual(self.ids('--sort', 'margin', '--reverse'), [number for number, _ in by_margin])

    def test_losses(self):
        self.pitlog('analyze', 'games', self.store(perfect.GAMES))
        worst = [
            peak((ply, best - value) for ply, (_, _, value, best) in enumerate(perfect.plies(game), 1))
            for game in perfect.GAMES
        ]
        expected = [(number, *each) for number, each in enumerate(worst, 1) if each[0] >= 12]
        found = self.json('stats', 'games', 'club.db', '--min-loss', 12)['games']
        self.assertEqual([(game['id'], game['loss'], -game['ply']) for game in found], expected)
        self.assertIn(len(expected), range(1, len(worst)))

    def test_subsets(self):
        games = [game for game in varied_games(5, 900) if game['moves']]
        self.store(games)
        self.assertEqual(self.ids('--game', '7-9,2', '--game', '8-10'), [2, 7, 8, 9, 10])
        self.assertEqual(self.ids('--game', '-', stdin='5\r\n3\r\n'.encode('utf-16')), [3, 5])
        sample = self.ids('--sample', 20, '--south', 'Ann')
        self.assertEqual([games[number - 1]['south'] for number in set(sample)], ['Ann'] * 20)
        self.assertEqual(sample, self.ids('--sample', 20, '--south', 'Ann'))
        self.assertNotEqual(sample, self.ids('--sample', 20, '--south', 'Ann', '--seed', 1))

        def lines(*words):
            return [(game['rules'], game.get('position'), *game['moves']) for game in self.games('club.db', *words)]

        training, testing = lines('--split', '0-80'), lines('--split', '80-100')
        self.assertCountEqual(training + testing, lines())
        self.assertFalse(set(training) & set(testing))
        self.assertAlmostEqual(len(set(training)) / len(set(lines())), 0.8, delta=0.1)
        self.assertEqual(lines('--limit', 3), lines()[:3])
        in_reverse = self.games('-', '--split', '80-100', stdin=jsonl(games[::-1]))
        self.assertEqual(in_reverse[::-1], self.games('club.db', '--split', '80-100'))

        target = oracle.start(KALAH).play('2')
        reaching = [game['moves'] for game in games if has(KALAH, target.__eq__)(game)]
        self.assertEqual([game['moves'] for game in self.games('club.db', '--position', target.text)], reaching)

    def test_bad_filters_are_explained(self):
        self.store(varied_games(6, 50))
        for words, cause in (
            (('--shape', '1,2,3'), 'two rows'),
            (('--shape', '1,2/3'), 'differ in length'),
            (('--shape', '1,y/3,4'), 'a number, a range or *'),
            (('--shape', '5-2,1/3,4'), 'smaller number first'),
            (('--shape', '1,2/3,4'), 'the rows of the shape are not those of'),
            (('--game', '9-3'), 'smaller id first'),
            (('--split', '0.8'), 'such as 0-80'),
        ):
            self.assertIn(cause, self.pitlog('stats', 'games', 'club.db', *words, status=2).err)
