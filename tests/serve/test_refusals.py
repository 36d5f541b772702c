"""Each thing that the server refuses, and how it starts. It listens on loopback throughout."""

import concurrent.futures
import json
import re
import sqlite3
import uuid

from support.server import ServerTest
from support.tool import ROOT, frozen

MEBIBYTE = 1 << 20
OWN_HEADER = {'X-Pitlog': '1'}
ROUTES = [
    route
    for path in (ROOT / 'lib/pitlog/serve').glob('*_routes.cpp')
    for route in re.findall(r'{"(/[a-z/-]+)", (\w+),', path.read_text())
]
CHANGES = [path for path, kind in ROUTES if kind in ('change', 'upload')]
QUESTIONS = ['/api/stats/summary', *(path for path, _ in ROUTES if path not in CHANGES)]
GAME = {'rules': 'kalah', 'south': 'Example Ann', 'moves': ['3', '6']}


class Refusals(ServerTest):
    def setUp(self):
        super().setUp()
        self.store([GAME])

    def refused(self, answer, status, reason):
        self.assertEqual(answer[0], status, answer)
        self.assertIn(reason, answer[1]['error'])

    def test_a_forwarded_port_is_served(self):
        server = self.serve()
        self.assertIn('<!doctype', server.get('/', headers={'Host': '192.0.2.1:9'}))
        self.assertEqual(server.headers['Content-Security-Policy'], "frame-ancestors 'none'")
        server.enter(headers={'Host': '192.0.2.1:9', 'Origin': 'http://192.0.2.1:9'}, result='1-0')

    def test_the_cookies_of_other_programs_do_no_harm(self):
        server, cookies = self.serve(), {'Cookie': 'other=' + 'x' * 20_000}
        self.assertIn('<!doctype', server.get('/', headers=cookies))
        self.assertEqual(server.get('/api/stats/summary', headers=cookies)['games'], 1)
        self.refused(server.exchange('GET', '/api/stats/summary', headers=cookies, prefix=''), 403, 'whole link')

    def test_changes_from_another_site(self):
        server = self.serve()
        self.assertIn('/page/enter', CHANGES)
        for path in CHANGES:
            for headers in (
                {},
                {**OWN_HEADER, 'Origin': 'http://games.example'},
                {**OWN_HEADER, 'Origin': 'http://127.0.0.1:1'},
                {**OWN_HEADER, 'Origin': 'null'},
                {**OWN_HEADER, 'Sec-Fetch-Site': 'same-site'},
            ):
                self.refused(server.exchange('POST', path, '', headers), 403, 'other sites')
            for method in ('GET', 'OPTIONS', 'PUT'):
                self.refused(server.exchange(method, path), 405, 'takes POST')
                self.assertIsNone(server.headers['Access-Control-Allow-Origin'])
        for path in QUESTIONS:
            self.refused(server.exchange('GET', path, headers={'Sec-Fetch-Site': 'cross-site'}), 403, 'other sites')
            self.refused(server.exchange('POST', path, '', OWN_HEADER), 405, 'takes GET')

    def test_read_only_changes_nothing_of_an_old_database(self):
        self.write('old.db', frozen('format-1.db'))
        server = self.serve('old.db', '--read-only')
        for path in CHANGES:
            self.refused(server.exchange('POST', path, '', OWN_HEADER), 403, '--read-only')
        self.assertEqual(server.get('/page/contents')['games'], len(self.games('old.db')))
        self.assertEqual(server.get('/api/stats/games', limit=1, graded='no')['games'][0]['graded'], False)
        server.stop()
        self.assertEqual(self.read('old.db'), frozen('format-1.db'))

    def test_nobody_is_served_without_the_token(self):
        server = self.serve()
        self.assertRegex(server.token, '^[0-9a-f]{32}$')
        for prefix in ('', '/', f'/{server.token[:-1]}', f'/{server.token[::-1]}', f'/{server.token}0'):
            for path in ('/', '/nothing', *QUESTIONS):
                self.refused(server.exchange('GET', path, prefix=prefix), 403, 'needs the whole link')
            for path in CHANGES:
                self.refused(server.exchange('POST', path, '', OWN_HEADER, prefix), 403, 'needs the whole link')
        status, page = server.exchange('GET', '/', headers={'Accept': 'text/html'}, prefix='')
        self.assertEqual(status, 403)
        self.assertIn('<h1>This page needs its whole link</h1>', page)
        self.assertNotIn(server.token, page)

    def test_the_token_is_kept_for_the_user(self):
        first = self.serve().token
        self.assertEqual(self.serve('./club.db', '--listen', '127.0.0.1').token, first)
        others = [self.serve(*words).token for words in (['other.db'], ['club.db', '--read-only'])]
        renewed = self.serve('club.db', '--new-token').token
        self.assertEqual(len({first, renewed, *others}), 4)
        self.assertEqual(self.serve().token, renewed)
        self.assertEqual((self.folder / '.state/pitlog').stat().st_mode & 0o777, 0o700)

    def test_the_qr_code_is_the_link(self):
        server = self.serve('club.db', '--listen', '127.0.0.1')
        rows = []
        while (line := server.process.stdout.readline().decode().rstrip('\n')).startswith('█'):
            for light in ('█▀', '█▄'):
                rows += [b''.join((b'\xff' if block in light else b'\0') * 4 for block in line)] * 4
        self.write('code.pgm', f'P5 {len(rows[0])} {len(rows)} 255\n'.encode() + b''.join(rows))
        self.assertEqual(self.command('zbarimg', '--quiet', '--raw', '--nodbus', 'code.pgm').out.strip(), server.link)

    def test_no_route_runs_a_bot(self):
        self.write('bot', '#!/bin/sh\ntouch ran\nsleep 60\n')
        (self.folder / 'bot').chmod(0o755)
        self.pitlog('record', 'club.db', '--rules', 'kalah', '--south', 'Ann', '--north', 'search:1', stdin='3\n')
        self.sql('club.db', "UPDATE recording SET settings = replace(settings, 'search:1', 'bot:./bot')")
        server = self.serve()
        for form in ({'north': 'bot:./bot'}, {'north_computer': 'Mine=mankalah:./bot'}):
            self.assertIn('runs no bot', server.post('/page/start', 403, rules='kalah', **form)['error'])
        self.assertEqual(server.get('/page/unfinished'), [])
        server.get('/page/playing', 403, game=2)
        server.post('/page/correct', game=2, north='bot:./bot', result='1-0', termination='resign')
        self.assertIn('runs no bot', server.post('/page/take-up', 403, game=2)['error'])
        server.post('/page/reply', 403, game=2, version='')
        self.assertFalse((self.folder / 'ran').exists())
        server.post('/page/start', 400, north_computer='search:30')
        server.post('/page/start', 400, north='random')
        server.post('/page/start', 400, south_computer='random', north_computer='random')

    def test_no_route_reads_a_path(self):
        self.write('secret.jsonl', [GAME] * 2)
        self.write('pitlog.toml', 'rules = "kalah"')
        server = self.serve()
        for path in ('/secret.jsonl', '/club.db', '/../secret.jsonl', '/page/../secret.jsonl'):
            self.refused(server.exchange('GET', path), 404, 'there is nothing at')
        self.assertIn("no option 'source'", server.get('/api/stats/games', 400, source='secret.jsonl')['error'])
        server.get('/api/stats/games', 400, game='-')
        self.assertEqual(server.upload('', name='secret.jsonl')['summary'], '0 games (0 new)')
        self.assertIn('rules', server.upload('1. 3-6 *', 422, name='a.pgn')['faults'][0]['message'])

    def test_parameters_that_are_not_right(self):
        server = self.serve()
        for path, query, status, reason in (
            ('/api/stats/summary', {'palyer': 'Ann'}, 400, "no option 'palyer'"),
            ('/api/stats/summary', {'player': ['a', 'b']}, 400, 'given twice'),
            ('/api/stats/summary', {'player': 'Example An'}, 400, "did you mean 'Example Ann'"),
            ('/api/stats/summary', {'player': b'\xff'}, 400, 'not UTF-8'),
            ('/api/stats/summary', {'since': 'soon'}, 400, "since: write 'soon' as"),
            ('/api/stats/summary', {'distinct': 'maybe'}, 400, 'true or false'),
            ('/api/stats/summary', {'rules': 'chess'}, 400, 'rules: '),
            ('/api/stats/openings', {'moves': '3 3'}, 400, 'pit 3 is empty'),
            ('/api/stats/openings', {'moves': '3 ' * 5000}, 414, 'too long'),
            ('/api/stats/games', {'limit': 1001}, 400, 'from 0 to 1000'),
            ('/api/replay', {}, 400, "'game' is missing"),
            ('/api/replay', {'game': 2}, 404, 'has no game 2'),
            ('/api/analyze/position', {'time': 11}, 400, 'up to 10'),
            ('/api/analyze/position', {'time': 'nan'}, 400, 'time: '),
        ):
            self.assertIn(reason, server.get(path, status, **query)['error'])
        self.refused(server.exchange('POST', '/page/enter', '{"result": 1}', OWN_HEADER), 400, 'JSON object of strings')

    def test_bodies_that_are_too_large_or_of_unknown_size(self):
        server = self.serve()
        self.assertIn('at most 64 MiB', server.upload(bytes(64 * MEBIBYTE + 1), 413, name='a.pgn')['error'])
        self.assertIn('at most 1 MiB', server.post('/page/enter', 413, moves=' ' * MEBIBYTE)['error'])
        packed = self.command('zstd', stdin=b'\n' * MEBIBYTE).stdout * 513
        self.assertIn('more than 512 MiB', server.upload(packed, 413, name='a.pgn.zst')['error'])
        for header in ({'Transfer-Encoding': 'chunked'}, {'Content-Encoding': 'gzip'}):
            self.refused(server.exchange('POST', '/page/import', None, {**OWN_HEADER, **header}), 411, 'Content-Length')

    def refusals_among(self, count, request, release):
        """Sends so many requests at once, and calls `release` when one is answered."""
        with concurrent.futures.ThreadPoolExecutor(count) as clients:
            sent = [clients.submit(request) for _ in range(count)]
            first = next(concurrent.futures.as_completed(sent)).result()
            release()
        return first, sorted(each.result()[0] for each in sent)

    def test_too_many_requests_at_once(self):
        server = self.serve()
        writer = sqlite3.connect(self.folder / 'club.db', isolation_level=None)
        writer.execute('BEGIN IMMEDIATE')
        form = {'result': '1-0', 'south': 'Example Ann', 'north': 'Example Bob', 'another': 'true'}

        def send():
            return server.exchange('POST', '/page/enter', json.dumps({**form, 'form': str(uuid.uuid4())}), OWN_HEADER)

        first, statuses = self.refusals_among(25, send, writer.close)
        self.refused(first, 503, 'at work on 24 requests')
        self.assertEqual((statuses, len(self.games('club.db'))), ([200] * 24 + [503], 25))

    def test_too_many_analyses_at_once(self):
        server = self.serve()
        first, _ = self.refusals_among(
            10, lambda: server.exchange('GET', '/api/analyze/position?rules=kalah:pits=12&time=10'), server.stop
        )
        self.refused(first, 503, 'the solver has 8 requests waiting')


