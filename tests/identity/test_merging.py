"""Merging databases, and removing the games that are stored twice."""

import random

from support import oracle
from support.logs import ImportTest, season, with_change

GAMES = season(5, 30, 'kalah:pits=4,seeds=2')


class Merging(ImportTest):
    def setUp(self):
        super().setUp()
        self.sync(self.write('log.jsonl', GAMES[:20]))
        self.pitlog('db', 'backup', 'club.db', 'laptop.db')

    def merge(self, into, other):
        return self.json('db', 'merge', into, other)

    def test_corrections_names_and_grades_pass_either_way_any_number_of_times(self):
        self.pitlog('db', 'rename-player', 'laptop.db', 'Example Bob', 'Example Rob')
        self.pitlog('db', 'set', 'laptop.db', 1, 'Round=final')
        self.pitlog('analyze', 'games', 'laptop.db', '--game', '1 2')
        self.pitlog('db', 'set', 'club.db', 1, 'Event=Spring')
        expected = with_change(
            [{**game, 'north': 'Example Rob'} for game in GAMES[:20]], 0, round='final', event='Spring'
        )
        for into, other in [('club.db', 'laptop.db'), ('laptop.db', 'club.db')] * 2:
            report = self.merge(into, other)
            self.assertEqual((report['imported'], report['conflicts']), (0, []))
            self.assert_stored(expected, into)
            self.assertEqual(self.sql(into, 'SELECT game_id FROM graded'), [(1,), (2,)])
        self.assertIn('loss', self.json('replay', 'club.db', '--game', 2)['plies'][0])
        self.assertEqual(self.sync('log.jsonl'), {'duplicates': 20})

    def test_an_old_backup_undoes_no_correction(self):
        self.pitlog('db', 'rename-player', 'club.db', 'Example Bob', 'Example Rob')
        self.pitlog('db', 'set', 'club.db', 3, 'Moves=1')
        self.sync(self.write('log.jsonl', with_change(GAMES[:19], 5, round='final')), '--replace')
        before = self.games('club.db')
        counts = {key: count for key, count in self.merge('club.db', 'laptop.db').items() if count}
        self.assertEqual(counts, {'read': 20, 'duplicates': 19, 'deleted': 1})
        self.assertEqual(self.games('club.db'), before)

    def test_deleted_games_stay_deleted_until_they_are_restored(self):
        self.pitlog('db', 'delete', 'club.db', '--game', '4 5', '--yes')
        self.assertEqual(self.merge('club.db', 'laptop.db')['deleted'], 2)
        self.assert_stored(GAMES[:3] + GAMES[5:20])
        self.pitlog('db', 'merge', 'club.db', 'laptop.db', '--restore')
        self.assertEqual(self.games('club.db', with_ids=True), self.games('laptop.db', with_ids=True))

    def test_games_that_the_other_deleted_stay_and_are_listed(self):
        self.pitlog('db', 'delete', 'laptop.db', '--game', '4 5', '--yes')
        told = self.pitlog('db', 'merge', 'club.db', 'laptop.db').out
        self.assert_stored(GAMES[:20])
        self.follow_advice(told, '--game 4-5 --yes')
        self.assert_stored(GAMES[:3] + GAMES[5:20])

    def test_an_edit_in_a_log_of_the_other_is_a_question(self):
        edited = with_change(GAMES[:20], 2, north='Example Cat')
        self.sync(self.write('theirs.jsonl', edited), into='other.db')
        told = self.pitlog('db', 'merge', 'club.db', 'other.db', status=2).err
        self.assert_stored(GAMES[:20])
        self.follow_advice(told, '--update')
        self.assert_stored(edited)

    def test_in_a_conflict_the_target_stays(self):
        self.pitlog('db', 'set', 'club.db', 2, 'Round=semifinal')
        self.pitlog('db', 'set', 'laptop.db', 2, 'Round=final', 'Event=Spring')
        conflict = {'game': 2, 'part': 'Round', 'kept': 'semifinal', 'other': 'final'}
        self.assertEqual(self.merge('club.db', 'laptop.db')['conflicts'], [conflict])
        self.assertIn("game 2 keeps Round 'semifinal'", self.pitlog('db', 'merge', 'club.db', 'laptop.db').out)
        self.assert_stored(with_change(GAMES[:20], 1, round='semifinal', event='Spring'))

    def test_a_merged_log_may_grow(self):
        self.store(season(6, 3), 'other.db')
        self.merge('other.db', 'club.db')
        self.assertEqual(self.sync(self.write('log.jsonl', GAMES), into='other.db'), {'imported': 10, 'duplicates': 20})
        self.assertEqual(self.merge('club.db', 'other.db')['imported'], 13)
        self.assertEqual(self.sync('log.jsonl'), {'duplicates': 30})
        self.assert_stored(GAMES + season(6, 3))

    def test_two_runs_of_the_same_bots_are_both_kept(self):
        rng = random.Random(7)
        repertoire = oracle.random_games(7, 4)
        runs = [rng.choices(repertoire, k=50) for _ in range(2)]
        self.store(runs[0], 'a.db')
        self.store(runs[1], 'b.db')
        self.assertEqual([self.merge('a.db', 'b.db')['imported'] for _ in range(2)], [50, 0])
        self.assertEqual(self.json('db', 'dedupe', 'a.db')['copies'], 0)


class Copies(ImportTest):
    def test_dedupe_shows_the_copies_and_then_removes_them(self):
        self.sync(self.write('a.jsonl', GAMES[:10] + GAMES[:1]))
        self.sync(self.write('b.jsonl', GAMES[:12]), '--add')
        self.pitlog('analyze', 'games', 'club.db', '--game', 13)
        before = self.read('club.db')
        self.assertRegex(self.pitlog('db', 'dedupe', 'club.db', status=2).out, r'(?s)b\.jsonl +10 +\S+a\.jsonl.*--yes')
        self.assertEqual(self.read('club.db'), before)
        self.assertEqual(self.json('db', 'dedupe', 'club.db', '--yes')['deleted'], 10)
        self.assert_stored(GAMES[:12] + GAMES[:1])
        self.assertEqual(self.sql('club.db', 'SELECT game_id FROM graded'), [(2,)])
        self.assertEqual(self.sync('a.jsonl', 'b.jsonl'), {'duplicates': 23})
        self.assertIn('No game is stored twice', self.pitlog('db', 'dedupe', 'club.db').out)
