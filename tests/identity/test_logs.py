"""Each game is stored once, whatever people do with their logs. docs/importing.md has the outcomes."""

import gzip
import itertools
import random

from support import oracle
from support.logs import ImportTest, season, sheet, with_change
from support.tool import jsonl

GAMES = season(1, 120)
SMALL = season(2, 12, 'kalah:pits=4,seeds=2')


class GrowingLogs(ImportTest):
    def test_a_copy_names_the_source_that_it_equals(self):
        self.sync(self.write('a.jsonl', GAMES))
        self.write('b.gz', gzip.compress(self.text_of(GAMES, 'pgn').decode().encode('utf-16')))
        self.assertEqual(
            self.pitlog('import', 'club.db', 'b.gz').out,
            f'b.gz has the same games as {self.folder}/a.jsonl.\n'
            'Read 120 games into club.db: 0 new, 120 already there.\n',
        )

    def test_renamed_moved_and_piped(self):
        self.sync(self.write('logs/a.jsonl', GAMES[:100]))
        self.write(self.move('logs/a.jsonl', 'logs/b.jsonl'), GAMES[:101])
        self.assertEqual(self.sync('logs/b.jsonl'), {'imported': 1, 'duplicates': 100})
        self.write(self.move('logs', 'archive') + '/b.jsonl', GAMES[:102])
        self.assertEqual(self.sync('archive'), {'imported': 1, 'duplicates': 101})
        self.assertEqual(self.sync('-', stdin=jsonl(GAMES[:103])), {'imported': 1, 'duplicates': 102})
        self.assertEqual(self.sync(self.write('archive/b.jsonl', GAMES[:104])), {'imported': 1, 'duplicates': 103})
        self.assertEqual(self.games('club.db'), GAMES[:104])

    def test_two_logs_joined_and_one_log_split(self):
        self.sync(self.write('a.jsonl', GAMES[:50]), self.write('b.jsonl', GAMES[50:110]))
        self.assertEqual(self.sync(self.write('all.jsonl', GAMES)), {'imported': 10, 'duplicates': 110})
        self.assertEqual(self.sync(self.write('part.jsonl', GAMES[40:70])), {'duplicates': 30})
        self.assert_stored(GAMES)

    def test_rotation(self):
        for number, commands in enumerate(([['log', 'log.1']], [['log.1', 'log']], [['log.1'], ['log']])):
            database = f'{number}.db'
            self.sync(self.write('log', GAMES[:100]), into=database)
            self.move('log', 'log.1')
            self.write('log', GAMES[100:])
            for names in commands:
                self.sync(*names, into=database)
            self.assert_stored(GAMES, database)
            self.assertEqual(self.sync('log', 'log.1', into=database), {'duplicates': 120})

    def test_a_known_path_with_other_games(self):
        self.sync(self.write('logs/my log.jsonl', GAMES[:60]), self.write('logs/b.jsonl', GAMES[60:100]))
        self.write('logs/my log.jsonl', GAMES[100:])
        told = self.pitlog('import', 'club.db', 'logs').out
        self.assertIn('logs/my log.jsonl no longer has 60 games', told)
        self.assert_stored(GAMES)
        self.assertEqual(self.sync('logs'), {'duplicates': 60})

    def test_cut_at_any_byte(self):
        games = [{**game, 'south': 'Пример Аня', 'tags': {'Place': 'kitchen'}} for game in SMALL[:2]]
        for number, flags in enumerate((['pgn'], ['jsonl'], ['json'], ['csv'], ['csv', '--plies'], ['text'])):
            text = self.text_of(games, *flags)
            words = ('import', f'{number}.db', f'live{number}.{flags[0]}', '--rules', games[0]['rules'])
            rng = random.Random(number)
            for size in [*sorted(rng.sample(range(len(text)), min(40, len(text)))), len(text)]:
                self.write(words[2], text[:size])
                done = self.pitlog(*words, status=(0, 1, 2))
                self.assertNotIn('--update', done.err)
            self.assertEqual(self.games(words[1]), self.games(*words[2:]), flags)

    def test_bots_that_repeat_themselves(self):
        rng = random.Random(3)
        repertoire = oracle.random_games(3, 30)
        runs = [rng.choices(repertoire, k=60) for _ in range(3)] + [repertoire[:1] * 5, repertoire[:1] * 8]
        for number, run in enumerate(runs):
            self.assertEqual(self.sync(self.write(f'{number}.jsonl', run)), {'imported': len(run)})
        self.assertEqual(self.sync(self.write('0.jsonl', runs[0] + runs[0][:2])), {'imported': 2, 'duplicates': 60})
        self.assert_stored([*itertools.chain(*runs), *runs[0][:2]])

    def test_a_short_overlap_counts_and_scattered_matches_do_not(self):
        self.sync(self.write('a.jsonl', GAMES[:40]))
        self.assertEqual(self.sync(self.write('b.jsonl', GAMES[35:70])), {'imported': 30, 'duplicates': 5})
        scattered = [*GAMES[70:80], GAMES[3], *GAMES[80:90], GAMES[20]]
        self.assertEqual(self.sync(self.write('c.jsonl', scattered)), {'imported': 22})

    def test_one_dated_game_is_enough_unless_its_players_have_many_that_day(self):
        dated = [{**game, 'date': f'2026-03-{day // 8 + 1:02}'} for day, game in enumerate(GAMES[:80])]
        self.sync(self.write('a.jsonl', dated[:40]))
        self.assertEqual(self.sync(self.write('b.jsonl', dated[40:] + dated[3:4])), {'imported': 40, 'duplicates': 1})
        crowded = [{**game, 'date': '2026-04-01'} for game in GAMES[80:]]
        self.sync(self.write('c.jsonl', crowded[:20]))
        self.assertEqual(self.sync(self.write('d.jsonl', crowded[20:] + crowded[3:4])), {'imported': 21})

    def test_two_short_tables_of_results_are_a_question(self):
        pairs = itertools.combinations(('Example Ann', 'Example Bob', 'Example Cat', 'Example Dan'), 2)
        march = [{'rules': 'kalah', 'south': a, 'north': b, 'moves': [], 'result': '1-0'} for a, b in pairs]
        april = with_change(with_change(march, 0, result='0-1'), 1, result='0-1')
        self.sync(self.write('march.jsonl', march))
        told = self.refusal(self.write('april.jsonl', april))
        self.assertRegex(told, r'(?s)may be a new version of .*march\.jsonl, or another log.*--keep-both.*--update')
        self.follow_advice(told, '--keep-both')
        self.assert_stored(march + april)
        self.assertEqual(self.sync('march.jsonl', 'april.jsonl'), {'duplicates': 12})


