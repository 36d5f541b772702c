"""Stored matches, a tournament that is run again, one bot alone, a class's marks, and training data by position."""

import csv
import io
import re
import statistics
import sys

from support import oracle
from support.perfect import GAMES, RULES, plies, value
from support.tool import ROOT, ToolTest

BOT = """import sys
for line in sys.stdin:
    moves = line.split('\\t')[2].split()
    print({}, flush=True)
"""
LAST, FIRST, CRASH = 'moves[-1]', 'moves[0]', 'moves[1]'


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


class BotTest(ToolTest):
    def bot(self, name, answer):
        self.write(f'{name}.py', BOT.format(answer))
        return f'{name}=bot:{sys.executable} -S {name}.py'

    def tournament(self, entrants, *words, games=4, plies=2):
        listed = [word for each in entrants for word in ('--player', each)]
        return self.json('record', 'bots.db', '--rules', RULES, *listed, '--games', games, '--openings', plies, *words)

    def matches(self, *words, database='bots.db'):
        return self.json('stats', 'matches', database, *words)

    def games_in_table(self):
        return {row['name']: row['games'] for row in self.json('stats', 'standings', 'bots.db')['standings']}


class Matches(BotTest):
    def test_a_tournament_plays_only_what_is_missing(self):
        field = [self.bot('ann', LAST), self.bot('bob', FIRST), 'cat=greedy']
        first = self.tournament(field)
        self.assertEqual([first['kept'], self.tournament(field, '--seed', 2)['kept']], [0, 12])
        self.assertEqual(len(self.matches()['matches']), 1)
        before = self.games('bots.db')

        self.bot('ann', FIRST)
        self.assertEqual(self.tournament(field, '--gauntlet')['kept'], 0)
        self.assertEqual(self.games_in_table(), {'ann': 8, 'bob': 8, 'cat': 8})
        old, new = (match['players'][0] for match in self.matches()['matches'])
        self.assertEqual([old['name'], new['name']], ['ann@' + old['fingerprint'], 'ann'])
        self.assertNotEqual(old['fingerprint'], new['fingerprint'])
        self.assertEqual([game['moves'] for game in self.games('bots.db')[:12]], [game['moves'] for game in before])
        self.pitlog('db', 'undo', 'bots.db', '--yes')
        self.assertEqual(self.games('bots.db'), before)

        self.assertEqual(self.tournament([*field, 'dan=search:1'])['kept'], 4)
        self.assertEqual(self.tournament([*field, 'dan=search:1'], '--changed', 'bob')['kept'], 12)
        self.assertEqual(self.games_in_table(), dict.fromkeys(('ann', 'bob', 'cat', 'dan'), 12))
        for other in (('--event', 'Cup'), ('--tag', 'Run=2'), ('--move-time', 20)):
            self.assertEqual(self.tournament(field[1:], *other)['kept'], 0)
        self.pitlog('db', 'check', 'bots.db')

    def test_a_later_run_takes_over_an_interrupted_one(self):
        self.tournament(['greedy', 'random'], games=2)
        self.sql('bots.db', "INSERT INTO recording SELECT source_id, '{}' FROM match_run")
        self.assertEqual(self.matches()['matches'][0]['verdict'], 'interrupted')
        self.assertEqual(self.tournament(['greedy', 'random'])['kept'], 2)
        self.assertIn('no such unfinished', self.pitlog('record', 'bots.db', '--resume', status=2).err)

    def test_a_match_keeps_its_clocks_and_its_verdict(self):
        who = (
            '--rules',
            RULES,
            '--south',
            self.bot('ann', "moves[0], line.split('\\t')[3].strip()"),
            '--north',
            'greedy',
        )
        clocks = ('--south-tc', '900+1', '--north-tc', '500')
        played = self.json(
            'record', 'bots.db', *who, *clocks, '--sprt', '0,300', '--openings', 2, '--seed', 1, '--tag', 'V=2'
        )
        south, north = self.games('bots.db')[:2]
        for game, own in ((south, ['900+1', '500+0']), (north, ['500+0', '900+1'])):
            self.assertEqual(
                [game['tags'][name] for name in ('SouthTimeControl', 'NorthTimeControl', 'V')], [*own, '2']
            )
        self.assertIn('900000 500000 1000', str(north['comments']))

        self.pitlog('db', 'merge', self.store(GAMES), 'bots.db')
        for database in ('bots.db', 'club.db'):
            [match] = self.matches(database=database)['matches']
            self.assertEqual((match['bounds'], match['verdict'], match['seed']), ('0,300', 'H0', '1'))
            self.assertEqual(match['sprt']['pairs'], played['sprt']['pairs'])
            self.assertEqual(
                [(each['command'], each['time_control']) for each in match['players']],
                [(who[3].partition('=')[2], '900+1'), ('greedy', '500+0')],
            )
        self.pitlog('db', 'rename-player', 'bots.db', 'ann', 'someone')
        self.pitlog('db', 'forget', 'bots.db', '--yes')
        self.assertNotIn(b'ann.py', self.read('bots.db'))
        for wrong in (clocks[:2], ('--tag', 'Seed=1'), ('--tag', 'South=x'), ('--changed', 'ann')):
            self.pitlog('record', 'bots.db', *who, *wrong, status=2)

    def test_results_by_start_position(self):
        won, lost = '0,1,1/1,0,0 12-3 s', '0,1,1/1,0,0 3-12 s'
        self.store([oracle.random_games(1, 1, RULES, position=start, south='Mine')[0] for start in (won, lost, lost)])
        groups = self.matches('--player', 'Mine', '--by', 'opening', database='club.db')['groups']
        self.assertEqual(
            [(group['group'], each['wins'], each['losses']) for group in groups for each in group['players']],
            [(lost, 0, 2), (won, 1, 0)],
        )

    def test_evals_are_set_against_the_proved_values(self):
        games = [{**game, 'depth': [4] * len(game['moves'])} for game in GAMES]
        for game in games:
            said = [best + 3 if position.mover == 0 else -best for position, _, _, best in plies(game)]
            game['comments'] = {str(ply): f'[%eval {each:+}] [%emt {ply / 10}]' for ply, each in enumerate(said, 1)}
        self.pitlog('analyze', 'games', self.store(games))
        ann, bob = self.matches(database='club.db')['other_games']['players']
        own = [ply / 10 for game in GAMES for ply, each in enumerate(plies(game), 1) if each[0].mover == 0]
        self.assertEqual(ann['eval_against_proof'], {'plies': len(own), 'bias': 3, 'error': 3, 'correlation': 1})
        self.assertEqual(bob['eval_against_proof']['correlation'], -1)
        self.assertEqual(ann['depth'], {'plies': len(own), 'mean': 4, 'greatest': 4})
        self.assertAlmostEqual(ann['time']['mean'], statistics.mean(own), 5)


