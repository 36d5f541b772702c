"""Importing an export into its own database, whose games are no longer as their logs had them."""

from support.logs import ImportTest, season, with_change

SPRING, SUMMER, AUTUMN = season(1, 12), season(2, 9), season(3, 4)


def played_by(south, games):
    return [{**game, 'south': south} for game in games]


class Exports(ImportTest):
    def import_seasons(self, *flags):
        self.sync(self.write('spring.jsonl', SPRING), *flags)
        self.sync(self.write('summer.jsonl', SUMMER), *flags)

    def rename(self, old, new):
        self.pitlog('db', 'rename-player', 'club.db', old, new)

    def export(self, *flags):
        self.pitlog('export', 'club.db', '-o', 'export.pgn', *flags)
        return 'export.pgn'

    def test_corrected_games_of_several_logs(self):
        self.import_seasons()
        for game in (1, 3, 16):
            self.pitlog('db', 'set', 'club.db', game, 'South=Example Cat')
        self.assertEqual(self.sync(self.export()), {'duplicates': 21})

    def test_a_corrected_game_alone(self):
        self.import_seasons()
        self.pitlog('db', 'set', 'club.db', 16, 'Place=garden')
        self.assertEqual(self.sync(self.export('--game', 16)), {'duplicates': 1})

    def test_a_player_who_was_renamed_in_every_game(self):
        self.import_seasons()
        self.rename('Example Ann', 'Example Anna')
        self.assertEqual(self.sync(self.export()), {'duplicates': 21})
        self.assert_stored(played_by('Example Anna', SPRING + SUMMER))

    def test_a_player_who_was_renamed_in_one_log(self):
        self.import_seasons()
        self.sync(self.write('autumn.jsonl', played_by('Example Cat', AUTUMN)))
        self.rename('Example Cat', 'Example Kate')
        self.assertEqual(self.sync(self.export()), {'duplicates': 25})

    def test_both_players_renamed_and_one_again_after_the_export(self):
        self.import_seasons()
        self.rename('Example Ann', 'Example Anna')
        self.rename('Example Bob', 'Example Rob')
        exported = self.export()
        self.rename('Example Anna', 'Example Hanna')
        self.assertEqual(self.sync(exported), {'duplicates': 21})

    def test_games_that_were_tagged_on_import(self):
        self.import_seasons('--tag', 'Run=7', '--tag', 'South=Example Cat')
        self.rename('Example Cat', 'Example Kate')
        self.assertEqual(self.sync(self.export()), {'duplicates': 21})

    def test_a_selection_that_is_mostly_from_one_log(self):
        self.sync(self.write('spring.jsonl', played_by('Example Cat', SPRING)))
        self.sync(self.write('summer.jsonl', SUMMER[:7] + played_by('Example Cat', SUMMER[7:])))
        self.assertEqual(self.sync(self.export('--player', 'Example Cat')), {'duplicates': 14})

    def test_such_a_selection_with_a_corrected_game(self):
        self.sync(self.write('spring.jsonl', played_by('Example Cat', SPRING)))
        self.sync(self.write('summer.jsonl', SUMMER[:7] + played_by('Example Cat', SUMMER[7:])))
        self.pitlog('db', 'set', 'club.db', 3, 'Place=garden')
        self.assertEqual(self.sync(self.export('--player', 'Example Cat')), {'duplicates': 14})

    def test_a_grown_log_keeps_a_game_that_another_run_of_repeating_bots_has(self):
        one, other, third = AUTUMN[:3]
        self.sync(self.write('monday.jsonl', [one, one, other, other, third]))
        self.sync(self.write('tuesday.jsonl', SPRING))
        self.assertEqual(self.sync(self.write('tuesday.jsonl', [*SPRING, third])), {'imported': 1, 'duplicates': 12})

    def test_an_export_that_has_grown_adds_only_its_new_games(self):
        self.import_seasons()
        self.rename('Example Ann', 'Example Anna')
        grown = played_by('Example Anna', SPRING + SUMMER + AUTUMN)
        self.assertEqual(self.sync(self.write('year.jsonl', grown)), {'imported': 4, 'duplicates': 21})
        self.assertEqual(self.sync('year.jsonl'), {'duplicates': 25})
        self.assert_stored(grown)

    def test_add_still_adds_it(self):
        self.import_seasons()
        self.rename('Example Ann', 'Example Anna')
        self.assertEqual(self.sync(self.export(), '--add'), {'imported': 21})

    def test_a_renamed_bot_that_repeats_itself_keeps_all_its_games(self):
        one, other = AUTUMN[:2]
        self.sync(self.write('monday.jsonl', played_by('bot-1', [one, one, other, other])))
        self.rename('bot-1', 'bot-2')
        tuesday = self.write('tuesday.jsonl', played_by('bot-2', [other, one, one, other]))
        self.assertEqual(self.sync(tuesday), {'imported': 4})


class Ids(ImportTest):
    def setUp(self):
        super().setUp()
        self.sync(self.write('spring.jsonl', SPRING))
        self.exported = self.games('club.db', with_ids=True)

    def test_every_export_that_has_room_carries_them_to_another_database(self):
        ids = self.lasting_ids()
        self.assertEqual(len(set(ids.values())), len(SPRING))
        self.pitlog('db', 'set', 'club.db', 1, 'South=Example Cat')
        for number, flags in enumerate((['pgn'], ['jsonl'], ['json'], ['csv'], ['csv', '--plies'])):
            self.sync('-', into=f'{number}.db', stdin=self.pitlog('export', 'club.db', '--to', *flags).stdout)
            self.assertEqual(self.lasting_ids(f'{number}.db'), ids, flags)
        for flags in (['csv', '--plain'], ['text']):
            self.assertNotIn(ids['1.1'], self.pitlog('export', 'club.db', '--to', *flags).out)

    def test_a_game_is_known_by_its_id_when_nothing_else_stands(self):
        self.write('one.jsonl', [{**SUMMER[0], 'pitlog_id': self.exported[4]['pitlog_id']}])
        self.follow_advice(self.refusal('one.jsonl'), '--update')
        self.assertEqual(self.games('club.db'), with_change(SPRING, 4, **SUMMER[0]))

    def test_of_a_copied_row_the_unchanged_one_keeps_the_id(self):
        copied = {**SUMMER[0], 'pitlog_id': self.exported[4]['pitlog_id']}
        self.write('sheet.jsonl', [copied, *self.exported])
        self.assertEqual(self.sync('sheet.jsonl'), {'imported': 1, 'duplicates': 12})
        self.assertEqual(self.games('club.db', with_ids=True)[:-1], self.exported)
        self.assertEqual(len(set(self.lasting_ids().values())), 13)
        self.assertEqual(self.sync('sheet.jsonl'), {'duplicates': 13})

    def test_a_spoiled_id_is_an_error(self):
        self.write('a.jsonl', [{**SPRING[0], 'pitlog_id': 'g12'}])
        self.assertIn('g12', self.pitlog('import', 'club.db', 'a.jsonl', status=1).err)

    def test_no_number_is_given_twice(self):
        self.pitlog('db', 'delete', 'club.db', '--game', 12, '--yes')
        self.store(SUMMER[:1])
        self.pitlog('db', 'undo', 'club.db', '--yes')
        self.store(SUMMER[1:2])
        self.assertEqual(self.ids()['2.2'], 14)