class Sheets(ImportTest):
    def setUp(self):
        super().setUp()
        self.sync(self.write('season.csv', sheet(SMALL)))
        self.first_ids = self.ids()

    def test_sorted_and_with_rows_in_the_middle(self):
        more = season(3, 3)
        self.write('season.csv', sheet(SMALL[:6:-1] + more[:1] + SMALL[:7]))
        self.assertEqual(self.sync('season.csv'), {'imported': 1, 'duplicates': 12})
        self.write('season (1).csv', sheet(SMALL[:3] + more + SMALL[3:]))
        self.assertEqual(self.sync('season (1).csv'), {'imported': 2, 'duplicates': 13})
        self.assert_stored(SMALL + more)

    def test_an_edited_row_needs_update_and_a_lost_one_stays(self):
        edited = with_change(SMALL, 4, north='Example Cat')[:-1] + GAMES[:2]
        for name in ('season (1).csv', 'season.csv'):
            told = self.refusal(self.write(name, sheet(edited)))
            self.assertIn("row 6 (id 5) changes North from 'Example Bob' to 'Example Cat'", told)
        told = self.follow_advice(told, '--update').out
        self.assertIn('2 new, 1 changed (row 6), 10 already there.', told)
        self.assert_stored(edited + SMALL[-1:])
        self.follow_advice(told, '--game 12 --yes')
        self.assert_stored(edited)
        self.assertEqual(self.sync('season.csv'), {'duplicates': 13})

    def test_keep_both_adds_only_the_row_in_question(self):
        edited = with_change(SMALL, 4, north='Example Cat')
        self.follow_advice(self.refusal(self.write('season.csv', sheet(edited))), '--keep-both')
        self.assert_stored(SMALL + edited[4:5])
        self.assertEqual(self.sync('season.csv'), {'duplicates': 12})

    def test_a_copy_that_was_sorted_renumbered_added_to_and_corrected(self):
        def numbered(games):
            return ''.join(f'{row or "no"},{line}\n' for row, line in enumerate(sheet(games).splitlines()))

        self.sync(self.write('club.csv', numbered(GAMES[:20])))
        edited = with_change(GAMES[:23], 4, north='Example Cat')[::-1]
        told = self.refusal(self.write('club (1).csv', numbered(edited)))
        self.assertIn('3 new, 1 changed', self.follow_advice(told, '--update').out)
        self.assertEqual(len(self.games('club.db')), len(SMALL) + 23)

    def test_an_edited_game_keeps_its_id_and_its_grades_if_its_moves_stand(self):
        self.pitlog('analyze', 'games', 'club.db')
        other_moves = {key: season(4, 1, SMALL[0]['rules'])[0][key] for key in ('moves', 'result', 'score')}
        edited = with_change(with_change(SMALL, 0, south='Example Cat'), 1, **other_moves)
        self.assertEqual(
            self.sync(self.write('season.csv', sheet(edited)), '--update'), {'changed': 2, 'duplicates': 10}
        )
        self.assertEqual(self.ids(), self.first_ids)
        self.assertEqual(self.sql('club.db', 'SELECT id FROM game EXCEPT SELECT game_id FROM graded'), [(2,)])
        self.assert_stored(edited)

    def test_update_keeps_corrections_unless_the_file_changed_that_field(self):
        self.pitlog('db', 'rename-player', 'club.db', 'Example Bob', 'Example Rob')
        for game in (1, 2):
            self.pitlog('db', 'set', 'club.db', game, 'South=Example Dan')
        self.write('season.csv', sheet(with_change(with_change(SMALL, 0, round='final'), 1, south='Example Cat')))
        shown = self.pitlog('import', 'club.db', 'season.csv', '--update').out
        self.assertEqual(shown.count('overrules'), 1)
        self.assertIn("this overrules your correction of South to 'Example Dan'", shown)
        renamed = [{**game, 'north': 'Example Rob'} for game in SMALL]
        renamed = with_change(renamed, 0, round='final', south='Example Dan')
        self.assert_stored(with_change(renamed, 1, south='Example Cat'))

    def test_a_row_that_became_invalid_is_not_removed(self):
        self.write('season.csv', sheet(with_change(SMALL, 3, moves=['1', '1', '1', '1', '1'])))
        self.assertEqual(self.sync('season.csv', '--replace', '--skip-invalid'), {'duplicates': 11, 'rejected': 1})
        self.assert_stored(SMALL)

    def test_replace_keeps_ids_and_what_another_source_supplied(self):
        self.sync(self.write('best.csv', sheet(SMALL[:5])))
        self.write('season.csv', sheet(SMALL[7:] + GAMES[:1]))
        self.assertEqual(self.sync('season.csv', '--replace'), {'imported': 1, 'duplicates': 5, 'removed': 2})
        self.assert_stored(SMALL[:5] + SMALL[7:] + GAMES[:1])
        self.assertEqual(self.ids().items() - self.first_ids.items(), {(GAMES[0]['round'], 13)})

    def test_deleted_games_stay_deleted_until_they_are_restored(self):
        self.pitlog('db', 'delete', 'club.db', '--game', '2 12', '--yes')
        self.assertEqual(self.sync('season.csv'), {'duplicates': 10, 'deleted': 2})
        self.assertEqual(self.sync(self.write('copy.jsonl', SMALL)), {'duplicates': 10, 'deleted': 2})
        self.assertEqual(self.sync('season.csv', '--restore'), {'imported': 2, 'duplicates': 10})
        self.assertEqual(self.ids(), self.first_ids)
        self.pitlog('db', 'delete', 'club.db', '--player', 'Example Ann', '--yes')
        self.assertEqual(self.sync('season.csv'), {'deleted': 12})
        self.assertEqual(self.sync('season.csv', '--restore'), {'imported': 12})
        self.assert_stored(SMALL)

    def test_a_dry_run_tells_and_changes_nothing(self):
        before = self.read('club.db')
        self.write('season.csv', sheet(with_change(SMALL, 0, south='Example Cat')[:-1] + GAMES[:3]))
        expected = {'imported': 3, 'changed': 1, 'duplicates': 10, 'removed': 1}
        self.assertEqual(self.sync('season.csv', '--replace', '--dry-run'), expected)
        self.assertIn('Dry run, nothing stored', self.pitlog('import', 'new.db', 'season.csv', '--dry-run').out)
        self.assertEqual(self.read('club.db'), before)
        self.assertFalse((self.folder / 'new.db').exists())
        self.assertEqual(self.sync('season.csv', '--replace'), expected)


