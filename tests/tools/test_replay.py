"""Replaying, and what all the tools have in common."""

import re
import subprocess

from support import oracle
from support.tool import COMMANDS, PITLOG, SAMPLES, Terminal, ToolTest


class Replay(ToolTest):
    def test_json_from_a_log_a_database_and_moves(self):
        games = oracle.random_games(8, 2, 'mankalah') + oracle.random_games(8, 1, 'sharam', most_plies=30)
        self.store(games)
        for number, game in enumerate(games, 1):
            line = oracle.positions(game)
            plies = [
                {'ply': ply, 'side': oracle.SIDES[line[ply - 1].mover], 'move': move, 'position': line[ply].text}
                for ply, move in enumerate(game['moves'], 1)
            ]
            for source in (
                ['club.db', '--game', number],
                [self.write('a.jsonl', games), '--game', number],
                ['--rules', game['rules'], '--moves', ' '.join(game['moves'])],
            ):
                self.assertEqual(
                    self.json('replay', *source),
                    {
                        'rules': game['rules'],
                        'start': line[0].text,
                        'plies': plies,
                        'result': game['result'],
                        'score': game.get('score'),
                    },
                )
        for source in ('club.db', 'a.jsonl'):
            self.assertIn('no game 4', self.pitlog('replay', source, '--game', 4, status=2).err)

    def test_north_is_reversed_and_the_stores_are_at_the_ends(self):
        shown = self.pitlog('replay', '--rules', 'kalah:pits=3', '--position', '1,2,3/4,5,6 7-8 s', '--ply', 0).out
        self.assertEqual(
            [re.findall(r'\d', line) for line in shown.splitlines() if line.startswith('│')],
            [list('654'), list('87'), list('123')],
        )

    def test_it_says_what_each_ply_did(self):
        told = self.pitlog('replay', SAMPLES / 'annotated.pgn').out
        for words in (
            '1. South sows pit 3 (2 seeds): extra move',
            'captures 2',
            'final sweep: South takes',
            'South wins, 13-3',
        ):
            self.assertIn(words, told)
        self.assertIn('kalah-home', self.pitlog('replay', '--moves', '3').out)
        self.assertIn('--moves:1:3', self.pitlog('replay', '--moves', '3 3', status=1).err)

    def test_arrow_keys(self):
        terminal = Terminal(self, 'replay', SAMPLES / 'annotated.pgn', '--step')
        terminal.expect('ply 0 of 8')
        arrows = (('\x1b[C', 1), ('\x1bOC', 2), ('\x1b[1;5C', 3), ('\x1b[D', 2), ('\x1b[15~', 2))
        for keys, ply in (*arrows, ('\x1b[F', 8), ('\x1b[C', 8), ('\x1b[H', 0), ('\x1b[4~', 8), ('\x1b[1~', 0)):
            terminal.type(keys)
            self.assertTrue(terminal.expect(r'ply \d of 8').endswith(f'ply {ply} of 8'))
        terminal.type('q')
        self.assertEqual(terminal.process.wait(), 0)
        self.pitlog('replay', SAMPLES / 'annotated.pgn', '--step', status=2)


class Everywhere(ToolTest):
    def test_help_version_and_usage(self):
        for name in COMMANDS:
            self.assertIn(f'\n  {name} ', self.pitlog('--help').out)
            self.assertIn('Examples:', self.pitlog(name, '--help').out)
            self.assertEqual(self.pitlog(name, '--version').out, self.pitlog('--version').out)
            self.assertEqual(self.pitlog(name, '--no-such-flag', status=2).out, '')
            self.pitlog(name, status=2)
        self.pitlog('no-such-command', status=2)

    def test_colour_only_on_a_terminal(self):
        words = ('validate', SAMPLES / 'broken/empty-pit.pgn')
        self.assertIn('\x1b[31m', Terminal(self, *words).expect('1 invalid'))
        self.assertNotIn('\x1b', self.pitlog(*words, status=1).out)
        self.env['NO_COLOR'] = '1'
        shown = Terminal(self, *words).expect('1 invalid')
        self.assertNotIn('\x1b', shown)
        self.assertIn('4 | 1. 3-3 *\r\n  |      ^', shown)

    def test_a_failed_write_is_never_success(self):
        self.store(oracle.random_games(1, 2))
        with open('/dev/full', 'wb') as full:
            for words in (
                ['export', 'club.db', '--to', 'pgn'],
                ['stats', 'summary', 'club.db'],
                ['validate', 'club.db'],
                ['replay', 'club.db'],
                ['rules', 'list'],
                ['rules', '--help'],
                ['--version'],
            ):
                done = subprocess.run([PITLOG, *words], cwd=self.folder, stdout=full, stderr=subprocess.DEVNULL)
                self.assertEqual(done.returncode, 2, words)
