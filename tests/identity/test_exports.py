"""Importing an export into its own database, whose games are no longer as their logs had them."""

from support.logs import ImportTest, season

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