class IndexedGames(ImportTest):
    def answers(self, database):
        found = self.json('stats', 'games', database, '--moves', 1)['games']
        return [
            self.json('stats', 'openings', database, '--depth', 2),
            self.json('stats', 'openings', database, '--rules', 'kalah', '--moves', ' '.join(GAMES[0]['moves'][:9])),
            sorted(str({**game, 'id': None}) for game in found),
        ]

    def test_a_small_change_patches_the_index_and_every_count_follows(self):
        few = GAMES[:20] + season(11, 1, 'mankalah')
        self.sync(self.write('many.jsonl', GAMES[100:] * 250), self.write('few.jsonl', few))
        pages = self.sql('club.db', 'SELECT * FROM index_page')
        few = with_change(GAMES[:15], 0, **{key: GAMES[30][key] for key in ('moves', 'result', 'score')}) + GAMES[40:50]
        self.assertEqual(self.sync(self.write('few.jsonl', few), '--replace')['removed'], 6)
        self.assertTrue(self.sql('club.db', 'SELECT * FROM index_page') == pages)
        self.pitlog('db', 'check', 'club.db')
        self.sync('many.jsonl', 'few.jsonl', into='fresh.db')
        self.assertEqual(self.answers('club.db'), self.answers('fresh.db'))
        self.sql('club.db', 'DELETE FROM index_patch WHERE id = 5001')
        self.assertEqual(self.answers('club.db'), self.answers('fresh.db'))


