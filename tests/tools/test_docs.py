"""Runs the examples of the docs: in a `console` block, each `$` line must print what follows it.

A line of three dots stands for any lines. Each page has a scratch folder of its own, with a copy of the samples.
A command must exit with 0, unless the line before its block names the statuses, as in `<!-- exit 0 2 -->`.
"""

import csv
import json
import re
import shutil
import sys

from support.tool import BUILD, PARQUET, ROOT, SAMPLES, SANITIZED, ToolTest

PAGES = [*ROOT.glob('*.md'), *sorted((ROOT / 'docs').glob('*.md')), SAMPLES / 'README.md']


def examples(text):
    for named, block in re.findall(r'(?ms)^(?:<!-- exit ([\d ]+) -->\n)?```console\n(.*?)^```', text):
        commands = re.split(r'(?m)^\$ ', block)[1:]
        for example, status in zip(commands, named.split() or '0' * len(commands), strict=True):
            yield *example.split('\n', 1), int(status)


class Docs(ToolTest):
    def test_examples(self):
        count = 0
        for page in (page for page in PAGES if PARQUET or page.name != 'parquet.md'):
            folder = self.folder / page.relative_to(ROOT)
            shutil.copytree(SAMPLES, folder / 'samples')
            for command, expected, status in examples(page.read_text()):
                pattern = ''.join(
                    r'(.*\n)*?' if line == '...' else re.escape(line) + r' *\n' for line in expected.splitlines()
                )
                with self.subTest(page=page.name, command=command):
                    shown = self.command('bash', '-c', f'exec 2>&1; {command}', status=status, cwd=folder).out
                    self.assertTrue(re.fullmatch(pattern, shown), f'it prints\n{shown}')
                count += 1
        self.assertGreater(count, 20)

    def test_python_examples(self):
        if SANITIZED:
            self.skipTest('the package is not built with a sanitizer')
        shutil.copytree(SAMPLES, self.folder / 'samples')
        self.env['PYTHONPATH'] = str(BUILD / 'python')
        said = self.command(sys.executable, '-m', 'doctest', '-v', ROOT / 'docs/python.md').out
        self.assertRegex(said, r'\n[1-9]\d+ passed')

    def test_the_solutions_up_to_three_seeds_are_those_of_the_key(self):
        rows = re.findall(r'(?m)^\| `(\S+seeds=[123])` \|(.*)\|$', (ROOT / 'docs/solutions.md').read_text())
        self.assertEqual(len(rows), 9)
        with open(ROOT / 'tests/keys/kalah-values.csv') as key:
            values = {(row['rules'], row['position']): row['moves'].split() for row in csv.DictReader(key)}
        for rules, cells in rows:
            pits = ','.join(rules[-1] * 6)
            self.assertEqual([cell.strip(' *+') for cell in cells.split('|')], values[rules, f'{pits}/{pits} 0-0 s'])

    def test_links(self):
        for page in PAGES:
            for name, anchor in re.findall(r'\]\((?!https?:)([^)# ]*)#?([^) ]*)\)', page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f'{page.name} links to {name}')
                if anchor:
                    headings = re.findall(r'(?m)^#+ (.*)', target.read_text().lower())
                    anchors = [re.sub(r'[^\w -]', '', heading).replace(' ', '-') for heading in headings]
                    self.assertIn(anchor, anchors, f'{page.name} links to {name}')

    def test_every_code_has_an_example_that_gives_it(self):
        table = re.findall(
            r'(?m)^\| `([a-z-]+)` \| (error|warning) \| [^|]+ \| `(.+?)`(?: with `(.+)`)? \|$',
            (ROOT / 'docs/diagnostics.md').read_text(),
        )
        [run] = json.loads(self.pitlog('validate', SAMPLES / 'annotated.pgn', '--format', 'sarif').out)['runs']
        self.assertEqual(
            [row[:2] for row in table],
            [(rule['id'], rule['defaultConfiguration']['level']) for rule in run['tool']['driver']['rules']],
        )
        for code, _, example, flags in table:
            # The page writes raw bytes as \xff, and long repeats as "text ×count".
            text, _, count = example.partition(' ×')
            data = (text + '\n').encode().decode('unicode_escape').encode('latin-1') * int(count or 1)
            self.assertEqual(set(self.codes('-', *flags.split(), stdin=data)), {code})
            self.assertIn(code, self.pitlog('validate', '--explain', code).out)
