"""The solver's rows: starts beside other solvers, grading, and the error of estimates."""

import argparse
import csv
import dataclasses
import json
import pathlib
import shlex
import shutil
import statistics
import subprocess

from measure import PITLOG, Bench, Cost

PROVED = pathlib.Path(__file__).with_name('six-seeds.csv')


def forget_proofs(bench: Bench) -> None:
    """Leaves the endgame tables."""
    for book in (bench.folder / 'cache').glob('*.proofs'):
        book.unlink()


def solve_from_nothing(bench: Bench, rules: str) -> Cost:
    shutil.rmtree(bench.folder / 'cache', ignore_errors=True)
    return bench.once(PITLOG, 'analyze', 'position', '--rules', rules, '--value-only', '--time', 3600)


def starts(bench: Bench, options: argparse.Namespace) -> None:
    for rules, peer in (('kalah', options.kalah_solver), ('kalah-empty', options.solver), ('kalah-home', None)):
        work = f'Kalah(6,4), `{rules}`'
        ours = solve_from_nothing(bench, rules)
        if peer:
            bench.compare_speed(work, ours, 'the other solver', bench.once(*shlex.split(peer)))
        else:
            bench.row(work, ours)
    bench.row('solving `sharam`', solve_from_nothing(bench, 'sharam'))


def answer(bench: Bench, *words: object, lines: str = '') -> str:
    command = [str(word) for word in (PITLOG, *words)]
    return subprocess.run(command, cwd=bench.folder, input=lines, capture_output=True, text=True, check=True).stdout


def grading(bench: Bench, rules: str, games: int) -> None:
    database = f'{rules.replace(":", "-")}.db'
    players = ('--south', 'random', '--north', 'random')
    bench.once(PITLOG, 'record', database, '--rules', rules, *players, '--games', games, '--seed', 1)
    # Asking about the start builds the tables.
    start = json.loads(answer(bench, 'analyze', 'position', '--rules', rules, '--time', 0.01, '--format', 'json'))
    answer(bench, 'analyze', 'positions', '-', '--rules', rules, '--time', 0.01, lines=start['position'])
    forget_proofs(bench)
    whole = bench.once(PITLOG, 'analyze', 'games', database)
    query = ['sqlite3', database, 'SELECT avg(proved) FROM grades']
    proved = float(subprocess.run(query, cwd=bench.folder, capture_output=True, check=True).stdout)
    each = Cost(whole.wall / games, whole.cpu / games, whole.megabytes)
    bench.row(f'grading a game of `{rules}`, the mean of {games}: {proved:.0%} of plies proved', each)


def estimates(bench: Bench) -> None:
    with open(PROVED, newline='', encoding='utf-8') as table:
        proved = {row['position']: int(row['value']) for row in csv.DictReader(table)}
    forget_proofs(bench)
    words = ('analyze', 'positions', '-', '--rules', 'kalah-home:seeds=6', '--value-only', '--threads', 1)
    answers = answer(bench, *words, '--time', 0.2, lines='\n'.join(proved)).splitlines()
    errors = [abs(json.loads(line)['value'] - value) for line, value in zip(answers, proved.values(), strict=True)]
    outcome = f'off by {statistics.mean(errors):.2f} seeds on average, and by {max(errors)} at most'
    bench.row(f'estimating {len(errors)} positions, 0.2 s each on one thread', outcome)


def coaching(bench: Bench, _: argparse.Namespace) -> None:
    """A club's season from an empty cache, and then each question of a coach."""
    shutil.rmtree(bench.folder / 'cache', ignore_errors=True)
    players = [word for each in ('a=greedy', 'b=search:1', 'c=search:3', 'd=random') for word in ('--player', each)]
    bench.once(PITLOG, 'record', 'season.db', *players, '--games', 25, '--openings', 2, '--seed', 1)
    graded = bench.once(PITLOG, 'analyze', 'games', 'season.db')
    questions = [
        ('stats', 'mistakes', 'season.db'),
        ('stats', 'matches', 'season.db'),
        ('stats', 'report', 'season.db', '-o', 'season.html'),
        ('analyze', 'puzzles', 'season.db', '--sample', '20', '--format', 'page'),
        ('analyze', 'bot', 'search:3'),
        ('export', 'season.db', '--by-position', '--split', '0-80', '--to', 'csv'),
        *(('stats', 'mistakes', 'season.db', '--player', name) for name in 'abcd'),
        *(('analyze', 'opponent', 'season.db', '--player', name) for name in 'abcd'),
    ]
    costs = [bench.once(PITLOG, *words) for words in questions]
    walls, cpus, memories = zip(*map(dataclasses.astuple, costs))
    asked = Cost(sum(walls), sum(cpus), max(memories))
    bench.compare_time(f"{len(questions)} questions of a coach", asked, 'grading the 150 games, with tables', graded)


def solve(bench: Bench, options: argparse.Namespace) -> None:
    starts(bench, options)
    grading(bench, 'kalah', 20)
    grading(bench, 'mankalah', 4)
    grading(bench, 'kalah-home:seeds=6', 4)
    estimates(bench)
