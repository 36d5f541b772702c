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
        state = self.server.post('/page/start', rules=game['rules'], south='Example Ann', north='Example Bob')
        for ply, move in enumerate(game['moves'], 1):
            state = self.server.act('move', state, move=move)
            self.assertEqual(self.games('club.db')[0]['moves'], game['moves'][:ply])
        self.assertEqual((state['turn'], state['result']), ('over', game['result']))
        self.assertEqual(self.server.get('/page/unfinished'), [])
        self.server.act('undo', state, 409)

    def test_the_places_of_a_sowing_pass_the_opponents_store_by(self):
        state = self.server.post('/page/start', rules='kalah:pits=2,seeds=5')
        state = self.server.act('move', state, move=2)
        self.assertEqual(state['path'], [['s2', 's0', 'n1', 'n2', 's1', 's2']])

    def test_of_many_browsers_only_the_first_moves(self):
        state = self.server.post('/page/start', rules='kalah')

        def move(pit):
            body = f'{{"game": "1", "version": "{state["version"]}", "move": "{pit}"}}'
            return self.server.exchange('POST', '/page/move', body, {'X-Pitlog': '1'})[0]

        with concurrent.futures.ThreadPoolExecutor(6) as browsers:
            statuses = list(browsers.map(move, range(1, 7)))
        self.assertEqual(sorted(statuses), [200] + [409] * 5)
        self.assertEqual(self.games('club.db')[0]['moves'], [str(statuses.index(200) + 1)])

    def test_against_the_computer(self):
        state = self.server.post('/page/start', rules='kalah', south='Example Ann', north_computer='search:1')
        self.server.act('reply', state, 409)
        self.assertIn('no pit 7', self.server.act('move', state, 422, move=7)['error'])
        state = self.server.act('move', state, move=1)
        self.server.act('move', state, 409, move=1)
        self.server.act('resign', state, 409)
        while state['turn'] == 'computer':
            state = self.server.act('reply', state)
        self.assertIn('is ahead', self.server.act('draw', state, 400)['error'])
        self.server.act('discard', state, 400)
        state = self.server.act('undo', state)
        self.assertEqual((state['length'], state['can_undo']), (0, False))
        self.server.act('discard', state)
        self.assertEqual(self.games('club.db'), [])

    def test_a_browser_that_missed_a_discard_cannot_move_in_the_next_game(self):
        discarded = self.server.post('/page/start', rules='kalah')
        self.server.act('discard', discarded)
        self.assertEqual(self.server.post('/page/start', rules='kalah')['id'], 2)
        self.server.act('move', discarded, 409, move=3)

    def test_the_terminal_goes_on_with_a_game_of_the_page_and_the_other_way_round(self):
        state = self.server.act('move', self.server.post('/page/start', rules='kalah'), move=3)
        self.pitlog('record', 'club.db', '--resume', stdin='6\n')
        self.server.act('move', state, 409, move=1)
        state = self.server.act('resign', self.server.get('/page/playing', game=1))
        [game] = self.games('club.db')
        self.assertEqual((game['moves'], game['result'], game['termination']), (['3', '6'], '1-0', 'resign'))


class Entering(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()

    def fields_at_fault(self, path, **form):
        return [fault['field'] for fault in self.server.post(path, 422, **form)['faults']]

    def test_a_result_or_a_score_alone(self):
        self.server.post('/page/enter', rules='kalah', south='Example Ann', result='0-1')
        self.server.post('/page/enter', rules='kalah', south='Example Ann', score='28-20')
        self.server.post('/page/enter', 400, rules='kalah', south='Example Ann')
        self.assertEqual([game['result'] for game in self.games('club.db')], ['0-1', '1-0'])

    def test_a_form_that_says_what_a_stored_game_does_is_a_question(self):
        form = {'rules': 'kalah', 'date': '2026-03-10', 'south': 'Example Ann', 'north': 'Example Bob', 'result': '0-1'}
        self.server.upload(SHEET, name='season.csv')
        [offer] = self.server.post('/page/enter', 409, **form)['offers']
        self.assertEqual(len(self.games('club.db')), 4)
        self.assertEqual(self.server.post('/page/enter', meaning=offer['meaning'], **form)['game'], 5)

    def test_a_fault_names_its_field_and_stores_nothing(self):
        self.assertEqual(self.fields_at_fault('/page/enter', rules='kalah', moves='3 3'), ['moves'])
        self.assertEqual(self.fields_at_fault('/page/enter', rules='kalah', result='1-0', date='03/04/2026'), ['date'])
        self.server.post('/page/enter', rules='kalah', moves='3 6')
        self.assertEqual(self.fields_at_fault('/page/correct', game=1, moves='3 3'), ['moves'])
        self.server.post('/page/correct', game=1, moves='3 5', north='Example Bob')
        self.assertEqual(
            [(game['moves'], game['north']) for game in self.games('club.db')], [(['3', '5'], 'Example Bob')]
        )

    def test_an_upload_is_known_again_and_an_edited_one_is_a_question(self):
        self.assertEqual(self.server.upload(SHEET, name='season.csv')['summary'], 'Read 4 games: 4 new.')
        again = self.server.upload(gzip.compress(SHEET.encode('utf-16')), name='season (1).csv.gz')
        self.assertEqual(again['summary'], 'Read 4 games: 0 new, 4 already there.')
        edited = SHEET.replace('Bob,kalah', 'Ann,kalah', 1)
        question = self.server.upload(edited, 409, name='season.csv')
        self.assertIn('row 2', question['error'])
        self.assertEqual([offer['meaning'] for offer in question['offers']], ['keep-both', 'update'])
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
