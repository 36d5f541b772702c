"""Counts of moves, and single steps. tests/keys/README.md says where the keys come from."""

import csv

from support.tool import ROOT, SANITIZED, ToolTest


def rows(name):
    with open(ROOT / 'tests/keys' / name, newline='', encoding='utf-8') as table:
        return list(csv.DictReader(table))


class Moves(ToolTest):
    def test_perft(self):
        for row in rows('perft.csv'):
            counted = self.json('rules', 'perft', '--rules', row['rules'], '--depth', row['depth'])
            self.assertEqual(counted['nodes'], int(row['nodes']), row)

    def test_perft_of_the_sowing_games(self):
        for row in rows('sowing-perft.csv'):
            counted = self.json('rules', 'perft', '--rules', row['rules'], '--depth', row['depth'])
            self.assertEqual(counted['nodes'], int(row['count']), row)

    def test_the_published_count_of_oware(self):
        if SANITIZED:
            self.skipTest('it would take minutes')
        self.assertEqual(self.json('rules', 'perft', '--rules', 'oware', '--depth', 12)['nodes'], 460_005_710)

    def test_steps(self):
        for row in rows('steps.csv'):
            place = ('--rules', row['rules'], '--position', row['position'])
            game = self.json('replay', *place, '--moves', row['move'])
            self.assertEqual((game['plies'][0]['position'], game['result']), (row['after'], row['result']), row)
            self.assertEqual(self.json('rules', 'perft', *place, '--depth', 1)['nodes'], len(row['legal'].split()))
            self.write(
                'legal.jsonl',
                [
                    {'rules': row['rules'], 'position': row['position'], 'moves': [move]}
                    for move in row['legal'].split()
                ],
            )
            self.assertEqual(self.codes('legal.jsonl'), [])