class Alone(BotTest):
    def trial(self, who, *words, status=0):
        return self.json('analyze', 'bot', who, '--rules', RULES, *words, status=status)

    def test_the_score_is_against_minimax(self):
        trial = self.trial(self.bot('ann', LAST))
        losses = []
        for each in trial['positions']:
            position = oracle.start(RULES, each['position'])
            losses.append(
                max(value(position, move) for move in position.legal()) - value(position, position.legal()[-1])
            )
        self.assertEqual([each['loss'] for each in trial['positions']], losses)
        self.assertTrue(0 < losses.count(0) == trial['best'] < len(losses))
        self.assertEqual(
            [each['position'] for each in self.trial('perfect')['positions']],
            [each['position'] for each in trial['positions']],
        )

    def test_its_worst_positions_are_a_regression_test(self):
        ann = self.bot('ann', LAST)
        self.tournament([ann, 'greedy'], '--seed', 1)
        self.pitlog('analyze', 'games', 'bots.db')
        self.write(
            'hard.txt', self.pitlog('stats', 'mistakes', 'bots.db', '--player', 'ann', '--format', 'positions').out
        )
        failed = self.trial(ann, '--positions', 'hard.txt', '--max-loss', 0, status=1)
        self.assertEqual((failed['best'], failed['fault']), (0, None))
        self.assertEqual(
            self.trial('perfect', '--positions', 'hard.txt', '--max-loss', 0)['best'], len(failed['positions'])
        )
        self.assertIn(
            'bad.txt:2',
            self.pitlog('analyze', 'bot', 'greedy', '--positions', self.write('bad.txt', '#\n1,2'), status=2).err,
        )

    def test_each_way_to_fail(self):
        for who, reason in (
            ('bot:./none', 'cannot run'),
            (self.bot('a', '9'), 'illegal'),
            (self.bot('b', '"hi"'), 'not a move'),
        ):
            self.assertIn(reason, self.trial(who, status=1)['fault']['reason'])
        fault = self.trial(self.bot('c', CRASH), status=1)['fault']
        self.assertEqual(len(oracle.start(RULES, fault['position']).legal()), 1)
        self.assertRegex(fault['error_output'], r'^Traceback(.*\n)+IndexError')
        mankalah = f'mankalah:{sys.executable} {ROOT}/tests/support/unruly_bot.py mankalah none'
        trial = self.json('analyze', 'bot', mankalah, '--rules', 'mankalah')
        self.assertEqual((trial['games'], trial['mean_loss']), (4, None))


