"""Generated players, with and without habits. A player gets a position and a random generator, and returns a move."""

import itertools
import random

from support import oracle


def gain(position, move):
    after = position.play(move)
    side = position.mover
    return after.score[side] - position.score[side] + 1.5 * (after.mover == side)


def threat(position, move):
    after = position.play(move)
    return max((after.play(reply).captured for reply in after.legal()), default=0) * (after.mover != position.mover)


def sensible(position, moves, rng):
    return max(moves, key=lambda move: (gain(position, move) - threat(position, move), rng.random()))


def player(careless=0.3, shuns=None, choose=sensible):
    """It moves at random so often, and never makes a move that it `shuns` if it has another."""

    def move(position, rng):
        moves = [each for each in position.legal() if not (shuns and shuns(position, each))] or position.legal()
        return rng.choice(moves) if rng.random() < careless else choose(position, moves, rng)

    return move


def is_extra(position, move):
    return position.play(move).mover == position.mover


def is_capture(position, move):
    return position.play(move).captured > 0


def play(rules, choosers, rng, opening=0, **tags):
    position, moves = oracle.start(rules), []
    while position.mover is not None:
        chooser = choosers[position.mover]
        moves.append(rng.choice(position.legal()) if len(moves) < opening else chooser(position, rng))
        position = position.play(moves[-1])
    return {'rules': rules, 'moves': moves, 'result': position.result, **tags}


def season(seed, rules, players, rounds, opening=0):
    """Each round is a day on which everyone meets everyone on both sides. A list of players takes turns by halves."""
    rng, games = random.Random(seed), []
    for day in range(rounds):
        now = {name: each[2 * day // rounds] if isinstance(each, list) else each for name, each in players.items()}
        tags = {'date': f'2026-{1 + 4 * day // rounds:02}-{1 + day % 28:02}', 'Half': 'ab'[2 * day // rounds]}
        if opening:
            tags['OpeningPlies'] = str(opening)
        for south, north in itertools.permutations(players, 2):
            games.append(play(rules, (now[south], now[north]), rng, opening, south=south, north=north, **tags))
    return games
