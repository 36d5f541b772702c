"""A database of each released format opens, whole. Never make these files anew: add a pair for a new format.

Each was made by importing its log from standard input, grading game 1, renaming Example Bob to Example Rob, and
leaving a person's game after the move 3.
"""
from support.tool import FROZEN, ToolTest, frozen

RELEASED_FORMATS = (1, 2)


class Frozen(ToolTest):
    def test_every_format(self):
        for format_ in RELEASED_FORMATS:
            name = self.write(f'{format_}.db', frozen(f'format-{format_}.db'))
            log = FROZEN / f'format-{format_}.pgn.gz'
            renamed = frozen(log.stem).replace(b'Example Bob', b'Example Rob')
            self.assertEqual(self.games(name, '--no-grades')[:-1], self.games('-', stdin=renamed))
            self.pitlog('db', 'check', name)
            self.assertEqual(self.json('stats', 'openings', name, '--rules', 'mankalah', '--moves', 1)['games'], 600)
            self.assertIn('loss', self.json('replay', name)['plies'][0])
            self.assertEqual(self.json('import', name, log)['imported'], 0)
            self.pitlog('record', name, '--resume', stdin='6\n')
            self.assertEqual(self.games(name)[-1]['moves'], ['3', '6'])
