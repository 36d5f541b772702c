"""The checker of proof/ on the small rows of docs/solutions.md."""

import re

from support.tool import BUILD, SAMPLES, ToolTest


class SecondProof(ToolTest):
    def check(self, *words, status=0):
        return self.command(BUILD / 'proof/pitlog-proof', *words, status=status)

    def test_the_published_values_hold(self):
        page = (SAMPLES.parent / 'docs/solutions.md').read_text()
        rows = re.findall(r'^\| `(kalah\S*:seeds=[12])` \|(.*)', page, re.MULTILINE)
        self.assertEqual(len(rows), 6)
        for rules, cells in rows:
            leads = [int(lead) for lead in re.findall(r'[-+]?\d+', cells)]
            claims = [f'{pit}={lead}' for pit, lead in enumerate(leads, 1)]
            self.assertIn('Every claim holds', self.check(rules, 8, *claims, f'start={max(leads)}').out)

    def test_a_wrong_claim_is_refuted(self):
        for claim, words in (('5=8', 'after pit 5 is less than 8'), ('start=4', 'after pit 5 is more than 4')):
            self.assertIn(f"Refuted: South's lead {words}.", self.check('kalah:seeds=2', 8, claim, status=1).out)

    def test_nothing_is_claimed_of_what_cannot_be_read(self):
        for words in (('kalah:seeds=2', 8), ('oware', 8, '1=0'), ('kalah:seeds=2', 8, '7=0')):
            self.assertIn('Usage', self.check(*words, status=2).err)
