"""Real games of bots, cut into overlapping stretches, give what one import gives."""

import itertools
import random

from support.doors import DOORS, DoorTest
from support.tool import SHARED, skip_unless

TABLE = SHARED / 'real/mankalah/games.csv'
skip_unless(TABLE.exists(), f'there is no {TABLE}')


class Stretches(DoorTest):
    def test_in_any_order_format_and_door(self):
        self.sync(TABLE, into='whole.db')
        games = self.games(TABLE)
        for seed in range(3):
            rng = random.Random(seed)
            cuts = [0, *sorted(rng.sample(range(100, len(games) - 100, 100), 9)), len(games)]
            stretches = [games[start : end + rng.randint(16, 90)] for start, end in itertools.pairwise(cuts)]
            rng.shuffle(stretches)
            doors = itertools.cycle(rng.sample(DOORS, len(DOORS)))
            for number, (stretch, door) in enumerate(zip(stretches, doors)):
                kind = rng.choice(('pgn', 'jsonl', 'csv'))
                self.bring(self.write(f'{seed}-{number}.{kind}', self.text_of(stretch, kind)), door)
            self.assertEqual(len(self.games('club.db')), len(games), seed)
            self.assert_stored(games)
            for rules in {game['rules'] for game in games}:
                ours, whole = (
                    self.json('stats', 'openings', name, '--rules', rules, '--depth', 3)
                    for name in ('club.db', 'whole.db')
                )
                self.assertEqual(ours, whole)
            self.move('club.db', f'{seed}.db')
