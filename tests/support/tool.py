"""Runs the built tools in a scratch folder."""

import fcntl
import gzip
import json
import os
import pathlib
import pty
import re
import select
import sqlite3
import subprocess
import tempfile
import termios
import time
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get('PITLOG_BUILD', ROOT / 'build'))
SANITIZED = bool(os.environ.get('PITLOG_SANITIZE'))
PARQUET = os.environ.get('PITLOG_PARQUET') == '1'
SHARED = (ROOT / os.environ.get('PITLOG_SHARED', '../shared')).resolve()
SAMPLES = ROOT / 'samples'
FROZEN = ROOT / 'tests/store/frozen'
PITLOG = str(BUILD / 'bin' / 'pitlog')
# Each executable but the one that lists the others.
COMMANDS = {tool.name.removeprefix('pitlog-') for tool in (BUILD / 'bin').glob('pitlog-*')} - {'help'}


def skip_unless(condition, reason):
    """Skips a whole file's tests, in words that ctest shows as a skip."""
    if not condition:
        print(f'SKIPPED: {reason}')
        raise unittest.SkipTest(reason)


def frozen(name):
    """A database of a released format, or its log. tests/store/test_frozen.py says what they hold."""
    return gzip.decompress((FROZEN / f'{name}.gz').read_bytes())


def jsonl(games):
    return ''.join(json.dumps(game, ensure_ascii=False) + '\n' for game in games)


class ToolTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name).resolve()
        self.env = {
            **os.environ,
            'PATH': f'{BUILD / "bin"}:{os.environ["PATH"]}:{ROOT / "build/conda/bin"}',
            'LC_ALL': 'C.UTF-8',
            'PITLOG_CACHE': str(self.folder / '.cache'),
            'XDG_STATE_HOME': str(self.folder / '.state'),
            'TERM': 'xterm',
            'ASAN_OPTIONS': 'exitcode=99',
            'UBSAN_OPTIONS': 'exitcode=99',
            'TSAN_OPTIONS': f'exitcode=99 suppressions="{ROOT}/tests/support/tsan.supp"',
        }
        self.env.pop('NO_COLOR', None)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = jsonl(content) if isinstance(content, list) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def command(self, *words, status=0, stdin=b'', **options):
        done = subprocess.run(
            list(map(str, words)),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=900,
            **{'cwd': self.folder, 'env': self.env, **options},
        )
        done.out, done.err = done.stdout.decode(errors='replace'), done.stderr.decode(errors='replace')
        self.assertIn(
            done.returncode,
            status if isinstance(status, tuple) else (status,),
            f'{words}\n{done.out[-2000:]}\n{done.err[-4000:]}',
        )
        return done

    def pitlog(self, *words, **options):
        return self.command(PITLOG, *words, **options)

    def json(self, *words, **options):
        return json.loads(self.pitlog(*words, '--format', 'json', **options).stdout)

    def games(self, *words, with_ids=False, **options):
        """What `export` makes of a database or of logs."""
        lines = self.pitlog('export', *words, '--to', 'jsonl', **options).stdout.splitlines()
        return [
            {key: value for key, value in json.loads(line).items() if with_ids or key != 'pitlog_id'} for line in lines
        ]

    def store(self, games, name='club.db'):
        self.pitlog('import', name, '-', '--add', stdin=jsonl(games))
        return name

    def codes(self, *words, status=(0, 1), **options):
        return [found['code'] for found in self.json('validate', *words, status=status, **options)['diagnostics']]

    def sql(self, name, statement, *values):
        connection = sqlite3.connect(self.folder / name)
        try:
            with connection:
                return connection.execute(statement, values).fetchall()
        finally:
            connection.close()

    def start(self, *words, program=(PITLOG,), **options):
        process = subprocess.Popen(
            [*program, *map(str, words)],
            cwd=self.folder,
            **{
                'env': self.env,
                'stdin': subprocess.PIPE,
                'stdout': subprocess.PIPE,
                'stderr': subprocess.PIPE,
                **options,
            },
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


class Terminal:
    """A tool on a pseudo-terminal."""

    def __init__(self, test, *words, **options):
        self.test, self.unread = test, b''
        self.master, slave = pty.openpty()
        test.addCleanup(os.close, self.master)
        self.process = test.start(
            *words,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
            **options,
        )
        os.close(slave)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, pattern):
        """Returns all that was shown up to the end of the pattern."""
        while not (found := re.search(pattern.encode(), self.unread)):
            self.test.assertTrue(select.select([self.master], [], [], 120)[0], f'no {pattern!r} in {self.unread!r}')
            try:
                self.unread += os.read(self.master, 65536)
            except OSError:
                self.test.fail(f'it ended with no {pattern!r} in {self.unread!r}')
        shown, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return shown.decode()
