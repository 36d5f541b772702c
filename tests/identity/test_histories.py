"""Plays random histories of logs and databases against a plain model, which knows each game by a serial number.

PITLOG_HISTORIES=500 plays more of them.
"""

import copy
import itertools
import os
import random
import shutil

from support import oracle
from support.logs import ImportTest, sheet
from support.tool import SANITIZED, jsonl

HISTORIES = int(os.environ.get('PITLOG_HISTORIES', 1 if SANITIZED else 6))
STEPS = 40
FIELDS = ('round', 'south')


class Model:
    """What a database should hold."""

    def __init__(self):
        self.games = {}  # by serial number: for each field, every value that it has had
        self.deleted = set()
        self.withdrawn = set()

    def add(self, row):
        self.games[row['serial']] = {field: [row[field]] for field in FIELDS}
        self.deleted.discard(row['serial'])

    def follow(self, rows, restore=False):
        afresh = all(row['serial'] not in self.games for row in rows)
        for row in rows:
            if row['serial'] not in self.games and (row['serial'] not in self.deleted or restore or afresh):
                self.add(row)

    def merge(self, other):
        for serial, theirs in other.games.items():
            if serial in self.withdrawn:
                continue
            self.deleted.discard(serial)
            ours = self.games.setdefault(serial, copy.deepcopy(theirs))
            for field in FIELDS:
                if ours[field][-1] in theirs[field]:
                    ours[field] = list(theirs[field])


class History:
    def __init__(self, test, seed):
        self.test = test
        self.rng = random.Random(seed)
        self.numbers = itertools.count(1)
        self.plays = {}  # the moves and the outcome of each serial number
        self.logs = {}
        self.models = {'club.db': Model()}
        self.edited = set()

    @property
    def club(self):
        return self.models['club.db']

    def new_rows(self, fewest, most):
        rows = []
        for serial in itertools.islice(self.numbers, self.rng.randint(fewest, most)):
            self.plays[serial] = oracle.random_game(self.rng)
            rows.append({'serial': serial, 'round': str(serial), 'south': 'Example Ann'})
        return rows

    def game(self, serial, values):
        return {**self.plays[serial], 'north': 'Example Bob', **{field: values[field] for field in FIELDS}}

    def text(self, name):
        games = [self.game(row['serial'], row) for row in self.logs[name]]
        if name.endswith('.pgn'):
            return self.test.text_of(games, 'pgn')
        return (sheet(games) if name.endswith('.csv') else jsonl(games)).encode()

    def save(self, name):
        return self.test.write(name, self.text(name))

    def sync(self, *names, flags=()):
        self.test.sync(*map(self.save, names), *flags)
        for name in names:
            self.club.follow(self.logs[name], '--restore' in flags)

    def any_log(self):
        return self.rng.choice(sorted(self.logs))

    def move_log(self, name):
        new_name = f'{next(self.numbers)}.{name.split(".")[-1]}'
        self.logs[self.test.move(name, new_name)] = self.logs.pop(name)
        return new_name

    def id_of(self, database, serial):
        moves = ' '.join(self.plays[serial]['moves'])
        [(game,)] = self.test.sql(database, 'SELECT id FROM games WHERE moves = ?', moves)
        return game

    def begin(self):
        name = f'{next(self.numbers)}.{self.rng.choice(("csv", "jsonl", "pgn"))}'
        self.logs[name] = self.new_rows(6, 12)
        self.sync(name)

    def grow(self):
        name = self.any_log()
        self.logs[name] += self.new_rows(0, 4)
        self.sync(name)

    def cut(self):
        name = self.any_log()
        known = len(self.text(name))
        self.logs[name] += self.new_rows(1, 2)
        text = self.text(name)
        for size in sorted(self.rng.sample(range(known, len(text)), 3)):
            self.test.pitlog('import', 'club.db', self.test.write(name, text[:size]), status=(0, 1))
        self.sync(name)

    def rename(self):
        name = self.move_log(self.any_log())
        self.logs[name] += self.new_rows(0, 2)
        self.sync(name)

    def sort(self):
        name = self.any_log()
        self.logs[name] += self.new_rows(0, 2)
        self.rng.shuffle(self.logs[name])
        self.sync(name)

    def edit(self):
        name = self.any_log()
        stored = [row for row in self.logs[name] if row['serial'] in self.club.games]
        if len(stored) < 6:
            return
        changed, removed = self.rng.sample(stored, 2)
        field = self.rng.choice(FIELDS)
        changed[field] = f'Example {next(self.numbers)}'
        self.club.games[changed['serial']][field].append(changed[field])
        self.edited.add(changed['serial'])
        if self.rng.random() < 0.5:
            self.logs[name].remove(removed)
            del self.club.games[removed['serial']]
            self.club.withdrawn.add(removed['serial'])
        self.test.assertIn('--update', self.test.refusal(self.save(name)))
        self.sync(name, flags=['--update'])

    def rotate(self):
        name = self.any_log()
        names = [name, self.move_log(name)]
        self.logs[name] = self.new_rows(6, 8)
        self.rng.shuffle(names)
        self.sync(*names)

    def delete(self):
        # Nothing of a deleted game is kept but what its log last said, so a backup's older version would be new.
        serial = self.rng.choice(sorted(self.club.games.keys() - self.edited))
        self.test.pitlog('db', 'delete', 'club.db', '--game', self.id_of('club.db', serial), '--yes')
        del self.club.games[serial]
        self.club.deleted.add(serial)

    def restore(self):
        self.sync(self.any_log(), flags=['--restore'])

    def correct(self):
        database = self.rng.choice(sorted(self.models))
        serial = self.rng.choice(sorted(self.models[database].games))
        field, value = self.rng.choice(FIELDS), f'Example {next(self.numbers)}'
        self.test.pitlog('db', 'set', database, self.id_of(database, serial), f'{field}={value}')
        self.models[database].games[serial][field].append(value)

    def back_up(self):
        self.test.pitlog('db', 'backup', 'club.db', 'backup.db', '--replace')
        self.models['backup.db'] = copy.deepcopy(self.club)

    def merge(self):
        if len(self.models) == 2:
            into, other = self.rng.sample(sorted(self.models), 2)
            self.test.pitlog('db', 'merge', into, other)
            self.models[into].merge(self.models[other])

    def check(self, story):
        for database, model in self.models.items():
            expected = [
                self.game(serial, {field: values[-1] for field, values in fields.items()})
                for serial, fields in model.games.items()
            ]
            self.test.assertCountEqual(self.test.games(database), expected, f'{database} after {story}')

    def play(self):
        steps = (self.begin, self.grow, self.cut, self.rename, self.sort, self.edit, self.rotate, self.delete)
        steps += (self.restore, self.correct, self.correct, self.back_up, self.merge, self.merge)
        story = []
        for step in [self.begin, *self.rng.choices(steps, k=STEPS)]:
            story.append(step.__name__)
            step()
            self.check(story)
        self.sync(*self.logs)
        self.check(story)
        self.test.pitlog('db', 'check', 'club.db')


class Histories(ImportTest):
    def test_the_stored_games_are_always_the_models(self):
        for seed in range(HISTORIES):
            shutil.rmtree(self.folder)
            self.folder.mkdir()
            with self.subTest(seed=seed):
                History(self, seed).play()