class Class(BotTest):
    def test_players_are_named_by_folder(self):
        games = oracle.random_games(1, 2, RULES, south='Me', north='random')
        self.write('class/ann/logs/a.jsonl', games)
        self.write('class/bob/b.jsonl', games)
        for imported in (4, 0):
            self.assertEqual(self.json('import', 'club.db', 'class', '--name-by-folder', 'me')['imported'], imported)
        self.assertEqual([game['south'] for game in self.games('club.db')], ['ann', 'ann', 'bob', 'bob'])
        self.write('class/ann/logs/a.jsonl', [{**games[0], 'north': 'greedy'}, games[1]])
        advice = self.pitlog('import', 'club.db', 'class', '--name-by-folder', 'me', status=2).err
        self.assertIn('pitlog import club.db class --name-by-folder me --update', advice)
        self.pitlog('import', 'club.db', '-', '--name-by-folder', 'me', status=2)

    def test_a_log_whose_own_player_is_not_found_is_named(self):
        self.write('class/ann/a.jsonl', oracle.random_games(1, 2, RULES, south='Me', north='random'))
        self.write('class/bob/b.jsonl', oracle.random_games(2, 2, RULES, south='mybot', north='random'))
        warning = (
            "warning: no valid game of 'class/bob/b.jsonl' has a name given to --name-by-folder, "
            "so nobody became 'bob'\n"
        )
        for flags in (['--dry-run'], [], []):
            self.assertEqual(self.pitlog('import', 'club.db', 'class', '--name-by-folder', 'me', *flags).err, warning)
        both = ('--name-by-folder', 'me', '--name-by-folder', 'mybot')
        self.assertEqual(self.pitlog('import', 'club.db', 'class', *both, '--update').err, '')
        self.assertEqual([game['south'] for game in self.games('club.db')], ['ann', 'ann', 'bob', 'bob'])

    def test_marks_and_feedback(self):
        field = [self.bot('ann', LAST), self.bot('copy', LAST), self.bot('<b>', CRASH)]
        self.tournament([field[0], 'misspelt=greedy'], games=40, plies=3)
        self.tournament(field, '--seed', 1, games=40, plies=3)
        games = self.games('bots.db')[40:]
        self.pitlog(
            'record', 'bots.db', '--rules', RULES, '--south', 'ann=search:4', '--north', 'copy=random', '--games', 3
        )
        self.pitlog('analyze', 'games', 'bots.db')
        for name in ('ann', 'copy', 'late'):
            self.write(f'class/{name}/games.jsonl', GAMES[:2])
        self.write('class/<b>/games.jsonl', [GAMES[0], {'rules': RULES, 'moves': [9]}])
        done = self.pitlog(
            'validate',
            'class',
            '--by',
            'folder',
            '--marks',
            'bots.db',
            '--feedback',
            'out',
            '--format',
            'csv',
            status=1,
        )
        self.assertIn("no player 'late'", done.err)
        rows = {row['folder'].removeprefix('class/'): row for row in rows_of(done.out)}
        for name, row in rows.items():
            own = [(game, game['south'] == name) for game in games if name in (game['south'], game['north'])]
            points = [
                0.5 if game['result'] == '1/2-1/2' else (game['result'] == '1-0') == is_south for game, is_south in own
            ]
            forfeits = sum(game.get('termination') == 'forfeit' for game, _ in own) if name == '<b>' else 0
            self.assertEqual((float(row['points']), int(row['forfeits'])), (sum(points), forfeits))
        self.assertEqual([row['valid'] for row in rows.values()], ['1', '2', '2', '2'])
        self.assertEqual([row['chooses like'] for row in rows.values()], ['', 'copy', 'ann', ''])
        self.assertEqual([bool(row['mean loss']) for row in rows.values()], [True, True, True, False])

        page = self.read('out/<b>.html').decode()
        crash = next(game for game in games if 'ErrorOutput' in game['tags'])
        for part in (oracle.positions(crash)[-1].text, 'Traceback', 'IndexError', 'illegal-move', '<svg'):
            self.assertIn(part, page)
        self.assertNotIn('<b>', page)
        self.assertNotIn('copy', self.read('out/ann.html').decode())


class Training(ToolTest):
    def test_each_position_once_and_no_board_on_both_sides(self):
        games = oracle.random_games(4, 200, RULES)
        self.store(games)
        first_visits = {}
        for number, game in enumerate(games, 1):
            for ply, position in enumerate(oracle.positions(game)[:-1], 1):
                first_visits.setdefault(position.text, (number, ply))

        def exported(*words):
            return rows_of(self.pitlog('export', 'club.db', '--to', 'csv', '--by-position', *words).out)

        def places(rows):
            return [(int(row['game']), int(row['ply'])) for row in rows]

        def boards(rows):
            pits = [[row[name] for name in row if re.fullmatch(r'(south|north)_\d', name)] for row in rows]
            return {frozenset((tuple(each[:3]), tuple(each[3:]))) for each in pits}

        self.assertEqual(places(exported()), list(first_visits.values()))
        training, test = exported('--split', '0-80'), exported('--split', '80-100')
        self.assertEqual(sorted(places(training + test)), list(first_visits.values()))
        self.assertEqual(boards(training) & boards(test), set())
        self.assertAlmostEqual(len(test) / len(first_visits), 0.2, delta=0.06)
