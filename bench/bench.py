"""Measures each piece of work beside its peer, in one run and on the same games, and prints a Markdown table."""

import argparse
import os
import pathlib
import shlex
import shutil
import subprocess
import tempfile

from measure import Bench, Cost

BUILD = pathlib.Path(__file__).resolve().parents[1] / 'build'
PITLOG = BUILD / 'bin/pitlog'
PLAIN = BUILD / 'bench/pitlog-plain'


def generate(bench: Bench, kind: str, games: int) -> str:
    name = f'{games}.{kind}'
    if not (bench.folder / name).exists():
        with open(bench.folder / name, 'wb') as log:
            subprocess.run([PLAIN, 'write', kind, str(games), str(games)], stdout=log, check=True)
    return name


def load(bench: Bench, games: int, once: bool) -> tuple[Cost, Cost]:
    ours = bench.run(
        PITLOG, 'import', f'{games}.db', generate(bench, 'pgn', games), before=bench.removing(f'{games}.db'), once=once
    )
    return ours, bench.run(
        'sqlite3',
        f'{games}.sqlite',
        f'.import --csv {generate(bench, "csv", games)} games',
        before=bench.removing(f'{games}.sqlite'),
        once=once,
    )


def logs(bench: Bench, options: argparse.Namespace) -> None:
    games, many = options.games, options.games * 10
    pgn = generate(bench, 'pgn', games)
    plain, checked = bench.run(PLAIN, 'check', pgn), bench.run(PITLOG, 'validate', pgn)
    bench.faster('`validate`, PGN', checked, 'the plain checker', plain, 15)
    bench.faster(
        'the same on one thread', bench.run(PITLOG, 'validate', pgn, '--threads', 1), 'the plain checker', plain, 8
    )
    for kind in ('jsonl', 'csv'):
        bench.within(
            f'`validate`, {kind.upper()}',
            bench.run(PITLOG, 'validate', generate(bench, kind, games)),
            'PGN',
            checked,
            1.5,
        )
    imported, loaded = load(bench, games, False)
    bench.faster('`import`', imported, '`sqlite3 .import`', loaded, 1)
    ours, theirs = ((bench.folder / f'{games}.{kind}').stat().st_size / 1e6 for kind in ('db', 'sqlite'))
    bench.row(
        'the database',
        f'{ours:.1f} MB',
        'that file',
        f'{theirs:.1f} MB',
        f'{ours / theirs:.3g}× the size',
        '1×',
        ours <= theirs,
    )

    for work, small, large in (
        ('validate', checked, bench.run(PITLOG, 'validate', generate(bench, 'pgn', many))),
        ('import', imported, load(bench, many, True)[0]),
    ):
        bench.within(f'`{work}`, ten times the games', large, 'the smaller log', small, 11, most_megabytes=512)
    questions(bench, many, options.duckdb)
    bench.run(PITLOG, 'import', 'small.db', generate(bench, 'pgn', 10_000), once=True)
    more = generate(bench, 'pgn', 1000)
    large, small = (bench.run(PITLOG, 'import', name, more, '--add') for name in (f'{many}.db', 'small.db'))
    bench.within('adding 1,000 games to that', large, 'adding them to 10,000', small, 3)


def questions(bench: Bench, games: int, duckdb: str | None) -> None:
    def ask(*words: object) -> Cost:
        return bench.run(PITLOG, 'stats', words[0], f'{games}.db', *words[1:])

    def prefix(moves: list[str], more: str = '') -> str:
        return (
            f"select substr(moves, {2 * len(moves) + 1}, 1), count(*), sum(case when result = '1-0' then 1 else 0 end) "
            f"from games where moves like '{''.join(move + ' ' for move in moves)}%' {more} group by 1"
        )

    def sqlite(query: str) -> Cost:
        return bench.run('sqlite3', f'{games}.sqlite', query, once=True)

    with open(bench.folder / f'{games}.csv') as table:
        lines = [row.split(',')[-1].split() for row, _ in zip(table, range(40))][1:]
    long = next(line for line in lines if len(line) > 44)
    scans = [prefix(long[:plies]) for plies in (2, 12)]
    peers = [('`sqlite3`', sqlite(scan)) for scan in scans]
    if duckdb:
        bench.run(
            duckdb, 'games.duck', f"create table games as from read_csv('{games}.csv', all_varchar = true)", once=True
        )
        peers += [('DuckDB', bench.run(duckdb, 'games.duck', scan)) for scan in scans]
    peer, scanned = min(peers, key=lambda each: each[1].wall)
    slowest = max(
        (ask('openings', '--moves', ' '.join(line[: number % 13])) for number, line in enumerate(lines)),
        key=lambda cost: cost.wall,
    )
    bench.faster(
        '`stats openings`, the slowest of 39 positions at 0 to 12 plies',
        slowest,
        f'a prefix scan in {peer}',
        scanned,
        20,
    )
    bench.faster(
        '`stats openings`, 40 plies deep',
        ask('openings', '--moves', ' '.join(long[:40])),
        '`sqlite3`',
        sqlite(prefix(long[:40])),
        1,
    )
    bench.faster(
        '`stats openings --south`',
        ask('openings', '--south', 'gen-007'),
        '`sqlite3`',
        sqlite(prefix([], "and south = 'gen-007'")),
        1,
    )
    bench.faster(
        '`stats summary`',
        bench.run(PITLOG, 'stats', 'summary', f'{games}.db', once=True),
        '`sqlite3`, by result and length',
        sqlite('select result, length(moves), count(*) from games group by 1, 2'),
        1,
    )
    bench.faster(
        '`stats ratings`',
        ask('ratings'),
        '`sqlite3`, by players and result',
        sqlite('select south, north, result, count(*) from games group by 1, 2, 3'),
        1,
    )


