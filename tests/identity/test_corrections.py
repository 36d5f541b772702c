"""Correcting a stored game with `db set` and `db edit`."""

import pathlib
import re

from support import oracle
from support.logs import ImportTest, season

GAME, OTHER = ({**game, 'tags': {'Place': 'kitchen'}} for game in season(8, 2))


class Corrections(ImportTest):
    def setUp(self):
        super().setUp()
        self.store([GAME])
        self.env['TMPDIR'] = str(self.folder)

    def set(self, *settings, **options):
        return self.pitlog('db', 'set', 'club.db', 1, *settings, **options)

    def edit(self, editor, **options):
        self.env['EDITOR'] = editor
        return self.pitlog('db', 'edit', 'club.db', 1, **options)

    def test_a_supply_that_was_edited_by_hand_is_named_as_damage(self):
        self.sql('club.db', 'UPDATE supply SET first_game = 0')
        self.assertIn('is impossible', self.refusal(self.write('a.jsonl', [GAME])))

    def test_new_moves_bring_their_own_outcome(self):
        self.set('Moves=' + ' '.join(OTHER['moves']))
        self.assert_stored([{**OTHER, 'round': GAME['round']}])
        self.set('Ходы=3 6 2 5')
        [game] = self.games('club.db')
        self.assertEqual((game['moves'], game['result'], game['tags']), (['3', '6', '2', '5'], '*', GAME['tags']))
        position = oracle.positions(game)[-1].text
        self.assertEqual(self.json('stats', 'openings', 'club.db', '--position', position)['games'], 1)

    def test_every_name_that_the_readers_know(self):
        self.set('Юг=Пример Аня', 'player2=Example Cat', 'place=garden', 'ДАТА=2026-03-14', 'comments={"1":"bold"}')
        changes = {'south': 'Пример Аня', 'north': 'Example Cat', 'date': '2026-03-14', 'comments': {'1': 'bold'}}
        self.assert_stored([{**GAME, **changes, 'tags': {'Place': 'garden'}}])

    def test_what_changes_nothing_says_so(self):
        self.assertEqual(self.set('Place=kitchen').out, 'Game 1 is unchanged.\n')
        self.assertEqual(self.edit('true').out, 'Game 1 is unchanged.\n')

    def test_a_fault_changes_nothing(self):
        self.assertIn('pit 3 is empty', self.set('Moves=3 3', status=1).err)
        self.assertIn('set twice', self.set('South=A', 'Юг=B', status=2).err)
        self.assertIn('failed', self.edit('false', status=2).err)
        self.assertIn('no game in it', self.edit('truncate -s 0', status=2).err)
        self.assert_stored([GAME])

    def test_edit(self):
        self.assertEqual(self.edit('sed -i s/kitchen/garden/').out, 'Game 1 is corrected.\n')
        self.assert_stored([{**GAME, 'tags': {'Place': 'garden'}}])
        self.assertEqual(list(self.folder.glob('pitlog-*')), [])

    def test_a_faulty_edit_is_kept_for_another_try(self):
        told = self.edit("sed -i 's/^1[.] ./1. 9/'", status=1).err
        self.assertRegex(told, r'game-1\.pgn:\d+:4: error')
        self.assertIn('1. 9', pathlib.Path(re.search('kept in (.*)', told)[1]).read_text())
        self.assert_stored([GAME])
