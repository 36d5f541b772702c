"""Measures each piece of work beside its peer, in one run and on the same games, and prints a Markdown table."""

import argparse
import functools
import itertools
import json
import os
import pathlib
import random
import shutil
import subprocess
import tempfile
from collections.abc import Callable

from measure import BUILD, PITLOG, Bench, Cost
from package import python
from rating import ratings
from serving import serve
from solving import coaching, solve
from sowing import players, toguz

PLAIN = BUILD / 'bench/pitlog-plain'


def generate(bench: Bench, kind: str, games: int) -> str:
    name = f'{games}.{kind}'
    if not (bench.folder / name).exists():
        with open(bench.folder / name, 'wb') as log:
            subprocess.run([PLAIN, 'write', kind, str(games), str(games)], stdout=log, check=True)
    return name


def loads(bench: Bench, games: int) -> list[tuple[object, ...]]:
    return [
        (PITLOG, 'import', f'{games}.db', generate(bench, 'pgn', games)),
        ('sqlite3', f'{games}.sqlite', f'.import --csv {generate(bench, "csv", games)} games'),
    ]


def logs(bench: Bench, options: argparse.Namespace) -> None:
    games, many = options.games, options.games * 10
    pgn = generate(bench, 'pgn', games)
    plain, checked, alone, jsonl, csv, checked_many = bench.race(
        (PLAIN, 'check', pgn),
        (PITLOG, 'validate', pgn),
        (PITLOG, 'validate', pgn, '--threads', 1),
        (PITLOG, 'validate', generate(bench, 'jsonl', games)),
        (PITLOG, 'validate', generate(bench, 'csv', games)),
        (PITLOG, 'validate', generate(bench, 'pgn', many)),
    )
    bench.compare_speed('`validate`, PGN', checked, 'the plain checker', plain)
    bench.compare_speed('the same on one thread', alone, 'the plain checker', plain)
    bench.compare_time('`validate`, JSONL', jsonl, 'PGN', checked)
    bench.compare_time('`validate`, CSV', csv, 'PGN', checked)
    bench.compare_time('`validate`, ten times the games', checked_many, 'the smaller log', checked)

    import_many, load_many = loads(bench, many)
    bench.once(*load_many)
    imported, loaded, imported_many = bench.race(
        *loads(bench, games), import_many, removing=(f'{games}.db', f'{games}.sqlite', f'{many}.db')
    )
    bench.compare_speed('`import`', imported, '`sqlite3 .import`', loaded)
    ours, theirs = ((bench.folder / f'{games}.{kind}').stat().st_size / 1e6 for kind in ('db', 'sqlite'))
    bench.row('its database', f'{ours:.1f} MB', 'that file', f'{theirs:.1f} MB', f'{ours / theirs:.3g}× the size')
    bench.compare_time('`import`, ten times the games', imported_many, 'the smaller log', imported)
    kinds = ('pgn', 'jsonl')
    for kind, cost in zip(kinds, bench.race(*((PITLOG, 'export', f'{games}.db', '--to', kind) for kind in kinds))):
        bench.compare_time(f'`export --to {kind}`', cost, '`import`', imported)
    if options.parquet:
        parquet(bench, games, options.duckdb)

    questions(bench, many, options.duckdb)
    filtered_and_tallied(bench, games, peers_of(bench, games, options.duckdb), ', on a million')
    bench.once(PITLOG, 'import', 'small.db', generate(bench, 'pgn', 10_000))
    more = generate(bench, 'pgn', 1000)
    large, small = bench.race(*((PITLOG, 'import', name, more, '--add') for name in (f'{many}.db', 'small.db')))
    bench.compare_time('adding 1,000 games to the ten million', large, 'adding them to 10,000', small)
    serve(bench, f'{many}.db', long_line(first_lines(bench, many)), pgn)


def parquet(bench: Bench, games: int, duckdb: str) -> None:
    """DuckDB starts from the finished table, in its own storage."""
    ours = bench.once(PITLOG, 'export', f'{games}.db', '--plies', '-o', 'plies.parquet')
    bench.once(duckdb, 'plies.duck', "create table plies as from 'plies.parquet'")
    theirs = bench.once(duckdb, 'plies.duck', "copy plies to 'again.parquet' (compression zstd, compression_level 1)")
    bench.compare_speed('`export --plies` as Parquet', ours, 'DuckDB, writing that table', theirs)