class Starting(ServerTest):
    def test_it_makes_a_database_and_opens_the_browser(self):
        self.write('bin/xdg-open', '#!/bin/sh\necho "$1" > opening && mv opening opened\n')
        (self.folder / 'bin/xdg-open').chmod(0o755)
        self.env['PATH'] = f'{self.folder}/bin:{self.env["PATH"]}'
        process = self.start('serve', 'new.db', '--port', 0)
        link = process.stdout.readline()
        self.assertEqual(process.stdout.readline(), b'Serving new.db, which is new. Ctrl-C stops.\n')
        self.wait_until((self.folder / 'opened').exists)
        # Other users can see a command's words, so those must not have the token.
        opened = self.read('opened').decode().strip()
        self.assertNotIn(link.decode().split('/')[3], opened)
        self.assertIn(b'url=' + link.strip(), self.read(opened))
        self.assertEqual(self.games('new.db'), [])

    def test_what_it_cannot_serve(self):
        port = self.serve().address.port
        self.write('log.pgn', '1. 3 *')
        for words, reason in (
            (('other.db', '--port', port), 'Address already in use'),
            (('--listen', 'other.db'), 'name the database first'),
            (('log.pgn',), 'not a pitlog database'),
            (('other.db', '--read-only'), 'No such file'),
            (('log.pgn', '--listen'), 'not a pitlog database'),
        ):
            self.assertIn(reason, self.pitlog('serve', *words, '--no-open', status=2).err)
        self.assertFalse((self.folder / 'other.db').exists())
