"""The command, the route and Python take each option of each question, and give the same JSON."""

import json
import re
import sys

from support.server import ServerTest
from support.tool import BUILD, SAMPLES, SANITIZED

# A value to try, by the flag, or else by what the help calls the value.
VALUES = {
    '--anchor': 'Example Ann=1700',
    '--by': 'event',
    '--compare': 'Example Ann,Example Bob',
    '--termination': 'resign',
    'DATE': '2026-03',
    'ELO0,ELO1': '0,50',
    'EVENT': 'Generated example',
    'FROM-TO': '0-50',
    'IDS': '3,20-40',
    'MOVES': '3 6',
    'N': '3',
    'NAME=VALUE': 'Place=kitchen',
    'P': '4,4,0,5,5,5/4,4,4,4,4,4 1-0 s',
    'PLAYER': 'Пример Дима',
    'R': 'kalah-home',
    'RESULT': '0-1',
    'SHAPE': '*,*,*,*,*,9+/*,*,*,*,*,*',
}
# They say how the command shows an answer, but for the last: no request may name a file.
OF_THE_COMMAND = {'--help', '--version', '--lang', '--format', '--source'}
ASK_IN_PYTHON = """
import json, sys, pitlog
for question, options in json.load(sys.stdin):
    try:
        print(json.dumps(pitlog.Database('club.db').stats(question, **options)))
    except (pitlog.Error, ValueError):
        print('null')
"""


class Doors(ServerTest):
    def questions(self):
        names = re.findall(r'(?m)^  ([a-z]+)  +[A-Z]', self.pitlog('stats', '--help').out)
        return [name for name in names if name != 'report']

    def options(self, question):
        """Each flag with a value, which is True for a switch. One that no table above knows gets `1`."""
        described = self.pitlog('stats', question, '--help').out
        for flag, value, words in re.findall(r'(?m)^  (?:-\w,)?(--[a-z-]+) ?(\S*)\s+(.*)', described):
            if flag not in OF_THE_COMMAND:
                other = words.split()[-1] if value == 'WORD' else value.split('|')[-1] if '|' in value else '1'
                yield flag, VALUES.get(flag) or VALUES.get(value, other) if value else True

    def test_each_option_of_each_question(self):
        self.pitlog('import', 'club.db', SAMPLES / 'kalah.pgn')
        server, asked, answers = self.serve(), [], []
        for question in self.questions():
            for flag, value in self.options(question):
                words = [flag] if value is True else [flag, value]
                done = self.pitlog('stats', question, 'club.db', *words, '--format', 'json', status=(0, 2))
                answer = json.loads(done.out) if done.returncode == 0 else None
                served = server.get(f'/api/stats/{question}', 200 if answer else 400, **{flag[2:]: value})
                if answer:
                    self.assertEqual(served, answer, [question, *words])
                else:
                    self.assertIn(served['error'].removeprefix(flag[2:]), done.err)
                asked.append((question, {flag[2:].replace('-', '_'): value}))
                answers.append(answer)
        self.assertGreater(sum(answer is not None for answer in answers), 160)
        if not SANITIZED:
            self.env['PYTHONPATH'] = str(BUILD / 'python')
            lines = self.command(sys.executable, '-c', ASK_IN_PYTHON, stdin=json.dumps(asked)).out.splitlines()
            for each, line, answer in zip(asked, lines, answers, strict=True):
                self.assertEqual(json.loads(line), answer, each)
