"""What the server answers: the documented routes beside their commands, and the page's lists beside a naive search."""

import concurrent.futures
import re

from support import oracle
from support.server import ServerTest
from support.tool import ROOT, SAMPLES, jsonl

RULES = 'kalah:pits=3,seeds=3'
OTHER_ROUTES = {
    'replay': {'game': 7},
    'analyze/position': {'rules': 'kalah:pits=3,seeds=2', 'moves': '1', 'time': 10},
}


def reaches(game, moves):
    """The first ply after which the game has the position that the moves lead to, or None."""
    wanted = oracle.positions({'rules': RULES, 'moves': moves})[-1]
    return next((ply for ply, position in enumerate(oracle.positions(game)) if position == wanted), None)


class Answers(ServerTest):
    def test_each_documented_route_gives_what_its_command_gives(self):
        self.pitlog('import', 'club.db', SAMPLES / 'kalah.pgn', SAMPLES / 'sharam.pgn')
        server = self.serve()
        documented = re.findall(r'(?m)^\| `api/([a-z/]+)`', (ROOT / 'docs/browser.md').read_text())
        self.assertEqual(documented, list(OTHER_ROUTES))
        for route, query in OTHER_ROUTES.items():
            database = [] if route.startswith('analyze') else ['club.db']
            flags = [word for name, value in query.items() for word in (f'--{name}', value)]
            self.assertEqual(server.get(f'/api/{route}', **query), self.json(*route.split('/'), *database, *flags))

    def test_an_address_that_is_typed_by_hand(self):
        self.store(oracle.random_games(1, 2, RULES, tags={'Run': 'a=b'}) + oracle.random_games(1, 3, RULES))
        status, answer = self.serve().exchange('GET', f'/api/stats/summary?rules={RULES}&tag=Run=a=b&distinct')
        self.assertEqual((status, answer['games']), (200, 2))

    def test_a_position_lists_its_latest_games_from_the_index_and_from_rows(self):
        games = []
        for seed, count in enumerate((9000, 4200, 30)):  # two segments of the index, and rows
            more = oracle.random_games(seed, count, RULES)
            games += [{**game, 'south': f'Example {number % 3}'} for number, game in enumerate(more)]
            self.store(games[-count:])
        self.assertEqual(self.sql('club.db', 'SELECT games FROM index_segment'), [(9000,), (4200,)])
        server = self.serve()
        for moves, query in (
            ([], {}),
            (games[5]['moves'][:2], {}),
            (games[5]['moves'][:9], {'south': 'Example 2'}),
            (games[9500]['moves'], {}),
        ):
            passing = [(id, game) for id, game in enumerate(games, 1) if query.items() <= game.items()]
            expected = [(id, ply) for id, game in passing if (ply := reaches(game, moves)) is not None][::-1]
            for offset in (0, 15, 700, 99999):
                latest = {'reverse': 'true', 'offset': offset, 'limit': 20, 'moves': ' '.join(moves)}
                got = server.get('/api/stats/games', rules=RULES, **latest, **query)
                self.assertEqual(got['total'], len(expected))
                self.assertEqual(
                    [(game['id'], game.get('ply', 0)) for game in got['games']],
                    expected[offset:][:20],
                )

    def test_graded_games_and_the_others(self):
        self.store(oracle.random_games(1, 6, RULES))
        server = self.serve()

        def listed(graded):
            return [game['id'] for game in server.get('/api/stats/games', graded=graded, reverse='true')['games']]

        self.assertEqual((listed('yes'), listed('no')), ([], [6, 5, 4, 3, 2, 1]))
        server.post('/page/grade', 404, game=7)
        for game in (1, 3, 4):
            server.post('/page/grade', game=game)
        self.assertEqual((listed('yes'), listed('no')), ([4, 3, 1], [6, 5, 2]))

    def test_the_explorer_offers_the_moves_that_nobody_played(self):
        self.store([{'rules': 'kalah', 'moves': ['3', '6']}])
        server = self.serve()
        rows = server.get('/api/stats/openings', rules='kalah', moves='3', all_moves='true')['moves']
        self.assertEqual([(row['move'], row['games']) for row in rows], [('6', 1), *((move, 0) for move in '1245')])
        self.assertEqual(server.get('/api/stats/openings', rules='kalah', moves='1 1', all_moves='true')['games'], 0)

    def test_eight_clients_during_an_import_and_with_changes(self):
        self.store(oracle.random_games(1, 10, RULES))
        server = self.serve()
        stream = self.start('import', 'club.db', '-', '--stream')

        def browse(client):
            counts = []
            for turn in range(12):
                counts.append(server.get('/api/stats/openings')['games'])
                server.get(('/page/contents', '/api/stats/games', '/api/stats/standings')[turn % 3])
                if turn % 4 == 0:
                    server.enter(rules=RULES, south=f'Example {client}', round=turn, result='1-0')
            self.assertEqual(counts, sorted(counts))

        with concurrent.futures.ThreadPoolExecutor(8) as clients:
            browsing = [clients.submit(browse, client) for client in range(8)]
            for seed in range(2, 7):
                stream.stdin.write(jsonl(oracle.random_games(seed, 1000, RULES)).encode())
                stream.stdin.flush()
            stream.stdin.close()
            for client in browsing:
                client.result()
        self.assertEqual(stream.wait(), 0)
        self.assertEqual(server.get('/api/stats/summary')['games'], 10 + 5000 + 8 * 3)
        self.pitlog('db', 'check', 'club.db')
