"""The manual pages and the completions, in the programs that use them."""

import re

from support.tool import BUILD, COMMANDS, Terminal, ToolTest

SHARE = BUILD / 'share'
# What is typed, and what one Tab makes of it.
TYPED = {
    'pitlog val': 'pitlog validate',
    'pitlog stats op': 'pitlog stats openings',
    'pitlog stats openings cl': 'pitlog stats openings club.db',
    'pitlog stats openings club.db --min-g': 'pitlog stats openings club.db --min-games',
    'pitlog stats openings club.db --sort ma': 'pitlog stats openings club.db --sort margin',
    'pitlog import club.db --rules man': 'pitlog import club.db --rules mankalah',
    'pitlog export club.db --to parq': 'pitlog export club.db --to parquet',
    'pitlog export club.db -o cl': 'pitlog export club.db -o club.db',
    'pitlog db rename-player --form': 'pitlog db rename-player --format',
}


class Manuals(ToolTest):
    def listed(self, *words):
        return re.findall(r'(?m)^  ([a-z-]+)  ', self.pitlog(*words, '--help').out.partition('ommands:')[2])

    def page(self, name):
        shown = self.command('groff', '-man', '-ww', '-Tutf8', '-P-cbou', '-rLL=200n', SHARE / f'man/man1/{name}.1')
        self.assertEqual(shown.err, '')
        return shown.out

    def test_each_page_has_all_that_the_help_has(self):
        self.assertEqual(re.findall(r'pitlog-(\w+)\(1\)', self.page('pitlog')), self.listed())
        self.assertCountEqual(self.listed(), COMMANDS)
        for tool in self.listed():
            page = self.page(f'pitlog-{tool}')
            for words in [(tool,), *((tool, command) for command in self.listed(tool))]:
                shown, examples = self.pitlog(*words, '--help').out.split('Examples:\n')
                for text in [*re.findall(r'--(?!help|version)[a-z-]+', shown), *examples.strip().splitlines()]:
                    self.assertIn(text.strip(), page)

    def complete(self, shell, set_up):
        """Each line is typed with a Tab after it, and then run: `pitlog` is a function that shows its words."""
        self.write('club.db', '')
        self.env['HOME'] = str(self.folder)
        terminal = Terminal(self, program=shell)
        terminal.type(f'{set_up}; pitlog() {{ echo "<pitlog $*>"; }}; PS1=rea""dy%\n')
        for typed, completed in TYPED.items():
            terminal.expect('ready')
            terminal.type(f'{typed}\t\n')
            self.assertIn(f'<{completed}>', terminal.expect(r'<pitlog [^$]*?>'))

    def test_bash(self):
        self.complete(('bash', '--norc'), f'. "{SHARE}/bash-completion/completions/pitlog"')

    def test_zsh(self):
        self.complete(('zsh', '-f'), f'fpath+=("{SHARE}/zsh/vendor-completions"); autoload compinit; compinit -u -D')

    def test_fish(self):
        self.write('club.db', '')
        self.env['HOME'] = str(self.folder)
        script = SHARE / 'fish/vendor_completions.d/pitlog.fish'
        for typed, completed in TYPED.items():
            shown = self.command('fish', '--no-config', '-c', f'source "{script}"; complete -C "{typed}"')
            self.assertEqual(
                ([line.split('\t')[0] for line in shown.out.splitlines()], shown.err), (completed.split()[-1:], '')
            )
