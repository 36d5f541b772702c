"""Toguz Kumalak, Bestemshe and Oware under each option, against the plain rules in support/sowing.py."""

import csv
import itertools

from support import sowing
from support.tool import ToolTest

OPTIONS_OF_OWARE = itertools.product(
    ('void', 'forbidden', 'takes'), ('wins', 'plays'), ('second', 'third'), ('owner', 'none')
)
RULE_SETS = [
    'toguz',
    'toguz:majority=plays',
    'toguz:pits=3,seeds=12',
    'toguz:pits=4,seeds=2',
    'bestemshe',
    'oware',
    'oware:pits=8,seeds=8',
    *(f'oware:pits=3,seeds=2,slam={a},majority={b},repeat={c},cycle={d}' for a, b, c, d in OPTIONS_OF_OWARE),
]


class Rules(ToolTest):
    def test_every_position_and_ending_of_random_games(self):
        games = [game for seed, rules in enumerate(RULE_SETS) for game in sowing.random_games(seed, 12, rules)]
        self.write('games.jsonl', [{'rules': game['rules'], 'moves': game['moves']} for game in games])
        plies = list(csv.DictReader(self.pitlog('export', 'games.jsonl', '--to', 'csv', '--plies').out.splitlines()))
        boards = [board for game in games for board in sowing.positions(game)[1:]]
        self.assertEqual(
            [(ply['position'], int(ply['captured'])) for ply in plies], [(b.text, b.captured) for b in boards]
        )
        read = self.games('games.jsonl')
        self.assertEqual(*([(game['result'], game.get('score')) for game in each] for each in (read, games)))
        self.assertGreater(sum(game.get('termination') == 'repetition' for game in read), 10)

    def test_no_other_move_is_legal(self):
        faulty = []
        for seed, rules in enumerate(RULE_SETS):
            [game] = sowing.random_games(seed, 1, rules)
            for ply, board in enumerate(sowing.positions(game)[:-1]):
                others = set(map(str, range(1, board.size + 1))) - set(board.legal())
                faulty += [{'rules': rules, 'moves': [*game['moves'][:ply], move]} for move in others]
        report = self.json('validate', self.write('faulty.jsonl', faulty), '--notation', 'pits', status=1)
        self.assertEqual((report['games'], report['valid']), (len(faulty), 0))

    def test_a_refusal_is_in_the_games_own_words(self):
        for rules, position, move, english, russian in (
            ('toguz:pits=3', '1,X,1/1,1,1 0-0 s', '2', "otau 2 is the opponent's tuzdyk", 'отау 2 — туздык соперника'),
            ('oware:pits=3', '1,0,1/0,0,0 1-1 s', 'A', 'house A does not feed them', 'дом A его не кормит'),
            ('oware:pits=3,slam=forbidden', '1,0,1/1,0,0 1-1 s', 'C', 'C would make a grand slam', 'большим шлемом'),
        ):
            log = self.write('game.pgn', f'[Rules "{rules}"] [Position "{position}"] {move} *')
            self.assertIn(english, self.pitlog('validate', log, status=1).out)
            self.assertIn(russian, self.pitlog('validate', log, '--lang', 'ru', status=1).out)

    def test_oware_ends_when_a_position_comes_again(self):
        # Two lone seeds chase each other round the board.
        game = {'rules': 'oware:pits=2', 'position': '0,1/0,1 3-2 s', 'moves': []}
        line = [sowing.start(game['rules'], game['position'])]
        while not sowing.final_score(line):
            game['moves'].append(line[-1].legal()[0])
            line.append(line[-1].play(game['moves'][-1]))
        self.assertEqual(line[-1], line[0])
        [read] = self.games(self.write('game.jsonl', [game]))
        self.assertEqual((read['result'], read['score'], read['termination']), ('1-0', [4, 3], 'repetition'))
        self.assertEqual(
            self.codes(self.write('longer.jsonl', [{**game, 'moves': game['moves'] + ['2']}])), ['move-after-end']
        )

    def test_a_tuzdyk_that_cannot_be_is_refused(self):
        for position in ('1,1,X/1,1,1 0-0 s', 'X,1,1/X,1,1 0-0 s', 'X,X,1/1,1,1 0-0 s'):
            self.assertEqual(
                self.codes('-', stdin=f'[Rules "toguz:pits=3"] [Position "{position}"] *'), ['bad-position']
            )
