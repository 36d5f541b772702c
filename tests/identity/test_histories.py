"""Plays random histories of logs and databases against a plain model, which knows each game by a serial number.

PITLOG_HISTORIES=500 plays more of them.
"""

import copy
import datetime
import itertools
import os
import random
import shutil

from support import oracle
from support.doors import DOORS, DoorTest
from support.tool import SANITIZED

HISTORIES = int(os.environ.get('PITLOG_HISTORIES', 1 if SANITIZED else 6))
STEPS = 40
FIELDS = ('round', 'south')
FORMATS = ('csv', 'jsonl', 'pgn')
# Dedupe is no door for a game that was deleted or corrected: `--add` has then stored one that has no equal.
IMPORTING_DOORS = [door for door in DOORS if door != 'dedupe']


class Model:
    """What a database should hold."""

    def __init__(self):
        self.games = {}  # by serial number: for each field, every value that it has had
        self.deleted = set()

    def follow(self, rows, restore=False):
        for row in rows:
            if row['serial'] not in self.games and (restore or row['serial'] not in self.deleted):
                self.games[row['serial']] = {field: [row[field]] for field in FIELDS}
                self.deleted.discard(row['serial'])

    def delete(self, serial):
        del self.games[serial]
        self.deleted.add(serial)

    def merge(self, other):
        self.deleted |= other.deleted - self.games.keys()
        for serial in other.games.keys() - self.deleted:
            theirs = other.games[serial]
            ours = self.games.setdefault(serial, copy.deepcopy(theirs))
            for field in FIELDS:
                if ours[field][-1] in theirs[field]:
                    ours[field] = list(theirs[field])