def comments(bench: Bench, options: argparse.Namespace) -> None:
    """A comment on every ply, as `record` stores those of a bot."""
    rng = random.Random(1)
    with open(bench.folder / generate(bench, 'jsonl', options.games // 4)) as bare:
        with open(bench.folder / 'commented.jsonl', 'w') as log:
            for game in map(json.loads, bare):
                said = (f'[%eval {rng.randint(-9, 9)}] [%emt {rng.random():.3f}]' for _ in game['moves'])
                print(json.dumps({**game, 'comments': dict(enumerate(said, 1))}, separators=(',', ':')), file=log)
    for kind in ('jsonl', 'pgn', 'csv'):
        files = (f'commented.{kind}', generate(bench, kind, options.games))
        if kind != 'jsonl':
            bench.once(PITLOG, 'export', 'commented.jsonl', '-o', files[0])
        costs = bench.race(*((PITLOG, 'validate', file) for file in files))
        ours, theirs = (cost.wall / (bench.folder / file).stat().st_size for cost, file in zip(costs, files))
        work = f'`validate`, {kind.upper()} with a comment on every ply'
        bench.row(work, costs[0], 'bare moves', costs[1], f'{ours / theirs:.3g}× the time a byte')


def first_lines(bench: Bench, games: int) -> list[list[str]]:
    with open(bench.folder / f'{games}.csv') as table:
        return [row.split(',')[-1].split() for row, _ in zip(table, range(40))][1:]


def long_line(lines: list[list[str]]) -> list[str]:
    return next(line for line in lines if len(line) > 44)


def question(games: int, *words: object) -> tuple[object, ...]:
    return PITLOG, 'stats', words[0], f'{games}.db', *words[1:]


def prefix(moves: list[str], more: str = '') -> str:
    return (
        f"select substr(moves, {2 * len(moves) + 1}, 1), count(*), sum(case when result = '1-0' then 1 else 0 end) "
        f"from games where moves like '{''.join(move + ' ' for move in moves)}%' {more} group by 1"
    )


def peers_of(bench: Bench, games: int, duckdb: str | None) -> dict[str, tuple[str, str]]:
    engines = {'`sqlite3`': ('sqlite3', f'{games}.sqlite')}
    if duckdb:
        engines['DuckDB'] = duckdb, f'{games}.duck'
        bench.once(*engines['DuckDB'], f"create table games as from read_csv('{games}.csv', all_varchar = true)")
    return engines


def filtered_and_tallied(bench: Bench, games: int, engines: dict[str, tuple[str, str]], remark: str = '') -> None:
    long = long_line(first_lines(bench, games))
    peer = list(engines)[-1]
    by_pair = 'select south, north, result, count(*) from games group by 1, 2, 3'
    for words, nearest, query in (
        (('openings', '--south', 'gen-007'), 'a prefix scan', prefix([], "and south = 'gen-007'")),
        (('openings', '--since', '2026-07'), 'a prefix scan', prefix([], "and date >= '2026-07'")),
        (
            ('openings', '--player', 'gen-007', '--moves', ' '.join(long[:6])),
            'a prefix scan',
            prefix(long[:6], "and 'gen-007' in (south, north)"),
        ),
        (('summary',), 'by result and length', 'select result, length(moves), count(*) from games group by 1, 2'),
        (('players',), 'by players and result', by_pair),
        (('ratings',), 'by players and result', by_pair),
        (('standings',), 'by players and result', by_pair),
    ):
        answered, queried = bench.race(question(games, *words), (*engines[peer], query))
        bench.compare_speed(f'`stats {" ".join(words)}`{remark}', answered, f'{peer}, {nearest}', queried)


def questions(bench: Bench, games: int, duckdb: str | None) -> None:
    ask = functools.partial(question, games)
    lines = first_lines(bench, games)
    long = long_line(lines)
    engines = peers_of(bench, games, duckdb)
    scans = [(name, (*engine, prefix(long[:plies]))) for name, engine in engines.items() for plies in (2, 12)]
    costs = bench.race(
        *(scan for _, scan in scans),
        *(ask('openings', '--moves', ' '.join(line[: number % 13])) for number, line in enumerate(lines)),
    )
    (peer, _), scanned = min(zip(scans, costs), key=lambda each: each[1].wall)
    slowest = max(costs[len(scans) :], key=lambda cost: cost.wall)
    bench.compare_speed(
        '`stats openings`, the slowest of 39 positions at 0 to 12 plies',
        slowest,
        f'a prefix scan in {peer}',
        scanned,
    )

    for work, ours, query in (
        ('`stats openings`, 40 plies deep', ask('openings', '--moves', ' '.join(long[:40])), prefix(long[:40])),
        ('`stats openings`, 3 plies from the end', ask('openings', '--moves', ' '.join(long[:-3])), prefix(long[:-3])),
        ('`stats openings`, a last position', ask('openings', '--moves', ' '.join(long)), prefix(long[:-1])),
    ):
        answered, queried = bench.race(ours, (*engines['`sqlite3`'], query))
        bench.compare_speed(work, answered, '`sqlite3`', queried)

    filtered_and_tallied(bench, games, engines)

    searches = (('--min-capture', '20'), ('--shape', '*,*,*,*,*,18+/*,*,*,*,*,*'))
    checked, *costs = bench.race((PITLOG, 'validate', f'{games}.pgn'), *(ask('games', *words) for words in searches))
    for words, cost in zip(searches, costs):
        bench.compare_speed(f'`stats games {words[0]}`', cost, '`validate`', checked)


def changes(bench: Bench, options: argparse.Namespace) -> None:
    seeds = itertools.count(1)

    def write_logs(names: list[str], games: int) -> list[str]:
        for name in names:
            with open(bench.folder / name, 'wb') as log:
                subprocess.run([PLAIN, 'write', 'pgn', str(games), str(next(seeds))], stdout=log, check=True)
        return names

    def quickest(database: str, names: Callable[[int], list[str]], *flags: str) -> Cost:
        costs = [
            bench.once(PITLOG, 'import', database, *write_logs(names(turn), 20), *flags)
            for turn in range(bench.repeats)
        ]
        return min(costs, key=lambda cost: cost.wall)

    def measure(games: int) -> tuple[Cost, Cost, Cost]:
        database = f'changes-{games}.db'
        old_logs = write_logs([f'{games}-old-{number}.pgn' for number in range(games // 200)], 200)
        bench.once(PITLOG, 'import', database, *old_logs)

        def new_logs(turn: int) -> list[str]:
            return [f'{games}-new-{turn}-{number}.pgn' for number in range(3)]

        added = quickest(database, new_logs)
        replaced = quickest(database, new_logs, '--replace')
        return added, replaced, bench.once(PITLOG, 'import', database, *write_logs(old_logs[:3], 20), '--replace')

    works = ('adding three logs of 20 games', 'replacing those', 'replacing three of the first logs')
    for work, large, small in zip(works, measure(options.games), measure(1000)):
        bench.compare_time(work, large, 'among 1,000 games', small)

    log = generate(bench, 'pgn', options.games)
    first = bench.once(PITLOG, 'import', 'twice.db', log)
    bench.compare_time('importing a log again', bench.once(PITLOG, 'import', 'twice.db', log), 'the first time', first)


def sources(bench: Bench, _: argparse.Namespace) -> None:
    """Costs that must grow no faster than the number of logs, or of edited games."""
    header, *rows = (bench.folder / generate(bench, 'csv', 100_000)).read_text().splitlines(keepends=True)

    def write_folder(name: str, logs: list[list[str]]) -> str:
        (bench.folder / name).mkdir()
        for number, log in enumerate(logs):
            (bench.folder / name / f'{number:04}.csv').write_text(header + ''.join(log))
        return name

    def importing(database: str, log: str, *flags: str, after: str | None = None) -> Cost:
        costs = []
        for _ in range(bench.repeats):
            (bench.folder / database).unlink(missing_ok=True)
            if after:
                bench.once(PITLOG, 'import', database, after, '--rules', 'kalah')
            costs.append(bench.once(PITLOG, 'import', database, log, '--rules', 'kalah', *flags))
        return min(costs, key=lambda cost: cost.wall)

    pieces = write_folder('pieces', [rows[start : start + 20] for start in range(0, 60_000, 20)])
    joined = write_folder('joined', [rows[:60_000]])
    after_joined, alone = importing('pieces.db', pieces, after=joined), importing('pieces.db', pieces)
    bench.compare_time('3,000 small logs after their concatenation', after_joined, 'into an empty database', alone)

    rng = random.Random(1)
    of_bots = ['kalah,2026-03-14,bot-a,bot-b,' + row.split(',', 4)[-1] for row in rows[:400]]
    runs = [rng.choices(of_bots, k=20) for _ in range(3000)]
    many, few = (importing('runs.db', write_folder(f'runs-{count}', runs[:count])) for count in (3000, 300))
    bench.compare_time('3,000 runs of bots that know 400 games', many, '300 of them', few)

    original = write_folder('original', [rows])
    edited = write_folder('edited', [[row.replace('gen-', 'bot-', 1) for row in rows]])
    updated, first = importing('edited.db', edited, '--update', after=original), importing('edited.db', original)
    bench.compare_time('`--update` of 100,000 edited games', updated, 'their first import', first)


def boards(bench: Bench, options: argparse.Namespace) -> None:
    who_plays = {'kalah': 'random', 'mankalah': 'random', 'sharam:goal=half': 'greedy'}
    for number, (rules, player) in enumerate(who_plays.items()):
        match = ('--rules', rules, '--south', player, '--north', player, '--seed', 1, '--games', options.games // 4)
        bench.once(PITLOG, 'record', f'board{number}.db', *match)
        bench.once(PITLOG, 'export', f'board{number}.db', '-o', f'board{number}.pgn')
    files = [bench.folder / f'board{number}.pgn' for number in range(len(who_plays))]
    costs = bench.race(*((PITLOG, 'validate', file) for file in files))
    rates = [cost.wall / file.stat().st_size for cost, file in zip(costs, files)]
    for rules, cost, rate in list(zip(who_plays, costs, rates))[1:]:
        bench.row(f'`validate`, `{rules}`', cost, '`kalah`', costs[0], f'{rate / rates[0]:.3g}× the time a byte')


def record(bench: Bench, _: argparse.Namespace) -> None:
    play = (PITLOG, 'record', 'played.db', *'--rules kalah --south random --north random --games 100000'.split())
    bench.once(*play)
    bench.once(PITLOG, 'export', 'played.db', '-o', 'played.pgn')
    played, imported = bench.race(
        play, (PITLOG, 'import', 'again.db', 'played.pgn'), removing=('played.db', 'again.db')
    )
    bench.compare_time('`record`, 100,000 random games', played, 'importing them', imported)


def main() -> None:
    all_parts = (logs, comments, ratings, changes, sources, boards, record, toguz, players, solve, coaching, python)
    parts = {part.__name__: part for part in all_parts}
    parser = argparse.ArgumentParser(prog='bench/run', description=__doc__)
    parser.add_argument('--only', action='append', choices=list(parts), help='measure just this part')
    parser.add_argument(
        '--games', type=int, default=1_000_000, help='in the smaller log; the larger has ten times as many'
    )
    parser.add_argument('--repeats', type=int, default=7)
    parser.add_argument('--duckdb', default=shutil.which('duckdb'), help="DuckDB's command, if it is not on PATH")
    parser.add_argument('--parquet', action='store_true', help='measure it too, in a build that has it, beside DuckDB')
    parser.add_argument('--solver', help='a command that builds its tables and solves the start of kalah-empty')
    parser.add_argument('--kalah-solver', help='the same for kalah')
    parser.add_argument('--ordo', help="Ordo's command")
    parser.add_argument('--real-games', nargs='+', type=pathlib.Path, help="people's games of Toguz Kumalak")
    options = parser.parse_args()
    if options.parquet and not options.duckdb:
        parser.error('--parquet needs DuckDB')
    with tempfile.TemporaryDirectory() as folder:
        os.environ['PITLOG_CACHE'] = f'{folder}/cache'
        bench = Bench(pathlib.Path(folder), options.repeats)
        for name in options.only or parts:
            parts[name](bench, options)
            # The generated logs serve all the parts, but each must begin its own databases.
            for database in bench.folder.glob('*.db*'):
                database.unlink()


if __name__ == '__main__':
    main()
