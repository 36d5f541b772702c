"""Toguz Kumalak in PlayOK's notation beside its peers, and the players of the three sowing games."""

import argparse
import csv
import json
import statistics
import subprocess

from measure import BUILD, PITLOG, Bench, Cost
from solving import answer

PLAIN_TOGUZ = BUILD / 'bench/pitlog-plain-toguz'


def slowest_opening(bench: Bench, database: str) -> Cost:
    """Of the positions at 0 to 12 plies of the first games."""
    lines = answer(bench, 'export', database, '--limit', 39, '--to', 'jsonl').splitlines()
    starts = (' '.join(json.loads(line)['moves'][: number % 13]) for number, line in enumerate(lines))
    costs = bench.race(*((PITLOG, 'stats', 'openings', database, '--moves', start) for start in starts))
    return max(costs, key=lambda cost: cost.wall)


def toguz(bench: Bench, options: argparse.Namespace) -> None:
    for program, kind, name in (
        (PLAIN_TOGUZ, 'pgn', 'toguz.txt'),
        (PLAIN_TOGUZ, 'csv', 'toguz.csv'),
        (BUILD / 'bench/pitlog-plain', 'pgn', 'kalah.pgn'),
    ):
        with open(bench.folder / name, 'wb') as log:
            subprocess.run([program, 'write', kind, str(options.games), '1'], stdout=log, check=True)

    checked, plain = bench.race((PITLOG, 'validate', 'toguz.txt'), (PLAIN_TOGUZ, 'check', 'toguz.txt'))
    bench.compare_speed('`validate`', checked, 'the plain checker', plain)
    imported, loaded = bench.race(
        (PITLOG, 'import', 'toguz.db', 'toguz.txt'),
        ('sqlite3', 'toguz.sqlite', '.import --csv toguz.csv games'),
        removing=('toguz.db', 'toguz.sqlite'),
    )
    bench.compare_speed('`import`', imported, '`sqlite3 .import`', loaded)
    bench.once(PITLOG, 'import', 'kalah.db', 'kalah.pgn')
    ours, kalah = (slowest_opening(bench, database) for database in ('toguz.db', 'kalah.db'))
    bench.compare_time('`stats openings`, the slowest of 39 positions at 0 to 12 plies', ours, 'in Kalah', kalah)


def match(bench: Bench, rules: str) -> None:
    players = ('--south', 'perfect', '--north', 'search:6', '--move-time', 0.02)
    test = ('--sprt', '0,100', '--openings', 4, '--seed', 1)
    *table, verdict = answer(bench, 'record', f'{rules}-match.db', '--rules', rules, *players, *test).splitlines()
    _, wins, draws, losses, *_ = next(line for line in table if line.startswith('perfect')).split()
    bench.row(f'`perfect` in `{rules}`, 20 ms a move', f'+{wins} ={draws} -{losses}', '`search:6`', '', verdict)


def foresight(bench: Bench, plies: list[dict[str, str]], ply: int) -> None:
    """How often the winner is named, in the games that went on past `ply` and were won. A value of 0 counts half."""
    rows = [row for row in plies if int(row['ply']) == ply and row['next_move'] and row['result'] in ('1-0', '0-1')]
    words = ('analyze', 'positions', '-', '--rules', 'toguz', '--value-only', '--time', 0.05)
    answers = answer(bench, *words, lines='\n'.join(row['position'] for row in rows)).splitlines()
    assert ply % 2 == 0  # so that the values are South's
    estimates = [json.loads(line)['value'] for line in answers]
    stores = (row['position'].split()[1].split('-') for row in rows)
    differences = [int(south) - int(north) for south, north in stores]

    def share_named(leads: list[int]) -> str:
        named = [
            0.5 if lead == 0 else float((lead > 0) == (row['result'] == '1-0'))
            for lead, row in zip(leads, rows, strict=True)
        ]
        return f'{statistics.mean(named):.1%}'

    work = f'naming the winner at ply {ply} of {len(rows):,} games, 50 ms each'
    bench.row(work, share_named(estimates), 'the difference of the stores', share_named(differences))


def players(bench: Bench, options: argparse.Namespace) -> None:
    for rules in ('toguz', 'bestemshe', 'oware'):
        match(bench, rules)
    if not options.real_games:
        bench.row('naming the winner', 'skipped: pass --real-games')
        return
    answer(bench, 'import', 'real.db', *(path.resolve() for path in options.real_games))
    plies = list(csv.DictReader(answer(bench, 'export', 'real.db', '--to', 'csv', '--plies').splitlines()))
    for ply in (40, 80):
        foresight(bench, plies, ply)
