"""Importing: all or nothing, and safe to run again."""

import gzip
import os

from support import oracle
from support.tool import PARQUET, SAMPLES, ToolTest, jsonl

GAMES = oracle.random_games(1, 12)
BROKEN = {'rules': 'kalah', 'moves': ['3', '3']}


class Import(ToolTest):
    def counts(self, *words, **options):
        report = self.json('import', 'club.db', *words, **options)
        return tuple(report[key] for key in ('read', 'imported', 'duplicates', 'rejected'))

    def test_again_renamed_converted_and_piped(self):
        self.write('a.jsonl', GAMES + GAMES[:1])
        self.assertEqual(self.counts('a.jsonl'), (13, 13, 0, 0))
        self.pitlog('export', 'a.jsonl', '-o', 'b.pgn')
        self.write('c.gz', gzip.compress(self.read('b.pgn').decode().replace('\n', '\r\n').encode('utf-16')))
        for name in ('a.jsonl', './a.jsonl', 'b.pgn', 'c.gz', '-'):
            self.assertEqual(self.counts(name, stdin=self.read('a.jsonl')), (13, 0, 13, 0))
        self.assertEqual(self.games('club.db'), GAMES + GAMES[:1])
        self.assertEqual(self.counts('a.jsonl', '--add'), (13, 13, 0, 0))

    def test_a_log_and_its_copy_may_grow(self):
        self.counts(self.write('a.jsonl', GAMES[:5]), self.write('b.jsonl', GAMES[:5]))
        self.assertEqual(self.counts(self.write('b.jsonl', GAMES[:8])), (8, 3, 5, 0))
        self.assertEqual(self.counts(self.write('a.jsonl', GAMES[:8])), (8, 0, 8, 0))
        self.assertEqual(self.counts(self.write('a.jsonl', GAMES)), (12, 4, 8, 0))
        self.assertEqual(self.games('club.db'), GAMES)

    def test_a_log_may_be_imported_wherever_it_is_cut_off(self):
        games = [
            {**game, 'south': 'Example', 'tags': {'a': '1', 'b': '2'}}
            for game in oracle.random_games(2, 3, 'kalah:pits=3,seeds=2')
        ]
        text = self.pitlog('export', '-', '--to', 'pgn', stdin=jsonl(games)).stdout
        for size in [*range(1, len(text), 7), len(text)]:
            # A cut in a tag or a token makes that game invalid for now; the sound ones must still be known.
            self.counts(self.write('live.pgn', text[:size]), status=(0, 1))
        self.assertEqual(self.games('club.db'), games)

    def test_a_log_that_changes_removes_nothing_until_it_replaces(self):
        resigned = {'rules': 'kalah', 'moves': ['1'], 'result': '1-0', 'termination': 'resign'}
        self.counts(self.write('a.jsonl', GAMES[:3] + [resigned]))
        self.write('a.jsonl', GAMES[:3] + [{**resigned, 'result': '0-1'}])
        self.assertIn('--update', self.pitlog('import', 'club.db', 'a.jsonl', status=2).err)
        for shorter in (GAMES[1:3], GAMES[2:3], []):
            self.assertIn('no longer has', self.pitlog('import', 'club.db', self.write('a.jsonl', shorter)).out)
        self.assertEqual(self.games('club.db'), GAMES[:3] + [resigned])
        self.assertEqual(self.counts(self.write('a.jsonl', GAMES[5:]), '--replace'), (7, 7, 0, 0))
        self.assertEqual(self.games('club.db'), GAMES[5:])

    def test_the_rules_are_part_of_a_source(self):
        self.counts(self.write('a.txt', '3 6 1\n'), '--rules', 'kalah')
        self.pitlog('import', 'club.db', 'a.txt', '--rules', 'kalah-home', status=2)

    def test_all_or_nothing(self):
        self.write('good.jsonl', GAMES[:4])
        self.write('bad.jsonl', [GAMES[4], BROKEN, GAMES[5], BROKEN])
        failed = self.pitlog('import', 'club.db', 'good.jsonl', 'bad.jsonl', status=1)
        self.assertRegex(failed.err, r'bad.jsonl:2:\d+: error: game 2, ply 2: pit 3 is empty.*\nbad.jsonl:4:')
        self.assertEqual(sorted(os.listdir(self.folder)), ['bad.jsonl', 'good.jsonl'])
        before = self.read(self.store(GAMES[6:]))
        self.assertEqual(self.counts('good.jsonl', 'bad.jsonl', status=1), (8, 0, 0, 2))
        self.pitlog('import', 'club.db', 'good.jsonl', 'missing.pgn', status=2)
        self.assertEqual(self.read('club.db'), before)
        self.assertEqual(self.counts('bad.jsonl', '--skip-invalid'), (4, 2, 0, 2))
        self.assertEqual(self.counts('bad.jsonl', '--skip-invalid'), (4, 0, 2, 2))

    def test_unique(self):
        self.store(GAMES[:2])
        self.write('a.jsonl', [GAMES[1], GAMES[2], {**GAMES[2], 'comments': {'1': 'x'}}, {**GAMES[2], 'round': '2'}])
        self.assertEqual(self.counts('a.jsonl', '--unique'), (4, 2, 2, 0))

    def test_keep_prefix(self):
        self.write('a.jsonl', [{'rules': 'kalah', 'moves': ['3', '6', '1', '3', '2'], 'result': '0-1'}])
        self.assertEqual(self.counts('a.jsonl', '--keep-prefix'), (1, 1, 0, 0))
        [game] = self.games('club.db')
        self.assertEqual(
            (game['moves'], game['result'], game['comments']), (['3', '6', '1'], '0-1', {'3': 'not stored: 3 2'})
        )
        self.assertIn('ply 4: pit 3 is empty', game['tags']['Fault'])

    def test_other_files_are_refused_and_not_touched(self):
        self.write('a.jsonl', GAMES)
        self.write('notes.db', 'not a database\n')
        self.sql('other.db', 'CREATE TABLE t (x)')
        self.sql(self.store(GAMES, 'newer.db'), 'PRAGMA user_version = 999')
        for name, cause in (('notes.db', 'not a pitlog'), ('other.db', 'not one of'), ('newer.db', 'newer pitlog')):
            before = self.read(name)
            for command in (('import', name, 'a.jsonl'), ('stats', 'summary', name)):
                self.assertRegex(self.pitlog(*command, status=2).err, f'{name} .*{cause}')
            self.assertEqual(self.read(name), before)
        self.pitlog('export', 'a.jsonl', '--to', 'pgn', '-o', 'other.db', status=2)

    def test_reading_creates_and_changes_nothing(self):
        before = self.read(self.store(GAMES, 'a?b#%41.db'))
        for name, status in (('a?b#%41.db', 0), ('missing.db', 2)):
            for command in (('stats', 'openings'), ('replay',), ('validate',), ('export', '--to', 'pgn')):
                self.pitlog(*command, name, status=status)
        self.assertEqual(os.listdir(self.folder), ['a?b#%41.db'])
        self.assertEqual(self.read('a?b#%41.db'), before)

    def test_a_build_without_parquet_says_how_to_get_it(self):
        if PARQUET:
            self.skipTest('this build has Parquet')
        self.assertIn(
            '-DPITLOG_PARQUET=ON', self.pitlog('export', SAMPLES / 'kalah.pgn', '-o', 'a.parquet', status=2).err
        )
        self.assertFalse((self.folder / 'a.parquet').exists())

    def test_a_log_of_more_than_one_segment(self):
        games = oracle.random_games(42, 1000)
        self.write('a.jsonl', self.read(self.write('a.jsonl', games)) * 340)
        for threads in (1, 2):
            self.pitlog('import', f'{threads}.db', 'a.jsonl', '--threads', threads)
        self.assertTrue(self.sql('1.db', 'SELECT * FROM index_page') == self.sql('2.db', 'SELECT * FROM index_page'))
        self.assertEqual(self.json('db', 'info', '2.db')['indexed'], 340_000)
        lines = [[position.text for position in oracle.positions(game)] for game in games]
        # The last two are in no filter, and are looked for on all cores.
        for ply in (2, 5, 12, -3, -1):
            target = next(line for line, game in zip(lines, games) if game['result'] == '1/2-1/2')[ply]
            found = self.json('stats', 'openings', '2.db', '--position', target)['games']
            self.assertEqual(found, 340 * sum(target in line for line in lines))

    def test_the_number_of_threads_changes_nothing(self):
        self.write('a.jsonl', (GAMES + [BROKEN]) * 700)
        outcomes = set()
        for threads in (1, 2, 7):
            told = self.pitlog('import', f'{threads}.db', 'a.jsonl', '--skip-invalid', '--threads', threads).err
            outcomes.add(
                (
                    told,
                    *(tuple(self.sql(f'{threads}.db', f'SELECT * FROM {table}')) for table in ('game', 'index_page')),
                )
            )
        self.assertEqual(len(outcomes), 1)
        self.assertEqual(self.json('stats', 'openings', '7.db')['games'], 8400)
