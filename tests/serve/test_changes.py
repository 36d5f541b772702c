"""Games that are played, entered, corrected and imported through the server."""

import concurrent.futures
import gzip
import io

import openpyxl

from support import oracle
from support.server import ServerTest

SHEET = 'date,south,north,winner,rules\n' + ''.join(
    f'2026-03-1{day},Example Ann,Example Bob,Example Bob,kalah\n' for day in range(4)
)


class Playing(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def test_each_move_is_stored_before_it_is_answered(self):
        [game] = oracle.random_games(3, 1, 'kalah:pits=3,seeds=2')
        state = self.server.start(rules=game['rules'], south='Example Ann', north='Example Bob')
        for ply, move in enumerate(game['moves'], 1):
            state = self.server.act('move', state, move=move)
            self.assertEqual(self.games('club.db')[0]['moves'], game['moves'][:ply])
        self.assertEqual((state['turn'], state['result']), ('over', game['result']))
        self.assertEqual(self.server.get('/page/unfinished'), [])
        self.server.act('undo', state, 409)

    def test_the_places_of_a_sowing_pass_the_opponents_store_by(self):
        state = self.server.start(rules='kalah:pits=2,seeds=5')
        state = self.server.act('move', state, move=2)
        self.assertEqual(state['path'], [['s2', 's0', 'n1', 'n2', 's1', 's2']])

    def test_of_many_browsers_only_the_first_moves(self):
        state = self.server.start(rules='kalah')

        def move(pit):
            body = f'{{"game": "1", "version": "{state["version"]}", "move": "{pit}"}}'
            return self.server.exchange('POST', '/page/move', body, {'X-Pitlog': '1'})[0]

        with concurrent.futures.ThreadPoolExecutor(6) as browsers:
            statuses = list(browsers.map(move, range(1, 7)))
        self.assertEqual(sorted(statuses), [200] + [409] * 5)
        self.assertEqual(self.games('club.db')[0]['moves'], [str(statuses.index(200) + 1)])

    def test_against_the_computer(self):
        state = self.server.start(rules='kalah', south='Example Ann', north_computer='search:1')
        self.server.act('reply', state, 409)
        self.assertIn('no pit 7', self.server.act('move', state, 422, move=7)['error'])
        state = self.server.act('move', state, move=1)
        self.server.act('move', state, 409, move=1)
        self.server.post('/page/resign', 400, game=1, side='north')
        while state['turn'] == 'computer':
            state = self.server.act('reply', state)
        self.assertIn('is ahead', self.server.act('draw', state, 400)['error'])
        self.server.act('discard', state, 400)
        state = self.server.act('undo', state)
        self.assertEqual((state['length'], state['can_undo']), (0, False))
        self.server.act('discard', state)
        self.assertEqual(self.games('club.db'), [])

    def test_a_browser_that_missed_a_discard_cannot_move_in_the_next_game(self):
        discarded = self.server.start(rules='kalah')
        self.server.act('discard', discarded)
        self.assertEqual(self.server.start(rules='kalah')['id'], 2)
        self.server.act('move', discarded, 409, move=3)

    def test_the_terminal_goes_on_with_a_game_of_the_page_and_the_other_way_round(self):
        state = self.server.act('move', self.server.start(rules='kalah'), move=3)
        self.pitlog('record', 'club.db', '--resume', stdin='6\n')
        self.server.act('move', state, 409, move=1)
        self.server.post('/page/resign', game=1, side='north')
        [game] = self.games('club.db')
        self.assertEqual((game['moves'], game['result'], game['termination']), (['3', '6'], '1-0', 'resign'))

    def test_a_start_that_is_sent_again_begins_one_game(self):
        self.assertEqual([self.server.start(seed=seed)['id'] for seed in (7, 7, 8)], [1, 1, 2])

    def test_a_person_resigns_while_the_computer_thinks(self):
        self.server.start(south_computer='search:1')
        self.assertEqual(self.server.post('/page/resign', game=1, side='north')['result'], '1-0')

    def test_only_giving_up_goes_without_a_version(self):
        self.server.act('move', self.server.start(rules='kalah'), move=3)
        self.assertIn('version', self.server.post('/page/move', 400, game=1, move=6)['error'])
        for action in ('reply', 'undo', 'draw', 'discard'):
            self.assertIn('version', self.server.post(f'/page/{action}', 400, game=1)['error'])
        self.assertEqual(self.games('club.db')[0]['moves'], ['3'])

    def test_nobody_resigns_for_a_side_that_does_not_exist(self):
        self.server.start(rules='kalah')
        self.assertIn('not a side', self.server.post('/page/resign', 400, game=1, side='west')['error'])
        self.assertEqual(self.games('club.db')[0]['result'], '*')

    def test_the_computer_declines_a_draw_that_it_would_win(self):
        # The stores are even, and South's only move ends the game with most of the seeds in North's row.
        words = ('--rules', 'kalah:pits=3', '--position', '1,0,0/5,5,5 3-3 s', '--north', 'search:1')
        self.assertIn('is ahead', self.pitlog('record', 'club.db', *words, stdin='draw\n').out)

    def test_any_ending_is_taken_back(self):
        [game] = oracle.random_games(3, 1, 'kalah:pits=3,seeds=2')
        state = self.server.start(rules=game['rules'])
        for move in game['moves']:
            state = self.server.act('move', state, move=move)
        for ending in ({'path': '/page/resign', 'side': 'south'}, {'path': '/page/abandon'}, None):
            self.server.post('/page/take-up', game=1)
            [stored] = self.games('club.db')
            self.assertEqual(
                (stored['moves'], stored['result'], stored.get('termination')), (game['moves'][:-1], '*', None)
            )
            if ending:
                self.assertEqual(self.server.post(game=1, **ending)['turn'], 'over')
                self.assertEqual(self.server.get('/page/unfinished'), [])
        state = self.server.act('move', self.server.get('/page/playing', game=1), move=game['moves'][-1])
        self.assertEqual(state['result'], game['result'])
        self.pitlog('db', 'check', 'club.db')


class Entering(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def fields_at_fault(self, **form):
        answer = self.server.post('/page/correct', 422, **form) if 'game' in form else self.server.enter(422, **form)
        return [fault['field'] for fault in answer['faults']]

    def test_a_result_or_a_score_alone(self):
        self.server.enter(rules='kalah', result='0-1')
        self.server.enter(rules='kalah', score='28-20')
        self.assertEqual(self.fields_at_fault(rules='kalah'), ['result'])
        self.assertEqual([game['result'] for game in self.games('club.db')], ['0-1', '1-0'])

    def test_a_form_that_says_what_a_stored_game_does_is_a_question(self):
        form = {'rules': 'kalah', 'date': '2026-03-10', 'result': '0-1'}
        self.server.upload(SHEET, name='season.csv')
        [offer] = self.server.enter(409, **form)['offers']
        self.assertEqual(len(self.games('club.db')), 4)
        for _ in ('sent', 'sent again'):
            self.assertEqual(self.server.enter(form='7', **{offer['name']: offer['value']}, **form)['game'], 5)

    def test_a_fault_names_its_field_and_stores_nothing(self):
        self.assertEqual(self.fields_at_fault(rules='kalah', moves='3 3'), ['moves'])
        self.server.enter(rules='kalah', moves='3 6', result='*', date='03.09.2026')
        for field, value in (('moves', '3 3'), ('date', '31.09.2026'), ('south', ''), ('north', 'Example Ann')):
            self.assertEqual(self.fields_at_fault(game=1, **{field: value}), [field])
        self.server.post('/page/correct', game=1, moves='3 5')
        self.assertEqual(
            [(game['moves'], game['date']) for game in self.games('club.db')], [(['3', '5'], '2026-09-03')]
        )

    def test_a_date_with_slashes_is_a_question_in_english_only(self):
        offers = self.server.enter(409, result='1-0', date='03/04/2026')['offers']
        self.assertEqual([offer['value'] for offer in offers], ['2026-04-03', '2026-03-04'])
        self.serve('club.db', '--lang', 'ru').enter(result='1-0', date='03/04/2026')
        self.assertEqual(self.games('club.db')[0]['date'], '2026-04-03')

    def test_a_round_is_paired_once_and_a_form_completes_its_pairing(self):
        for status in (200, 409):
            self.server.post(
                '/page/pair', status, event='Cup', round=1, players='Example Ann\nC\nExample Bob\nD', date='2026-03-14'
            )
        self.assertEqual(self.server.enter(event='Cup', round=1, result='0-1')['game'], 1)
        games = self.games('club.db')
        self.assertEqual(
            [(game['result'], game['date']) for game in games], [('0-1', '2026-03-14'), ('*', '2026-03-14')]
        )

    def test_only_the_change_that_the_page_showed_is_taken_back(self):
        self.server.upload(SHEET, name='season.csv')
        shown = self.server.get('/page/changes')
        self.assertEqual(shown['added_by_latest'], {'total': 4, 'ids': [1, 2, 3, 4]})
        self.server.post('/page/delete', game=2)
        self.server.post('/page/undo-change', 409, change=shown['changes'][0]['id'])
        self.assertEqual(len(self.games('club.db')), 3)

    def test_a_preview_has_the_sheets_and_the_table_under_its_title(self):
        book, content = openpyxl.Workbook(), io.BytesIO()
        for row in (['A title'], ['Who', 'Whom'], ['Example Ann', 'Example Bob']):
            book.active.append(row)
        book.create_sheet('Notes')
        book.save(content)
        preview = self.server.checked(
            'POST', '/page/preview', {'name': 'a.xlsx'}, 200, content.getvalue(), {'X-Pitlog': '1'}
        )
        self.assertEqual(
            preview, {'sheets': ['Sheet', 'Notes'], 'rows': [['Who', 'Whom'], ['Example Ann', 'Example Bob']]}
        )

    def test_an_upload_is_known_again_and_an_edited_one_is_a_question(self):
        self.assertEqual(self.server.upload(SHEET, name='season.csv')['summary'], '4 games (4 new)')
        again = self.server.upload(gzip.compress(SHEET.encode('utf-16')), name='season (1).csv.gz')
        self.assertEqual(again['summary'], '4 games (0 new, 4 already there)')
        edited = SHEET.replace('Bob,kalah', 'Ann,kalah', 1)
        question = self.server.upload(edited, 409, name='season.csv')
        self.assertIn('row 2', question['error'])
        self.assertEqual([offer['value'] for offer in question['offers']], ['keep-both', 'update'])
        self.server.upload(edited, name='season.csv', meaning='update')
        self.assertEqual([game['result'] for game in self.games('club.db')], ['1-0', '0-1', '0-1', '0-1'])

    def test_a_fault_in_a_workbook_has_its_cell(self):
        book, content = openpyxl.Workbook(), io.BytesIO()
        for row in (['south', 'moves'], ['Example Ann', '3 6'], ['Example Bob', '3 3']):
            book.active.append(row)
        book.save(content)
        refusal = self.server.upload(content.getvalue(), 422, name='games.xlsx', rules='kalah')
        self.assertEqual([fault['place'] for fault in refusal['faults']], ['Sheet!B3, game 2, ply 2'])
        self.assertEqual((refusal['valid'], self.games('club.db')), (1, []))
        self.server.upload(content.getvalue(), name='games.xlsx', rules='kalah', skip_invalid='true')
        self.assertEqual([game['south'] for game in self.games('club.db')], ['Example Ann'])
