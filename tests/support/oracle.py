"""The rules of Kalah and Po Sharam, written plainly and apart from the C++, to give the tests their expected values."""

import dataclasses
import random

PRESETS = {
    'kalah': '',
    'kalah-home': 'capture=any',
    'kalah-empty': 'capture=empty',
    'mankalah': 'pits=7,seeds=7,pie=sowing',
    'sharam': '',
}
DEFAULTS = dict(
    pits='6',
    seeds='4',
    capture='own',
    end='either',
    leftover='owner',
    pie='off',
    sowing='single',
    again='on',
    balls='6',
    jumps='single',
    goal='home',
)
SIDES = ('south', 'north')


def start(rules, text=None):
    preset, _, extra = rules.partition(':')
    options = {**DEFAULTS, **dict(pair.split('=') for pair in f'{PRESETS[preset]},{extra}'.split(',') if pair)}
    return (Sharam if preset == 'sharam' else Kalah).create(options, text)


@dataclasses.dataclass(frozen=True)
class Kalah:
    options: dict = dataclasses.field(compare=False)
    ring: tuple  # South's pits and store, then North's
    mover: int  # None when the game is over
    pie: bool
    captured: int = dataclasses.field(default=0, compare=False)

    @classmethod
    def create(cls, options, text):
        if text is None:
            return cls(
                options, ((int(options['seeds']),) * int(options['pits']) + (0,)) * 2, 0, options['pie'] != 'off'
            )
        rows, stores, side, *pie = text.split()
        cells = [f'{row},{store}'.split(',') for row, store in zip(rows.split('/'), stores.split('-'))]
        return cls(options, tuple(map(int, cells[0] + cells[1])), {'s': 0, 'n': 1, '-': None}[side], bool(pie))

    @property
    def half(self):
        return len(self.ring) // 2

    @property
    def score(self):
        return [self.ring[self.half - 1], self.ring[-1]]

    @property
    def result(self):
        south, north = self.score
        return '*' if self.mover is not None else '1-0' if south > north else '0-1' if south < north else '1/2-1/2'

    @property
    def text(self):
        rows = '/'.join(','.join(map(str, self.ring[at : at + self.half - 1])) for at in (0, self.half))
        side = '-' if self.mover is None else 'sn'[self.mover]
        return f'{rows} {self.score[0]}-{self.score[1]} {side}' + ' pie' * self.pie

    def legal(self):
        if self.mover is None:
            return []
        pits = [str(pit) for pit in range(1, self.half) if self.ring[self.mover * self.half + pit - 1]]
        return pits + ['swap'] * (self.pie and self.mover == 1)

    def play(self, move):
        half, mover, rules = self.half, self.mover, self.options
        if move == 'swap':
            return Kalah(rules, self.ring[half:] + self.ring[:half], 0, False)
        ring, store, captured = list(self.ring), mover * half + half - 1, 0
        at = mover * half + int(move) - 1
        hand, ring[at] = ring[at], 0
        while hand:
            at = (at + 1) % len(ring)
            if at != (store + half) % len(ring):
                ring[at] += 1
                hand -= 1
            if not hand and rules['sowing'] == 'relay' and at != store and ring[at] > 1:
                hand, ring[at] = ring[at], 0
        facing = len(ring) - 2 - at
        if at != store and ring[at] == 1:
            own = at // half == mover
            takes = dict(own=own and ring[facing], any=ring[facing], empty=own, none=False, facing=own and ring[facing])
            if takes[rules['capture']]:
                stays = int(rules['capture'] == 'facing')
                captured, ring[at], ring[facing] = 1 - stays + ring[facing], stays, 0
                ring[store] += captured
        again = at == store and rules['again'] == 'on' and not (self.pie and mover == 0 and rules['pie'] == 'sowing')
        following = mover if again else 1 - mover
        left = [sum(ring[: half - 1]), sum(ring[half:-1])]
        if left[following] and (rules['end'] == 'mover' or left[1 - following]):
            return Kalah(rules, tuple(ring), following, self.pie and mover == 0, captured)
        gains = dict(owner=left, finisher=left[::-1], none=[0, 0])[rules['leftover']]
        empty = (0,) * (half - 1)
        return Kalah(rules, (*empty, ring[half - 1] + gains[0], *empty, ring[-1] + gains[1]), None, False, captured)


@dataclasses.dataclass(frozen=True)
class Sharam:
    options: dict = dataclasses.field(compare=False)
    rows: tuple
    mover: int
    score = None
    captured = 0

    @classmethod
    def create(cls, options, text):
        balls = int(options['balls'])
        rows, side = (text or f'{"S" * balls}{"." * balls}/{"." * balls}{"N" * balls} s').split()
        return cls(options, tuple(rows.split('/')), {'s': 0, 'n': 1, '-': None}[side])

    @property
    def result(self):
        balls = len(self.rows[0]) // 2
        for ball, far, row, result in (('S', slice(balls, None), 1, '1-0'), ('N', slice(balls), 0, '0-1')):
            home = self.rows[row][far]
            arrived = (self.rows[0][far] + self.rows[1][far]).count(ball) == balls
            if arrived and dict(home=home == ball * balls, filled='.' not in home, half=True)[self.options['goal']]:
                return result
        return '*'

    @property
    def text(self):
        return '/'.join(self.rows) + ' ' + ('-' if self.mover is None else 'sn'[self.mover])

    def legal(self):
        if self.mover is None:
            return []
        cells = {(x, y): ball for y, row in enumerate(self.rows) for x, ball in enumerate(row)}
        moves = []
        for (x, y), ball in cells.items():
            ends = [end for end in ((x - 1, y), (x + 1, y), (x, 1 - y)) if cells.get(end) == '.']
            for way in (-1, 1):
                for hop in range(1, 6 if self.options['jumps'] == 'chain' else 2):
                    if cells.get((x + way * (2 * hop - 1), y)) == '.' or cells.get((x + way * 2 * hop, y)) != '.':
                        break
                    ends.append((x + way * 2 * hop, y))
            if ball == 'SN'[self.mover]:
                moves += [f'{chr(97 + x)}{y + 1}-{chr(97 + to_x)}{to_y + 1}' for to_x, to_y in ends]
        return sorted(moves) or ['pass']

    def play(self, move):
        rows = [list(row) for row in self.rows]
        if move != 'pass':
            for cell, content in zip(move.split('-'), ('.', 'SN'[self.mover])):
                rows[int(cell[1]) - 1][ord(cell[0]) - 97] = content
        after = Sharam(self.options, tuple(map(''.join, rows)), 1 - self.mover)
        return after if after.result == '*' else dataclasses.replace(after, mover=None)


def positions(game):
    """The start of a JSON record, and the position after each ply."""
    line = [start(game['rules'], game.get('position'))]
    for move in game['moves']:
        line.append(line[-1].play(str(move)))
    return line


def random_game(rng, rules='kalah', most_plies=400, **tags):
    position, moves = start(rules, tags.get('position')), []
    while position.mover is not None and len(moves) < most_plies:
        moves.append(rng.choice(position.legal()))
        position = position.play(moves[-1])
    game = {'rules': rules, 'moves': moves, 'result': position.result, **tags}
    return {**game, 'score': position.score} if position.mover is None and position.score else game


def random_games(seed, count, rules='kalah', **options):
    rng = random.Random(seed)
    return [random_game(rng, rules, **options) for _ in range(count)]
