"""Logs of games that can be told apart, and a test case that imports them."""

import csv
import io

from support import oracle
from support.tool import ToolTest, jsonl

COUNTS = ('imported', 'changed', 'duplicates', 'deleted', 'rejected')


def season(seed, count, rules='kalah'):
    """Games between example players, each with a round of its own."""
    games = oracle.random_games(seed, count, rules, south='Example Ann', north='Example Bob')
    return [{**game, 'round': f'{seed}.{number}'} for number, game in enumerate(games, 1)]


def sheet(games):
    """A spreadsheet as a person would keep it. Its first game is in row 2."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator='\n')
    table.writerow(['round', 'south', 'north', 'rules', 'result', 'moves'])
    for game in games:
        table.writerow(
            [*(game[key] for key in ('round', 'south', 'north', 'rules', 'result')), ' '.join(game['moves'])]
        )
    return text.getvalue()


def with_change(games, index, **changes):
    return [{**game, **changes} if at == index else game for at, game in enumerate(games)]


class ImportTest(ToolTest):
    def sync(self, *words, into='club.db', **options):
        """Imports, and returns the counts that are not zero."""
        report = self.json('import', into, *words, **options)
        self.assertEqual(report['read'], sum(report[key] for key in COUNTS))
        return {key: count for key, count in report.items() if count and key != 'read'}

    def refusal(self, *words):
        """What an import says when it cannot tell what is meant."""
        before = self.read('club.db')
        told = self.pitlog('import', 'club.db', *words, status=2).err
        self.assertEqual(self.read('club.db'), before)
        return told

    def follow_advice(self, told, flag):
        [command] = [line for line in told.splitlines() if line.startswith('  pitlog ') and line.endswith(flag)]
        return self.command('sh', '-c', command)

    def move(self, old, new):
        (self.folder / old).rename(self.folder / new)
        return new

    def ids(self, name='club.db'):
        """The number of each game, by its round."""
        return dict(self.sql(name, 'SELECT round, id FROM games'))

    def lasting_ids(self, name='club.db'):
        return dict(self.sql(name, 'SELECT round, pitlog_id FROM games'))

    def text_of(self, games, *format_flags):
        return self.pitlog('export', '-', '--to', *format_flags, stdin=jsonl(games)).stdout

    def assert_stored(self, games, name='club.db'):
        self.assertCountEqual(self.games(name, '--no-grades'), games)
        self.pitlog('db', 'check', name)
