"""A season's figures for parents: the change of the ratings, and a report with short names."""

import html
import math

from support.tool import ToolTest

ANN, BOB = 'Example Anna <Smith>', 'Example Anna <Stone>'


def month(date, wins, losses):
    """Each takes each side equally often, so moving first is worth nothing."""
    games = []
    for winner, loser in [(ANN, BOB)] * wins + [(BOB, ANN)] * losses:
        games.append({'rules': 'kalah', 'date': date, 'south': winner, 'north': loser, 'result': '1-0'})
        games.append({'rules': 'kalah', 'date': date, 'south': loser, 'north': winner, 'result': '0-1'})
    return games


class Season(ToolTest):
    def setUp(self):
        super().setUp()
        self.store(month('2026-02-28', 5, 5) + month('2026-03-01', 10, 0))

    def test_the_change_is_from_the_rating_of_the_games_before(self):
        # Even at first, and then 3 to 1, which is 400 log 3 points shared between the two.
        ann, bob = self.json('stats', 'ratings', 'club.db', '--change-since', '2026-03')['players']
        self.assertAlmostEqual(ann['change'], 200 * math.log10(3), delta=0.5)
        self.assertAlmostEqual(bob['change'], -ann['change'], delta=0.01)
        self.assertNotIn('change', self.json('stats', 'ratings', 'club.db', '--change-since', '2026-02')['players'][0])

    def test_the_report_has_the_change_of_the_last_month_and_no_whole_name(self):
        self.store([{'rules': 'kalah', 'south': ANN, 'north': BOB, 'moves': ['3'], 'comments': {'1': 'Smith is ill'}}])
        whole = self.pitlog('stats', 'report', 'club.db', '-o', '-').out
        self.assertIn('"change_since":"2026-03"', whole)
        self.assertIn('Smith', whole)
        short = self.pitlog(
            'stats', 'report', 'club.db', '-o', '-', '--short-names', '--player', ANN, '--title', BOB
        ).out
        self.assertNotRegex(short, 'Smith|Stone')
        self.assertTrue('<h1>Example Ann. <St.</h1>' in html.unescape(short))

    def test_the_latest_go_by_date_and_then_by_the_order_of_storing(self):
        self.store([{'rules': 'kalah', 'date': '2025-01-01', 'result': '1-0'}])
        listed = self.pitlog(
            'stats', 'games', 'club.db', '--sort', 'date', '--offset', 1, '--format', 'ids'
        ).out.split()
        self.assertEqual(list(map(int, listed)), [*range(39, 0, -1), 41])
