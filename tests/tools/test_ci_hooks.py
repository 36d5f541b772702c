"""The commands of the GitHub action and the pre-commit hook, run on a scratch repository."""

import re

import yaml

from support.tool import ROOT, SAMPLES, ToolTest


class Hooks(ToolTest):
    def setUp(self):
        super().setUp()
        self.command('git', 'init', '-q')
        self.write('package.json', '{"name": "example"}')
        self.write('my games/good.pgn', (SAMPLES / 'annotated.pgn').read_bytes())

    def test_action(self):
        action = yaml.safe_load((ROOT / 'action.yml').read_text())
        [step] = action['runs']['steps']

        def run(status, **inputs):
            values = {f'inputs.{name}': inputs.get(name, each['default']) for name, each in action['inputs'].items()}
            env = {
                name: re.sub(r'\${{ (\S+) }}', lambda found: values.get(found[1], ''), text)
                for name, text in step['env'].items()
            }
            return self.command(
                'bash',
                '--noprofile',
                '--norc',
                '-eo',
                'pipefail',
                '-c',
                step['run'],
                status=status,
                env={**self.env, **env, 'GITHUB_ACTION_PATH': str(ROOT)},
            ).out

        run(0)
        run(1, arguments='--strict --require-tag Date')
        run(2, paths='$(touch ran); touch ran')
        self.assertFalse((self.folder / 'ran').exists())
        self.write('my games/bad.pgn', (SAMPLES / 'broken/empty-pit.pgn').read_bytes())
        self.assertIn('::error file=my games/bad.pgn,line=4,col=6,', run(1, paths='my games\n\n'))

    def test_pre_commit_hook(self):
        [hook] = yaml.safe_load((ROOT / '.pre-commit-hooks.yaml').read_text())
        self.write('.git/hooks/pre-commit', f"#!/bin/sh\nexec '{ROOT}'/{hook['entry']}\n")
        (self.folder / '.git/hooks/pre-commit').chmod(0o755)
        commit = ('git', '-c', 'user.name=Example', '-c', 'user.email=a@example.org', 'commit', '-m', 'Add games')
        self.command('git', 'add', '.')
        self.command(*commit)
        self.command('git', 'add', self.write('bad.pgn', (SAMPLES / 'broken/empty-pit.pgn').read_bytes()))
        self.assertRegex('bad.pgn', hook['files'])
        self.assertIn('[illegal-move]', self.command(*commit, status=1).err)
