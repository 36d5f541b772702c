"""Extends a copy of pitlog as CONTRIBUTING.md says to, with a toy game and with an option of Kalah, and uses both."""

import collections
import functools
import random
import subprocess

from support.tool import BUILD, ROOT, SANITIZED, ToolTest, skip_unless

COPY = BUILD / 'tests/toy'
TOOLS = ('record', 'import', 'validate', 'replay', 'stats', 'analyze', 'export', 'rules', 'db')

# All that is changed outside the folder games/toy: a file, a piece of it, and what takes that piece's place.
THE_GAME = (('lib/CMakeLists.txt', 'toguz oware)', 'toguz oware toy)'),)
# With bonus=no, a last seed in the store earns no extra move. Only the plain board is told.
THE_OPTION = (
    (
        'lib/pitlog/games/kalah/catalogue.cpp',
        'no extra moves")}}),',
        'no extra moves")}}), choice_option("bonus", {{"yes", "extra moves"}, {"no", "none"}}),',
    ),
    (
        'lib/pitlog/games/kalah/board.cpp',
        'rules_.has_extra_moves()',
        'rules_.option("bonus") == "yes"',
    ),
)
NO_EXTRA_MOVES = 'kalah:pits=3,seeds=3,capture=none,end=mover,leftover=none,bonus=no'


def extended_sources():
    files = {'CMakeLists.txt': ROOT / 'CMakeLists.txt', '.clang-tidy': ROOT / '.clang-tidy'}
    for folder in ('bench', 'cmake', 'lib', 'po', 'proof', 'python', 'schemas', 'tools', 'train'):
        files.update((str(path.relative_to(ROOT)), path) for path in (ROOT / folder).rglob('*'))
    toy = ROOT / 'tests/toy/toy'
    files.update((f'lib/pitlog/games/toy/{path.relative_to(toy)}', path) for path in toy.rglob('*'))
    sources = {name: path.read_bytes() for name, path in files.items() if path.is_file()}
    for name, old, new in THE_GAME + THE_OPTION:
        assert sources[name].count(old.encode()) == 1, f'{name} has no single {old}'
        sources[name] = sources[name].replace(old.encode(), new.encode())
    return {COPY / 'source' / name: content for name, content in sources.items()}


def setUpModule():
    skip_unless(not SANITIZED, 'the toy game is built once, with no sanitizer')
    # Files that have not changed are left alone, so that a second run builds only what it must.
    sources = extended_sources()
    for path in list((COPY / 'source').rglob('*')):
        if path.is_file() and sources.get(path) != path.read_bytes():
            path.unlink()
    for path, content in sources.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    options = ['-G', 'Ninja', '-DCMAKE_BUILD_TYPE=None', '-DPITLOG_INSTALL=OFF']
    subprocess.run(['cmake', '-S', COPY / 'source', '-B', COPY / 'build', *options], check=True)
    targets = ['pitlog', *(f'pitlog-{tool}' for tool in TOOLS)]
    subprocess.run(['ninja', '-C', COPY / 'build', '--quiet', *targets], check=True)


class Toy:
    """The rules that toy/board.h gives. A ring is South's three pits, then North's."""

    def __init__(self):
        self.ring, self.stores, self.owners, self.side = [2] * 6, [0, 0], {}, 0
        self.seen, self.is_repeated = {self.position()}, False

    def position(self):
        return tuple(self.ring), tuple(self.stores), frozenset(self.owners), self.side

    def legal(self):
        return [] if self.is_repeated else [pit for pit in (1, 2, 3) if self.ring[3 * self.side + pit - 1]]

    def play(self, pit):
        place = 3 * self.side + pit - 1
        hand, self.ring[place] = self.ring[place], 0
        for _ in range(hand):
            place = (place + 1) % 6
            if place in self.owners:
                self.stores[self.owners[place]] += 1
            else:
                self.ring[place] += 1
        if place // 3 != self.side and self.ring[place] == 4:
            self.ring[place] = 0
            self.stores[self.side] += 4
            if self.side not in self.owners.values():
                self.owners[place] = self.side
        self.side = 1 - self.side
        self.is_repeated = self.position() in self.seen
        self.seen.add(self.position())

    def outcome(self):
        ending = {'termination': 'repetition'} if self.is_repeated else {}
        return {**outcome(self.stores[0] + sum(self.ring[:3]), self.stores[1] + sum(self.ring[3:])), **ending}


class KalahWithoutBonus:
    """A ring is South's three pits and its store, then North's."""

    def __init__(self):
        self.ring, self.side = (3, 3, 3, 0) * 2, 0

    def position(self):
        return self.ring, self.side

    def legal(self):
        return legal(self.ring, self.side)

    def play(self, pit):
        self.ring, self.side = sown(self.ring, self.side, pit), 1 - self.side

    def outcome(self):
        return outcome(self.ring[3], self.ring[7])


def legal(ring, side):
    return [pit for pit in (1, 2, 3) if ring[4 * side + pit - 1]]