def boards(bench: Bench, options: argparse.Namespace) -> None:
    def validate(rules: str, player: str) -> tuple[Cost, int]:
        name = rules.partition(':')[0]
        match = ('--rules', rules, '--south', player, '--north', player, '--seed', 1, '--games', options.games // 4)
        bench.run(PITLOG, 'record', f'{name}.db', *match, once=True)
        bench.run(PITLOG, 'export', f'{name}.db', '-o', f'{name}.pgn', once=True)
        return bench.run(PITLOG, 'validate', f'{name}.pgn'), (bench.folder / f'{name}.pgn').stat().st_size

    usual, usual_size = validate('kalah', 'random')
    for rules, player in (('mankalah', 'random'), ('sharam:goal=half', 'greedy')):
        cost, size = validate(rules, player)
        ratio = cost.wall / size / (usual.wall / usual_size)
        bench.row(f'`validate`, `{rules}`', cost, '`kalah`', usual, f'{ratio:.3g}× the time a byte', '', None)


def record(bench: Bench, _: argparse.Namespace) -> None:
    played = bench.run(
        PITLOG,
        'record',
        'played.db',
        '--rules',
        'kalah',
        '--south',
        'random',
        '--north',
        'random',
        '--games',
        100_000,
        before=bench.removing('played.db'),
    )
    bench.run(PITLOG, 'export', 'played.db', '-o', 'played.pgn', once=True)
    bench.within(
        '`record`, 100,000 random games',
        played,
        'importing them',
        bench.run(PITLOG, 'import', 'again.db', 'played.pgn', before=bench.removing('again.db')),
        2,
    )


def solve(bench: Bench, options: argparse.Namespace) -> None:
    def cold(rules: str) -> Cost:
        shutil.rmtree(bench.folder / 'cache', ignore_errors=True)
        return bench.run(PITLOG, 'analyze', 'position', '--rules', rules, '--value-only', '--time', 3600, once=True)

    empty = cold('kalah-empty')
    if options.solver:
        bench.faster(
            'Kalah(6,4), `kalah-empty`',
            empty,
            'the other solver',
            bench.run(*shlex.split(options.solver), once=True),
            5,
        )
    race = cold('sharam')
    bench.row('solving `sharam`', race, '', '', '', '93 CPU s, 2 GB', race.cpu <= 93 and race.megabytes <= 2048)
    for rules in ('kalah-home', 'kalah'):
        bench.within(f'Kalah(6,4), `{rules}`', cold(rules), '`kalah-empty`', empty, 3)
    bench.run(PITLOG, 'import', 'graded.db', generate(bench, 'pgn', 1), once=True)
    graded = bench.run(PITLOG, 'analyze', 'games', 'graded.db', '--time', 1, once=True)
    bench.row('grading one game, at most a second a position', graded, '', '', '', 'about 1 s', graded.wall < 2)


def main() -> None:
    parts = {'logs': logs, 'boards': boards, 'record': record, 'solve': solve}
    parser = argparse.ArgumentParser(prog='bench/run', description=__doc__)
    parser.add_argument('--only', action='append', choices=list(parts), help='measure just this part')
    parser.add_argument(
        '--games', type=int, default=1_000_000, help='in the smaller log; the larger has ten times as many'
    )
    parser.add_argument('--repeats', type=int, default=3)
    parser.add_argument('--duckdb', default=shutil.which('duckdb'), help="DuckDB's command, if it is not on PATH")
    parser.add_argument('--solver', help='a command that builds its tables and solves the start of kalah-empty')
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ['PITLOG_CACHE'] = f'{folder}/cache'
        bench = Bench(pathlib.Path(folder), options.repeats)
        for name in options.only or parts:
            parts[name](bench, options)


if __name__ == '__main__':
    main()