class History:
    """Its games are all dated, and so tell their occasions, or none is."""

    def __init__(self, test, seed):
        self.test = test
        self.rng = random.Random(seed)
        self.is_dated = seed % 2 == 0
        self.numbers = itertools.count(1)
        self.plays = {}  # what never changes of each serial number
        self.logs = {}
        self.models = {'club.db': Model()}
        self.story = []

    @property
    def club(self):
        return self.models['club.db']

    def new_rows(self, fewest, most):
        rows = []
        for serial in itertools.islice(self.numbers, self.rng.randint(fewest, most)):
            self.plays[serial] = {**oracle.random_game(self.rng), 'north': 'Example Bob'}
            if self.is_dated:
                self.plays[serial]['date'] = str(datetime.date(2026, 1, 1) + datetime.timedelta(serial // 4))
            rows.append({'serial': serial, 'round': str(serial), 'south': 'Example Ann'})
        return rows

    def game(self, serial, values):
        return {**self.plays[serial], **{field: values[field] for field in FIELDS}}

    def new_name(self):
        return f'{next(self.numbers)}.{self.rng.choice(FORMATS)}'

    def text(self, name, rows):
        return self.test.text_of([self.game(row['serial'], row) for row in rows], name.split('.')[-1])

    def save(self, name):
        return self.test.write(name, self.text(name, self.logs[name]))

    def sync(self, *names, flags=()):
        self.test.sync(*map(self.save, names), *flags)
        for name in names:
            self.club.follow(self.logs[name], '--restore' in flags)

    def bring(self, name):
        door = self.rng.choice(IMPORTING_DOORS)
        self.story.append(f'({name} by {door})')
        self.test.bring(name, door)

    def bring_rows(self, rows):
        name = self.new_name()
        self.bring(self.test.write(name, self.text(name, rows)))
        self.club.follow(rows)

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

    def new_value(self):
        return self.rng.choice(FIELDS), f'Example {next(self.numbers)}'

    def begin(self):
        name = self.new_name()
        self.logs[name] = self.new_rows(10, 16)
        self.sync(name)

    def grow(self):
        name = self.any_log()
        self.logs[name] += self.new_rows(0, 4)
        self.sync(name)

    def cut(self):
        name = self.any_log()
        known = len(self.text(name, self.logs[name]))
        self.logs[name] += self.new_rows(1, 2)
        text = self.text(name, self.logs[name])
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

    def rotate(self):
        name = self.any_log()
        names = [name, self.move_log(name)]
        self.logs[name] = self.new_rows(10, 12)
        self.rng.shuffle(names)
        self.sync(*names)

    def roll(self):
        """A download of the latest games, under the name of the last one."""
        name = self.any_log()
        self.logs[name] = self.logs[name][-self.rng.randint(5, 8) :] + self.new_rows(5, 10)
        self.sync(name)

    def excerpt(self):
        rows = self.logs[self.any_log()]
        self.bring_rows(self.rng.sample(rows, self.rng.randint(1 if self.is_dated else 5, len(rows))))

    def overlap(self):
        rows = self.logs[self.any_log()]
        shared = rows[-self.rng.randint(1 if self.is_dated else 5, 8) :]
        self.bring_rows(self.new_rows(0, 9) + shared + self.new_rows(0, 9))

    def export(self):
        name = self.new_name()
        serials = self.rng.sample(sorted(self.club.games), self.rng.randint(1, min(6, len(self.club.games))))
        games = ','.join(str(self.id_of('club.db', serial)) for serial in serials)
        self.test.pitlog('export', 'club.db', '--game', games, '-o', name)
        self.bring(name)

    def edit_export(self):
        serial = self.rng.choice(sorted(self.club.games))
        field, value = self.new_value()
        [game] = self.test.games('club.db', '--game', self.id_of('club.db', serial), with_ids=True)
        name = self.test.write(f'{next(self.numbers)}.jsonl', [{**game, field: value}])
        self.test.follow_advice(self.test.refusal(name), '--update')
        self.club.games[serial][field].append(value)

    def edit(self):
        name = self.any_log()
        stored = [row for row in self.logs[name] if row['serial'] in self.club.games]
        if not stored:
            return
        changed = self.rng.choice(stored)
        field, changed[field] = self.new_value()
        self.club.games[changed['serial']][field].append(changed[field])
        self.test.assertIn('--update', self.test.refusal(self.save(name)))
        self.sync(name, flags=['--update'])

    def delete(self):
        serial = self.rng.choice(sorted(self.club.games))
        self.test.pitlog('db', 'delete', 'club.db', '--game', self.id_of('club.db', serial), '--yes')
        self.club.delete(serial)

    def restore(self):
        """Of games that were never changed, since a game comes back as its log has it."""
        name = self.new_name()
        self.logs[name] = self.new_rows(10, 12)
        self.sync(name)
        self.test.pitlog('db', 'delete', 'club.db', '--source', name, '--yes')
        self.sync(name, flags=['--restore'])

    def double(self):
        name = self.new_name()
        self.logs[name] = self.new_rows(10, 12)
        self.sync(name)
        self.test.bring(self.test.write(f'copy-{name}', self.text(name, self.logs[name][2:])), 'dedupe')

    def correct(self):
        database = self.rng.choice(sorted(self.models))
        serial = self.rng.choice(sorted(self.models[database].games))
        field, value = self.new_value()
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

    def regret(self):
        """Takes a few steps, and then takes them back."""
        changes = self.test.json('db', 'log', 'club.db')['total']
        club, logs = copy.deepcopy((self.club, self.logs))
        steps = (self.begin, self.grow, self.cut, self.sort, self.roll, self.excerpt, self.overlap, self.export)
        for step in self.rng.choices(
            (*steps, self.edit_export, self.edit, self.delete, self.restore, self.double), k=2
        ):
            self.take(step)
        while self.test.json('db', 'log', 'club.db')['total'] > changes:
            self.test.pitlog('db', 'undo', 'club.db', '--yes')
        self.models['club.db'], self.logs = club, logs
        for name in logs:
            self.save(name)
        self.story.append('undo')

    def take(self, step):
        self.story.append(step.__name__)
        step()
        for database, model in self.models.items():
            expected = [
                self.game(serial, {field: values[-1] for field, values in fields.items()})
                for serial, fields in model.games.items()
            ]
            self.test.assertCountEqual(self.test.games(database), expected, database)

    def import_all(self):
        self.sync(*self.logs)

    def play(self):
        steps = (self.begin, self.grow, self.cut, self.rename, self.sort, self.rotate, self.roll, self.excerpt)
        steps += (self.overlap, self.export, self.edit_export, self.edit, self.delete, self.restore, self.double)
        steps += (self.correct, self.correct, self.back_up, self.merge, self.merge, self.regret)
        for step in [self.begin, *self.rng.choices(steps, k=STEPS), self.import_all]:
            self.take(step)
        self.test.pitlog('db', 'check', 'club.db')


class Histories(DoorTest):
    def test_the_stored_games_are_always_the_models(self):
        for seed in range(HISTORIES):
            shutil.rmtree(self.folder)
            self.folder.mkdir()
            history = History(self, seed)
            with self.subTest(seed=seed, story=history.story):
                history.play()
