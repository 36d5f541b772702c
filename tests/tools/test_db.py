"""Looking after a database."""

import json
import os

from support import oracle
from support.tool import ToolTest

GAMES = oracle.random_games(14, 50, south='Ann', north='Bob')


class Upkeep(ToolTest):
    def test_hand_edits_are_followed_or_reported(self):
        self.store(GAMES * 100, 'sound.db')
        first = sum(game['moves'][0] == '1' for game in GAMES) * 100
        for number, (edit, fault, derived) in enumerate(
            (
                ("DELETE FROM game WHERE moves GLOB 'A*'", None, False),
                ("UPDATE game SET moves = 'CC' WHERE id = 7", 'game 7, ply 2: pit 3 is empty', False),
                ('UPDATE game SET result = 1 + result % 3 WHERE id = 7', 'game 7: the record says', False),
                ("UPDATE game SET tags = '[' WHERE id = 7", 'game 7: the column tags', False),
                ('DELETE FROM player', 'refers to a row of player', False),
                ("UPDATE rule_set SET name = 'chess'", "no rule set 'chess'", False),
                ('UPDATE index_page SET bytes = zeroblob(length(bytes)) WHERE id = 1', 'index does not match', True),
                ('DROP TRIGGER game_deleted', 'trigger game_deleted', True),
            )
        ):
            name = f'{number}.db'
            self.pitlog('db', 'backup', 'sound.db', name)
            self.sql(name, edit)
            report = self.json('db', 'check', name, status=1 if fault else 0)
            self.assertIn(fault or '', '\n'.join(report['faults']))
            if number in (1, 5, 6):
                self.assertIn('db check', self.pitlog('stats', 'openings', name, '--moves', '3', status=2).err)
            if derived:
                self.pitlog('db', 'check', name, '--rebuild')
            if derived or not fault:
                self.assertEqual(self.json('stats', 'openings', name)['games'], 5000 if derived else 5000 - first)

    def test_no_edit_by_hand_gives_a_wrong_count_in_silence(self):
        self.store(GAMES * 100 + oracle.random_games(15, 3, 'sharam:balls=2'), 'sound.db')
        questions = [
            *(('stats', what, '--rules', 'kalah') for what in ('openings', 'summary', 'players', 'ratings')),
            ('stats', 'games', '--moves', '3', '--result', '1-0', '--limit', 5),
        ]
        answers = [self.json(*words, 'sound.db') for words in questions]
        for edit in (
            *(
                f'UPDATE game SET {change} WHERE id = 7'
                for change in (
                    'result = 1 + result % 3',
                    'played_out = 0',
                    'south_score = south_score + 1',
                    'north_score = NULL',
                    'south_score = 1 << 40',
                    'moves = substr(moves, 1, length(moves) - 1)',
                    "moves = moves || 'A'",
                    'moves = upper(moves)',
                    "moves = 'é' || moves",
                    "start = 'nonsense'",
                    'rule_set_id = 2',
                    'rule_set_id = 9',
                    'south_id = 9',
                )
            ),
            'DELETE FROM index_part',
            'DELETE FROM index_part WHERE rule_set_id = 1',
            'DELETE FROM index_page',
            'DELETE FROM index_segment',
            'DELETE FROM rule_set',
            'UPDATE index_part SET pages = 1',
            'UPDATE index_segment SET last_game_id = 100',
            'DROP TABLE index_page',
        ):
            self.pitlog('db', 'backup', 'sound.db', 'edited.db', '--replace')
            self.sql('edited.db', edit)
            for words, answer in zip(questions, answers):
                with self.subTest(edit=edit, question=words):
                    done = self.pitlog(*words, 'edited.db', '--format', 'json', status=(0, 2))
                    if done.returncode != 0:
                        self.assertIn('db check', done.err)
                    elif 'south_id' not in edit or words[1] in ('players', 'ratings'):
                        self.assertEqual(json.loads(done.out), answer)

    def test_a_faulty_game_does_not_stop_writers_and_can_be_mended(self):
        self.store(GAMES * 100)
        self.sql('club.db', 'UPDATE game SET result = 1 + result % 3 WHERE id IN (7, 9)')
        self.write('a.jsonl', GAMES)
        self.assertIn('game 7: its result', self.pitlog('import', 'club.db', 'a.jsonl', '--add').err)
        self.pitlog('db', 'set', 'club.db', 7, f'Result={GAMES[6]["result"]}')
        self.assertIn('game 9: its result', self.pitlog('stats', 'ratings', 'club.db', status=2).err)
        self.pitlog('db', 'delete', 'club.db', '--game', 9, '--yes')
        self.assertEqual(self.json('db', 'info', 'club.db')['indexed'], 5049)
        self.pitlog('db', 'check', 'club.db')

    def test_a_damaged_file_is_reported(self):
        sound = self.read(self.store(GAMES * 100))
        for damaged in (sound[: len(sound) // 2], sound[:50], sound[:200_000] + bytes(8192) + sound[208_192:]):
            self.pitlog('db', 'check', self.write('damaged.db', damaged), status=1)
            self.assertIn('damaged', self.pitlog('export', 'damaged.db', '--to', 'pgn', status=2).err)

    def test_backup_while_a_writer_is_at_work(self):
        self.store(GAMES)
        importer = self.start('import', 'club.db', '-', '--add')
        importer.stdin.write(self.read(self.write('a.jsonl', GAMES * 200)))
        self.assertEqual(self.json('db', 'backup', 'club.db', 'copy.db'), {'games': 50})
        second = self.start('import', 'club.db', 'a.jsonl', '--add')
        self.assertIn(b'waiting for another program', second.stderr.readline())
        importer.stdin.close()
        self.assertEqual((importer.wait(), second.wait(), self.games('copy.db')), (0, 0, GAMES))
        self.assertEqual(self.json('db', 'check', 'club.db')['games'], 20050)
        self.pitlog('db', 'backup', 'club.db', 'copy.db', status=2)
        self.pitlog('db', 'backup', 'club.db', 'club.db', '--replace', status=2)

    def test_merge_is_safe_to_repeat(self):
        self.store(GAMES[:30])
        self.pitlog('import', 'other.db', self.write('a.jsonl', GAMES[20:] + GAMES[20:22]))
        counts = {'read': 32, 'imported': 22, 'duplicates': 10, 'changed': 0, 'deleted': 0}
        self.assertEqual(
            self.json('db', 'merge', 'club.db', 'other.db'), {**counts, 'deleted_in_other': [], 'conflicts': []}
        )
        self.assertEqual(self.json('db', 'merge', 'club.db', 'other.db')['imported'], 0)
        self.assertEqual(self.json('import', 'club.db', 'a.jsonl')['imported'], 0)
        self.assertEqual(self.games('club.db'), GAMES + GAMES[20:22])

    def test_delete_asks_first(self):
        self.store(GAMES[:5])
        self.pitlog('import', 'club.db', self.write('a.jsonl', GAMES[5:]))
        self.pitlog('db', 'delete', 'club.db', '--yes', status=2)
        self.assertIn('45 games', self.pitlog('db', 'delete', 'club.db', '--source', 'a.jsonl', status=2).err)
        self.assertEqual(self.json('db', 'info', 'club.db')['sources'], {'': 5, str(self.folder / 'a.jsonl'): 45})
        self.assertEqual(self.json('db', 'delete', 'club.db', '--source', 'a.jsonl', '--yes'), {'deleted': 45})
        self.assertEqual(self.games('club.db'), GAMES[:5])
        self.assertEqual(self.json('import', 'club.db', 'a.jsonl', '--restore')['imported'], 45)
        self.assertEqual(sorted(os.listdir(self.folder)), ['a.jsonl', 'club.db'])