def sown(ring, side, pit):
    ring, place = list(ring), 4 * side + pit - 1
    hand, ring[place] = ring[place], 0
    while hand:
        place = (place + 1) % 8
        if place != 7 - 4 * side:
            ring[place] += 1
            hand -= 1
    return tuple(ring)


def outcome(south, north):
    return {'result': '1-0' if south > north else '0-1' if south < north else '1/2-1/2', 'score': [south, north]}


def start_of(rules):
    return Toy() if rules == 'toy' else KalahWithoutBonus()


def answer_to(first_move, game):
    """What the game played when it first had the position that this move makes, by any order of moves."""
    target, board = start_of(game['rules']), start_of(game['rules'])
    target.play(first_move)
    for move in game['moves']:
        if board.position() == target.position():
            return move
        board.play(int(move))


def random_games(rules, count):
    rng, games = random.Random(1), []
    for _ in range(count):
        board, moves = start_of(rules), []
        while pits := board.legal():
            moves.append(rng.choice(pits))
            board.play(moves[-1])
        games.append({'rules': rules, 'moves': [str(pit) for pit in moves], **board.outcome()})
    return games


class Extended(ToolTest):
    def pitlog(self, *words, **options):
        return self.command(COPY / 'build/bin/pitlog', *words, **options)

    def check_logs_and_counts(self, rules):
        games = random_games(rules, 5000)  # enough for the index to take them
        self.assertEqual(self.codes(self.write('a.jsonl', games)), [])
        self.assertEqual(self.json('import', 'a.db', 'a.jsonl')['imported'], len(games))
        self.assertEqual(self.games('a.db'), games)
        self.assertEqual(self.sql('a.db', 'SELECT sum(games) FROM index_segment'), [(len(games),)])
        self.pitlog('db', 'check', 'a.db')
        expected = collections.Counter(filter(None, (answer_to(2, game) for game in games)))
        for rows_only in ((), ('--min-plies', 1)):
            table = self.json('stats', 'openings', 'a.db', '--moves', 2, *rows_only)
            self.assertEqual({row['move']: row['games'] for row in table['moves']}, expected)
        wide = [game for game in games if 'termination' not in game and abs(game['score'][0] - game['score'][1]) >= 3]
        self.assertEqual(self.games('a.db', '--min-margin', 3), wide)

    def test_the_toy_is_imported_and_counted(self):
        self.check_logs_and_counts('toy')

    def test_the_toy_is_validated(self):
        game = next(game for game in random_games('toy', 9) if 'termination' not in game)
        faulty = [
            {**game, 'moves': ['1', '1', '4']},
            {**game, 'score': [99, 0]},
            {**game, 'moves': game['moves'] + ['1']},
        ]
        codes = self.codes(self.write('a.jsonl', faulty))
        self.assertEqual(codes, ['illegal-move', 'score-mismatch', 'move-after-end'])

    def test_a_repetition_ends_the_toy(self):
        game = next(game for game in random_games('toy', 5000) if 'termination' in game and game['result'] == '1-0')
        self.assertEqual(
            self.games(self.write('a.jsonl', [{'rules': 'toy', 'moves': game['moves']}]), status=0), [game]
        )
        faulty = [{**game, 'result': '1/2-1/2'}, {**game, 'moves': game['moves'] + ['1']}]
        self.assertEqual(self.codes(self.write('b.jsonl', faulty)), ['result-mismatch', 'move-after-end'])

    def test_the_toy_is_drawn_with_its_marked_pit(self):
        words = ['replay', '--rules', 'toy', '--position', '1,1,1/3,0,1 0-0 s', '--moves', 3]
        self.assertEqual(self.json(*words)['plies'][-1]['position'], '1,1,0/X,0,1 4-0 n')
        self.assertIn('│  1 │  0 │  X │', self.pitlog(*words).out)

    def test_the_toy_is_recorded(self):
        self.pitlog('record', 'a.db', '--rules', 'toy', '--south', 'search:2', '--north', 'random', '--games', 200)
        games = self.games('a.db')
        self.assertEqual(len(games), 200)
        for game in games:
            board = Toy()
            for move in game['moves']:
                self.assertIn(int(move), board.legal())
                board.play(int(move))
            self.assertEqual(board.legal(), [])
            self.assertLessEqual(board.outcome().items(), game.items())

    def test_the_option_is_imported_and_counted(self):
        self.check_logs_and_counts(NO_EXTRA_MOVES)

    def test_the_option_is_solved_with_no_table_of_other_rules(self):
        @functools.cache
        def value(ring, side):
            after = [-value(sown(ring, side, pit), 1 - side) for pit in legal(ring, side)]
            return max(after) if after else ring[3 + 4 * side] - ring[7 - 4 * side]

        answer = self.json('analyze', 'position', '--rules', NO_EXTRA_MOVES, '--position', '2,1,2/2,2,1 0-0 s')
        self.assertEqual((answer['exact'], answer['value']), (True, value((2, 1, 2, 0, 2, 2, 1, 0), 0)))
