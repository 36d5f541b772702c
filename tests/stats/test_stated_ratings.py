"""The ratings that records state, against a plain count: from the index and from rows."""

import random
import statistics

from support import sowing
from support.tool import ToolTest


def rated_games(count):
    rng = random.Random(1)
    games = sowing.random_games(1, count, 'toguz', most_plies=5)
    for number, game in enumerate(games):
        names = rng.choice([('WhiteElo', 'BlackElo'), ('P1Elo', 'P2Elo'), ('SouthElo',), ()])
        game.update(round=str(number), tags={name: str(2 * rng.randint(500, 1200)) for name in names})
    return games


def rating(game):
    return statistics.mean(map(int, game['tags'].values())) if game['tags'] else 0


class Ratings(ToolTest):
    def test_filters_order_and_means(self):
        games = dict(enumerate(rated_games(4200), 1))
        self.store(list(games.values()))
        self.assertEqual(self.json('db', 'info', 'club.db')['indexed'], len(games))
        chosen = {number: game for number, game in games.items() if 1500 <= rating(game) <= 2100}
        strongest = sorted(chosen, key=lambda number: (-rating(chosen[number]), number))
        for from_rows in ((), ('--game', '1-4200')):
            filters = ('club.db', '--min-rating', 1500, '--max-rating', 2100, *from_rows)
            listed = self.pitlog('stats', 'games', *filters, '--sort', 'rating', '--format', 'ids').out.split()
            self.assertEqual(list(map(int, listed)), strongest)
            self.assertEqual(self.json('stats', 'openings', *filters, '--examples', 5)['examples'], strongest[:5])
            rows = self.json('stats', 'openings', 'club.db', *from_rows)['moves']
            self.assertEqual(len(rows), 9)
            for row in rows:
                known = [rating(game) for game in games.values() if game['moves'][0] == row['move'] and game['tags']]
                self.assertAlmostEqual(row['rating'], statistics.mean(known), delta=1)

    def test_a_game_with_no_rating_passes_neither_bound(self):
        games = rated_games(20)
        self.store(games)
        for bound in (('--max-rating', 4000), ('--min-rating', 1)):
            self.assertEqual(
                self.json('stats', 'openings', 'club.db', *bound)['games'], sum(bool(g['tags']) for g in games)
            )