class Marks(ImportTest):
    def test_a_tag_marks_a_run(self):
        self.sync(self.write('a.jsonl', GAMES[:5]), '--tag', 'Run=7', '--tag', 'event=Spring')
        self.assertEqual(self.sync(self.write('a.jsonl', GAMES[:7])), {'imported': 2, 'duplicates': 5})
        tagged = [{**game, 'event': 'Spring', 'tags': {'Run': '7'}} for game in GAMES[:5]]
        self.assertEqual(self.games('club.db', '--tag', 'Run=7'), tagged)
        for tag in ('Result=1-0', 'Moves=1', 'Run=', 'Date=soon', 'Run'):
            self.refusal('a.jsonl', '--tag', tag)

    def test_a_source_may_be_a_folder_or_a_glob(self):
        names = ('logs/a.jsonl', 'logs/b.jsonl', 'logs/old/a2.jsonl', 'logs2/c.jsonl')
        for number, name in enumerate(names):
            self.sync(self.write(name, GAMES[number : number + 1]))
        for source, numbers in (('logs', (0, 1, 2)), ('logs/', (0, 1, 2)), ('logs/*.jsonl', (0, 1)), ('a*', (0, 2))):
            self.assertEqual(self.games('club.db', '--source', source), [GAMES[number] for number in numbers])
        self.assertIn('no source', self.pitlog('export', 'club.db', '--to', 'pgn', '--source', 'x*', status=2).err)

    def test_a_name_that_is_nearly_a_known_one_gets_a_warning(self):
        self.store([{**GAMES[0], 'south': 'Пример Фёдор'}])
        for name, warns in (('пример фёдор', True), ('Пример Федор', True), ('ExampleBob', True), ('Bob', False)):
            told = self.pitlog('import', 'club.db', '-', '--add', stdin=jsonl([{**GAMES[1], 'south': name}])).err
            self.assertEqual('rename-player' in told, warns, name)
        self.assertIn('rename-player', self.pitlog('db', 'set', 'club.db', 1, 'North=example bob').err)
