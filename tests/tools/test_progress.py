"""Long work on a terminal: a bar with the rate and the time left, and a clean stop on Ctrl-C."""

import os
import threading

from support import oracle
from support.tool import Terminal, ToolTest, jsonl

GAMES = oracle.random_games(41, 100)


class LongWork(ToolTest):
    def pipe(self, name, mode, use):
        """Makes a named pipe, and calls `use` with its other end again and again until the tool closes it."""
        os.mkfifo(self.folder / name)

        def serve():
            with open(self.folder / name, mode, buffering=0) as end:
                try:
                    while use(end):
                        threading.Event().wait(0.005)
                except BrokenPipeError:
                    pass

        threading.Thread(target=serve, daemon=True).start()
        return name

    def interrupt(self, terminal):
        terminal.type('\x03')
        terminal.expect(r'\x1b\[K.*interrupted')
        self.assertEqual(terminal.process.wait(), 130)

    def test_an_import_that_is_stopped_stores_nothing(self):
        self.store(GAMES)
        log = jsonl(GAMES).encode()
        terminal = Terminal(self, 'import', 'club.db', self.pipe('endless', 'wb', lambda end: end.write(log)))
        terminal.expect(r'endless [\d,]+ games, [\d,]+/s')
        self.interrupt(terminal)
        self.assertEqual(self.games('club.db'), GAMES)

    def test_a_scan_shows_the_time_left(self):
        self.store(GAMES * 300)
        terminal = Terminal(
            self, 'export', 'club.db', '--to', 'pgn', '-o', self.pipe('slow', 'rb', lambda end: end.read(4096))
        )
        terminal.expect(r'\[#* +\] [\d,]+ games, [\d,]+/s, \d+:\d\d left')
        self.interrupt(terminal)
