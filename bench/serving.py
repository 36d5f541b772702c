"""Measures `pitlog serve` on loopback, as its page uses it."""

import concurrent.futures
import http.client
import os
import subprocess
import time
import urllib.parse

from measure import PITLOG, Bench

CLIENTS = 8
# What the page asks for, besides a position.
OPTIONS = {'openings': {'all-moves': 'true', 'with-imposed': 'true'}, 'games': {'reverse': 'true', 'limit': '10'}}


class Server:
    def __init__(self, bench: Bench, database: str) -> None:
        command = [str(PITLOG), 'serve', database, '--port', '0', '--no-open']
        env = {**os.environ, 'XDG_STATE_HOME': str(bench.folder)}
        self.process = subprocess.Popen(command, cwd=bench.folder, env=env, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.link = urllib.parse.urlsplit(self.process.stdout.readline().strip())

    def seconds_for(self, question: str, query: dict[str, str]) -> float:
        """Raises OSError for any answer but 200."""
        start = time.perf_counter()
        connection = http.client.HTTPConnection(self.link.netloc)
        parameters = urllib.parse.urlencode({**query, **OPTIONS[question]})
        connection.request('GET', f'{self.link.path}api/stats/{question}?{parameters}')
        response = connection.getresponse()
        body = response.read()
        connection.close()
        if response.status != 200:
            raise OSError(f'{question} gave {response.status}: {body!r}')
        return time.perf_counter() - start


def steps_through(line: list[str], plies: range, **filters: str) -> list[dict[str, str]]:
    return [{'rules': 'kalah', 'moves': ' '.join(line[:ply]), **filters} for ply in plies]


def explore(bench: Bench, server: Server, database: str, line: list[str]) -> None:
    middle = len(line) * 2 // 3
    early = range(middle + 1)
    for work, question, steps in (
        (f'a step of the explorer, plies 0 to {middle}', 'openings', steps_through(line, early)),
        ('the same, for one player', 'openings', steps_through(line, early, player='gen-007')),
        ('the games that it lists afterwards', 'games', steps_through(line, early)),
        (
            f'a step, plies {middle + 1} to {len(line)}',
            'openings',
            steps_through(line, range(middle + 1, len(line) + 1)),
        ),
    ):
        times = [min(server.seconds_for(question, step) for _ in range(bench.repeats)) for step in steps]
        slowest = steps[times.index(max(times))]
        flags = [word for name, value in slowest.items() for word in (f'--{name}', value)]
        flags += ['--limit', OPTIONS['games']['limit']] if question == 'games' else []
        [peer] = bench.race((PITLOG, 'stats', question, database, *flags))
        ours = f'median {sorted(times)[len(times) // 2]:.3g} s, slowest {max(times):.3g} s'
        bench.row(work, ours, 'the command, for the slowest', peer, f'{peer.wall / max(times):.3g}× the speed')


def browse_during_import(bench: Bench, server: Server, database: str, line: list[str], log: str) -> None:
    importing = subprocess.Popen(
        [PITLOG, 'import', database, log, '--add'], cwd=bench.folder, stdout=subprocess.DEVNULL
    )

    def browse(client: int) -> list[float]:
        times: list[float] = []
        while not times or importing.poll() is None:
            [step] = steps_through(line, range(client, client + 1))
            times += [server.seconds_for(question, step) for question in OPTIONS]
        return times

    with concurrent.futures.ThreadPoolExecutor(CLIENTS) as clients:
        times = sorted(each for own in clients.map(browse, range(CLIENTS)) for each in own)
    if importing.wait() != 0:
        raise SystemExit('the import failed')
    ours = f'{len(times)} answers and no error; median {times[len(times) // 2]:.3g} s, slowest {times[-1]:.3g} s'
    bench.row(f'{CLIENTS} clients at once, during an import', ours)


def serve(bench: Bench, database: str, line: list[str], log: str) -> None:
    """`line` is the moves of one of its games. The games of `log` are added to it."""
    server = Server(bench, database)
    try:
        explore(bench, server, database, line)
        browse_during_import(bench, server, database, line, log)
    finally:
        server.process.terminate()
        server.process.wait()
