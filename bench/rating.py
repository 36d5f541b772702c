"""Ratings of very many players, beside Ordo."""

import argparse
import random
import shlex

from measure import PITLOG, Bench


def write_results(bench: Bench, name: str, players: int, games: int, reach: int) -> None:
    """Generated players, whose strengths spread over 1,000 points. Each meets those within `reach` places."""
    rng = random.Random(1)
    with open(bench.folder / f'{name}.csv', 'w') as table:
        table.write('rules,south,north,result\n')
        for _ in range(games):
            south = north = rng.randrange(players)
            while north == south:
                north = rng.randrange(max(south - reach, 0), min(south + reach + 1, players))
            expected = 1 / (1 + 10 ** (2.5 * (north - south) / players))
            table.write(f'kalah,gen-{south},gen-{north},{"1-0" if rng.random() < expected else "0-1"}\n')
    bench.once(PITLOG, 'import', f'{name}.db', f'{name}.csv')


def ratings(bench: Bench, options: argparse.Namespace) -> None:
    many = options.games // 10
    for name, players, reach, who in (
        ('few', 4000, 4000, 'anyone'),
        ('many', many, many, 'anyone'),
        ('ladder', many, many // 20, 'only the nearest tenth'),
    ):
        write_results(bench, name, players, 100 * players, reach)
        work = f'`stats ratings`, {players:,} players who meet {who} in {100 * players:,} games'
        rate = (PITLOG, 'stats', 'ratings', f'{name}.db', '--intervals', 0)
        [ours] = bench.race(rate)
        if options.ordo and name == 'few':
            bench.once(PITLOG, 'export', f'{name}.db', '--white-black', '-o', f'{name}.pgn')
            bench.compare_speed(
                work, ours, 'Ordo', bench.once(*shlex.split(options.ordo), '-q', '-W', '-p', f'{name}.pgn')
            )
        else:
            bench.row(work, ours)
        if name == 'many':
            own = bench.once(PITLOG, 'stats', 'players', f'{name}.db', '--player', 'gen-7', '--format', 'json')
            bench.compare_time('`stats players` for one of them', own, 'those ratings', ours)
        if name == 'few':
            bench.compare_time('the same with every interval', bench.once(*rate[:-2]), 'with none', ours)
