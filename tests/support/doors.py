"""Every way by which a log's games come into club.db."""

import itertools
import sys

from support.logs import ImportTest
from support.server import Server
from support.tool import BUILD, SANITIZED

HAS_PYTHON = not SANITIZED and any((BUILD / 'python/pitlog').glob('_native.*.so'))
DOORS = ('file', 'pipe', 'stream', 'merge', 'dedupe', 'page', *['python'] * HAS_PYTHON)


class DoorTest(ImportTest):
    def setUp(self):
        super().setUp()
        self.env['PYTHONPATH'] = str(BUILD / 'python')
        self.others = (f'other-{number}.db' for number in itertools.count())

    def bring(self, name, door):
        if door == 'file':
            self.sync(name)
        elif door in ('pipe', 'stream'):
            self.sync('-', *['--stream'] * (door == 'stream'), stdin=self.read(name))
        elif door == 'merge':
            other = next(self.others)
            self.sync(name, into=other)
            self.pitlog('db', 'merge', 'club.db', other)
        elif door == 'dedupe':
            self.sync(name, '--add')
            self.pitlog('db', 'dedupe', 'club.db', '--yes')
        elif door == 'page':
            server = Server(self, 'club.db')
            server.upload(self.read(name), name=name)
            server.stop()
        else:
            script = "import sys, pitlog; pitlog.Database('club.db').import_logs(sys.argv[1])"
            self.command(sys.executable, '-B', '-c', script, name)
