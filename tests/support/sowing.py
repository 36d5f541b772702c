"""Toguz Kumalak and Oware, written plainly and apart from the C++, with the notations that their players use."""

import dataclasses
import random

PRESETS = {
    'toguz': 'pits=9,seeds=9,tuzdyk=on,majority=wins',
    'bestemshe': 'pits=5,seeds=5,tuzdyk=off,majority=wins',
    'oware': 'pits=6,seeds=4,slam=void,majority=wins,repeat=second,cycle=owner',
}


def result_of(score):
    return '1-0' if score[0] > score[1] else '0-1' if score[0] < score[1] else '1/2-1/2'


def start(rules, text=None):
    preset, _, extra = rules.partition(':')
    options = dict(pair.split('=') for pair in f'{PRESETS[preset]},{extra}'.split(',') if pair)
    row = ','.join([options['seeds']] * int(options['pits']))
    rows, stores, side = (text or f'{row}/{row} 0-0 s').split()
    cells = rows.replace('/', ',').split(',')
    pits = tuple(0 if cell == 'X' else int(cell) for cell in cells)
    tuzdyks = frozenset(place for place, cell in enumerate(cells) if cell == 'X')
    kind = Oware if preset == 'oware' else Toguz
    return kind(options, pits, tuple(map(int, stores.split('-'))), 'sn'.index(side), tuzdyks)


@dataclasses.dataclass(frozen=True)
class Board:
    options: dict = dataclasses.field(compare=False)
    pits: tuple  # South's and then North's
    score: tuple
    mover: int  # None when the game is over
    tuzdyks: frozenset = frozenset()
    # Of the move that led here: where it ended, what it took, and the mover's store before any sweep.
    last: int = dataclasses.field(default=0, compare=False)
    captured: int = dataclasses.field(default=0, compare=False)
    store: int = dataclasses.field(default=0, compare=False)

    @property
    def size(self):
        return len(self.pits) // 2

    def row(self, side):
        return self.pits[side * self.size : (side + 1) * self.size]

    @property
    def text(self):
        cells = ['X' if place in self.tuzdyks else str(seeds) for place, seeds in enumerate(self.pits)]
        side = '-' if self.mover is None else 'sn'[self.mover]
        return f'{",".join(cells[: self.size])}/{",".join(cells[self.size :])} {self.score[0]}-{self.score[1]} {side}'

    @property
    def score_with_rows(self):
        return tuple(self.score[side] + sum(self.row(side)) for side in (0, 1))

    def filled_pits(self):
        return [] if self.mover is None else [str(pit) for pit, seeds in enumerate(self.row(self.mover), 1) if seeds]

    def after(self, pits, score, tuzdyks, last, captured):
        board = type(self)(self.options, tuple(pits), tuple(score), 1 - self.mover, tuzdyks, last, captured)
        board = dataclasses.replace(board, store=score[self.mover])
        if self.options['majority'] == 'wins' and 2 * max(score) > sum(pits) + sum(score):
            return dataclasses.replace(board, mover=None)
        if not board.legal():
            return dataclasses.replace(board, mover=None, pits=(0,) * len(pits), score=board.score_with_rows)
        return board


class Toguz(Board):
    def legal(self):
        return self.filled_pits()

    def play(self, move):
        pits, score, size, tuzdyks = list(self.pits), list(self.score), self.size, self.tuzdyks
        at = self.mover * size + int(move) - 1
        hand = max(pits[at] - 1, 1)
        pits[at] -= hand
        for _ in range(hand):
            at = (at + 1) % len(pits)
            if at in tuzdyks:
                score[1 - at // size] += 1
            else:
                pits[at] += 1
        captured = 0
        if at // size != self.mover:
            is_free = all(other // size != at // size and other % size != at % size for other in tuzdyks)
            if pits[at] == 3 and self.options['tuzdyk'] == 'on' and is_free and at % size != size - 1:
                tuzdyks |= {at}
            if pits[at] % 2 == 0 or at in tuzdyks:
                captured, pits[at] = pits[at], 0
        score[self.mover] += captured
        return self.after(pits, score, tuzdyks, at, captured)

    def written(self, move):
        after = self.play(move)
        remark = 'X' if after.tuzdyks != self.tuzdyks else f'({after.store})' if after.captured else ''
        return f'{move}{after.last % self.size + 1}{remark}'


class Oware(Board):
    def sow(self, move):
        """The pits after the sowing, the last of them, and those that it would take."""
        pits, first = list(self.pits), self.mover * self.size + int(move) - 1
        hand, pits[first], at = pits[first], 0, first
        while hand:
            at = (at + 1) % len(pits)
            if at != first:
                pits[at] += 1
                hand -= 1
        taken = []
        while (place := at - len(taken)) // self.size == 1 - self.mover and pits[place] in (2, 3):
            taken.append(place)
        return pits, at, taken

    def opponents_seeds(self, pits):
        return sum(pits[(1 - self.mover) * self.size :][: self.size])

    def is_slam(self, move):
        pits, _, taken = self.sow(move)
        return sum(pits[place] for place in taken) == self.opponents_seeds(pits)

    def legal(self):
        moves = [move for move in self.filled_pits() if self.opponents_seeds(self.sow(move)[0])]
        gentle = [move for move in moves if not self.is_slam(move)]
        return gentle if gentle and self.options['slam'] == 'forbidden' else moves

    def play(self, move):
        pits, at, taken = self.sow(move)
        score = list(self.score)
        for place in [] if self.is_slam(move) and self.options['slam'] == 'void' else taken:
            score[self.mover] += pits[place]
            pits[place] = 0
        return self.after(pits, score, self.tuzdyks, at, score[self.mover] - self.score[self.mover])

    def written(self, move):
        captured = self.play(move).captured
        return chr(ord('Aa'[self.mover]) + int(move) - 1) + (f'+{captured}' if captured else '')


def positions(game):
    line = [start(game['rules'], game.get('position'))]
    for move in game['moves']:
        line.append(line[-1].play(move))
    return line


def written(game):
    return [board.written(move) for board, move in zip(positions(game), game['moves'])]


def final_score(line):
    """None if the game goes on."""
    board = line[-1]
    if board.mover is None:
        return board.score
    if isinstance(board, Oware) and line.count(board) == {'second': 2, 'third': 3}[board.options['repeat']]:
        return board.score_with_rows if board.options['cycle'] == 'owner' else board.score
    return None


def random_game(rng, rules, most_plies=400, **tags):
    line, moves = [start(rules, tags.get('position'))], []
    while not (score := final_score(line)) and len(moves) < most_plies:
        moves.append(rng.choice(line[-1].legal()))
        line.append(line[-1].play(moves[-1]))
    ending = {'result': result_of(score), 'score': list(score)} if score else {'result': '*'}
    return {'rules': rules, 'moves': moves, **ending, **tags}


def random_games(seed, count, rules, **options):
    rng = random.Random(seed)
    return [random_game(rng, rules, **options) for _ in range(count)]


def numbered(words):
    return ' '.join(f'{ply // 2 + 1}. {word}' if ply % 2 == 0 else word for ply, word in enumerate(words))


def pgn(tags, words, marker):
    return ''.join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f'\n{numbered(words)} {marker}\n\n'
