"""Runs `pitlog serve` on loopback, and talks to it."""

import http.client
import json
import urllib.parse
import uuid

from support.tool import ToolTest


class Server:
    def __init__(self, test, *words):
        self.test = test
        self.process = test.start('serve', *words, '--port', 0, '--no-open')
        self.link = self.process.stdout.readline().decode().strip()
        test.assertRegex(self.link, r'^http://127\.0\.0\.\d:\d+/', self.link or self.process.stderr.read())
        self.address = urllib.parse.urlsplit(self.link)
        self.token = self.address.path.strip('/')
        test.addCleanup(self.stop)

    def stop(self):
        """A sanitizer's finding shows in the status."""
        if self.process.poll() is None:
            self.process.terminate()
            self.test.assertEqual(self.process.wait(120), 0, self.process.stderr.read())

    def exchange(self, method, target, body=None, headers=(), prefix=None):
        """The status, and the body: as text, or parsed if it is JSON."""
        connection = http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=600)
        try:
            connection.request(method, (f'/{self.token}' if prefix is None else prefix) + target, body, dict(headers))
            response = connection.getresponse()
            self.headers, text = response.headers, response.read().decode()
        finally:
            connection.close()
        return response.status, json.loads(text) if 'json' in response.headers['Content-Type'] else text

    def checked(self, method, path, query, status, body=None, headers=()):
        query = {name.replace('_', '-'): value for name, value in query.items()}
        got, answer = self.exchange(method, f'{path}?{urllib.parse.urlencode(query, doseq=True)}', body, headers)
        self.test.assertEqual(got, status, answer)
        return answer

    def get(self, path, status=200, headers=(), **query):
        return self.checked('GET', path, query, status, headers=headers)

    def post(self, path, status=200, headers=(), **form):
        body = json.dumps({name.replace('_', '-'): str(value) for name, value in form.items()})
        return self.checked('POST', path, {}, status, body, {'X-Pitlog': '1', **dict(headers)})

    def upload(self, content, status=200, **query):
        body = content.encode() if isinstance(content, str) else content
        return self.checked('POST', '/page/import', query, status, body, {'X-Pitlog': '1'})

    def start(self, status=200, **form):
        return self.post('/page/start', status, **{'south': 'Example Ann', 'north': 'Example Bob', **form})

    def enter(self, status=200, headers=(), **form):
        players = {'south': 'Example Ann', 'north': 'Example Bob'}
        return self.post('/page/enter', status, headers, **{'form': uuid.uuid4(), **players, **form})

    def act(self, action, state, status=200, **form):
        """Changes a game in progress, as a page that has seen `state` would."""
        return self.post(f'/page/{action}', status, game=state['id'], version=state['version'], **form)


class ServerTest(ToolTest):
    def serve(self, *words):
        return Server(self, *(words or ['club.db']))
