"""Matches that do not mislead: faults, repeats, imposed openings, clocks, and the test of stored games."""

import collections
import json
import sys

from support import oracle, perfect
from support.tool import SAMPLES, ToolTest

SMALL = 'kalah:pits=4,seeds=2'
LAST_PIT = f"last=bot:'{sys.executable}' '{SAMPLES}/bot.py'"


class MatchTest(ToolTest):
    def match(self, south, north, *words, name='a.db', rules='kalah', seed=1, **options):
        players = ('--south', south, '--north', north)
        return self.json('record', name, '--rules', rules, '--seed', seed, *players, *words, **options)

    def bot(self, name, answer='legal[0]', before='', each=''):
        """Runs `before` once, and `each` for each question."""
        lines = [
            'import sys, time',
            before,
            'for line in sys.stdin:',
            r"    fields = line.rstrip('\n').split('\t')",
            '    legal = fields[2].split()',
            f'    {each}',
            f'    print({answer}, flush=True)',
        ]
        self.write(f'{name}.py', '\n'.join(lines))
        return f"{name}=bot:'{sys.executable}' {name}.py"


class Faults(MatchTest):
    def test_a_bot_that_never_moved_gives_no_verdict(self):
        for openings in ((), ('--openings', 4)):
            name = f'{len(openings)}.db'
            answer = self.match('new=greedy', 'old=bot:/bin/false', '--sprt', '0,200', *openings, name=name, status=1)
            new, old = answer['players']
            self.assertEqual((answer['games'], answer['sprt']['accepted']), (10, None))
            self.assertEqual((new['forfeits'], old['forfeits'], old['first_reason']), (0, 10, 'exited with status 1'))
            said = self.pitlog('stats', 'ratings', name, '--sprt', '0,200', status=1).out
            self.assertIn('no verdict, because old never made a move', said)
            self.assertIn('The first fault of old: exited with status 1', said)

    def test_a_bot_that_breaks_down_gives_no_verdict(self):
        self.match('new=greedy', 'old=greedy', '--openings', 6, '--games', 20)
        self.match('new=greedy', 'old=bot:/bin/false', '--openings', 6, '--games', 60, seed=2)
        said = self.pitlog('stats', 'ratings', 'a.db', '--sprt', '0,200', '--pool', status=1).out
        self.assertIn('no verdict, because old lost 60 games in a row without a move', said)

    def test_a_verdict_by_faults_says_so(self):
        once = self.bot('old', before='asked = 0', each='asked += 1; asked == 2 and sys.exit(1)')
        words = ('--rules', 'kalah', '--south', 'greedy', '--north', once, '--sprt', '0,200', '--openings', 4)
        self.assertRegex(
            self.pitlog('record', 'a.db', *words).out, r'H1 accepted.*faults decided (\d+) of the \1 games'
        )

    def test_each_fault_has_the_last_words(self):
        talk = r"print('noise\n' * 3000 + 'my last \x1b[2J words', file=sys.stderr, flush=True)"
        for name, each, answer, counts, reason in (
            ('gone', f'{talk}; sys.exit(3)', '1', (2, 0), 'exited with status 3'),
            (
                'slow',
                f'{talk}; time.sleep(600)',
                '1',
                (0, 2),
                'gave no move within 0.1 s, after a --start-time .* question',
            ),
            ('wrong', talk, "'x'", (2, 0), "answered 'x', which is not a move"),
        ):
            words = ('--alternate', '--move-time', 0.1, '--start-time', 3 if name == 'slow' else 60)
            player = self.match(self.bot(name, answer, each=each), 'greedy', *words)['players'][0]
            self.assertEqual((player['forfeits'], player['losses_on_time']), counts)
            self.assertRegex(player['first_reason'], f"^{reason}; its last words were 'my last [^\x1b]+ words'$")


class Repeats(MatchTest):
    def test_a_test_stops_when_nothing_is_new(self):
        answer = self.match(self.bot('first'), LAST_PIT, '--sprt', '0,20')
        test = answer['sprt']
        self.assertEqual((answer['games'], answer['distinct'], sum(test['pairs'])), (62, 2, 1))
        self.assertEqual((test['accepted'], test['nothing_new']), (None, True))
        words = ('--rules', 'kalah', '--south', self.bot('first'), '--north', LAST_PIT, '--sprt', '0,20')
        self.assertIn('nothing new is being played', self.pitlog('record', 'b.db', *words).out)

    def test_a_match_with_no_test_stops_too(self):
        answer = self.match(self.bot('first'), LAST_PIT, '--games', 1000)
        self.assertEqual((answer['games'], answer['distinct'], answer['nothing_new']), (61, 1, True))

    def test_repeats_do_not_narrow_the_interval(self):
        for sides in ((), ('--alternate',)):
            few, many = (self.match(self.bot('first'), LAST_PIT, '--games', games, *sides) for games in (2, 50))
            self.assertEqual((many['games'], many['distinct']), (50, 1 + len(sides)))
            for key in ('elo', 'low', 'high'):
                self.assertEqual(many['players'][0][key], few['players'][0][key])

    def test_the_test_stops_the_match(self):
        for model in ('logistic', 'normalized'):
            for south, north, accepted in (('greedy', 'random', 'H1'), ('random', 'greedy', 'H0')):
                answer = self.match(south, north, '--sprt', '0,50', '--sprt-model', model, '--openings', 6)
                test = answer['sprt']
                self.assertEqual((test['accepted'], test['model']), (accepted, model))
                self.assertEqual(answer['games'], 2 * sum(test['pairs']))
                self.assertLess(answer['games'], 150)


class StoredGames(MatchTest):
    def test_machines_are_pooled(self):
        words = ('new=search:1', 'old=greedy', '--openings', 3, '--games', 40)
        for seed in (1, 2):
            self.match(*words, name=f'{seed}.db', seed=seed)
        # The third machine had the first one's seed, and was stopped within a pair.
        self.match(*words[:-1], 11, '--event', 'again', name='3.db')
        logs = [self.games(f'{machine}.db') for machine in (1, 2, 3)]
        pairs = {}
        for games in logs:
            for first, second in zip(games[::2], games[1::2]):
                half_points = {'1-0': 2, '1/2-1/2': 1, '0-1': 0}
                key = (*first['moves'], None, *second['moves'])
                pairs[key] = half_points[first['result']] + 2 - half_points[second['result']]
        expected = [list(pairs.values()).count(points) for points in range(5)]

        self.store(sorted(sum(logs, []), key=lambda game: int(game['round'])), 'all.db')
        test = self.json('stats', 'ratings', 'all.db', '--sprt', '0,100')['sprt']
        self.assertEqual((test['pairs'], test['unpaired'], test['games']), (expected, 1, 91))
        turned = self.json('stats', 'ratings', 'all.db', '--sprt', '-100,0', '--player', 'old')['sprt']
        self.assertEqual(turned['pairs'], expected[::-1])
        self.assertAlmostEqual(turned['llr'], -test['llr'], 4)

    def test_a_few_pairs_do_not_stand_for_many_games(self):
        alone = self.match('a=search:2', 'b=random', '--games', 100)['players'][0]
        self.match('a=search:2', 'b=random', '--games', 2, '--openings', 6, seed=2)
        pooled = self.json('stats', 'ratings', 'a.db', '--sprt', '0,20')['sprt']
        self.assertEqual((pooled['unpaired'], sum(pooled['pairs'])), (100, 1))
        self.assertGreater(pooled['players'][0]['low'], alone['low'] / 2)

    def test_different_clocks_are_not_pooled_unasked(self):
        for seed, clock in ((1, '600+1'), (2, '900+1')):
            self.match('a=random', 'b=random', '--openings', 4, '--games', 4, '--tc', clock, seed=seed)
        words = ('stats', 'ratings', 'a.db', '--sprt', '0,20')
        self.assertIn(
            'game 5 has `--rules kalah --tag TimeControl=900+1`', self.pitlog(*words, status=2).err.replace("'", '')
        )
        self.assertEqual(self.json(*words, '--tag', 'TimeControl=900+1')['sprt']['games'], 4)
        self.assertEqual(self.json(*words, '--pool')['sprt']['games'], 8)
        self.assertIn('logistic Elo', self.pitlog(*words, '--pool').out)

    def test_a_third_player_is_named(self):
        self.pitlog('record', 'a.db', *(word for name in 'abc' for word in ('--player', f'{name}=random')))
        said = self.pitlog('stats', 'ratings', 'a.db', '--sprt', '0,20', status=2).err
        self.assertIn("game 2 is 'a' against 'c'; choose with --player and --opponent", said)
        test = self.json('stats', 'ratings', 'a.db', '--sprt', '0,20', '--player', 'c', '--opponent', 'a')['sprt']
        self.assertEqual(([player['name'] for player in test['players']], sum(test['pairs'])), (['c', 'a'], 1))


class Tournaments(MatchTest):
    def test_each_pair_draws_its_own_openings(self):
        players = [word for name in 'abcdef' for word in ('--player', f'{name}=greedy')]
        self.pitlog('record', 'a.db', *players, '--openings', 6, '--games', 2, '--seed', 1)
        openings = collections.defaultdict(set)
        for game in self.games('a.db'):
            openings[frozenset((game['south'], game['north']))].add(tuple(game['moves'][:6]))
        self.assertEqual([len(own) for own in openings.values()], [1] * 15)
        self.assertEqual(len(set.union(*openings.values())), 15)

    def test_two_entrants_may_not_share_a_name(self):
        for words in (
            ('--player', 'a=greedy', '--player', 'a=random', '--player', 'search:1'),
            ('--player', 'greedy', '--player', 'greedy', '--player', 'random'),
            ('--south', 'a=greedy', '--north', 'a=random'),
        ):
            self.assertIn('two players are named', self.pitlog('record', 'a.db', *words, status=2).err)
        self.assertEqual(self.match('random', 'random', '--games', 2)['games'], 2)


class Resuming(MatchTest):
    def setUp(self):
        super().setUp()
        self.mine = self.bot('mine', before="open('ran', 'w')")
        self.pitlog('record', 'a.db', '--rules', 'kalah', '--south', 'Ann', '--north', self.mine, stdin='1\n')
        (self.folder / 'ran').unlink()

    def resume(self, *words, **options):
        return self.pitlog('record', 'a.db', '--resume', *words, stdin='2\n3\n4\n', **options)

    def test_another_users_commands_are_run_only_if_given_again(self):
        self.env['XDG_STATE_HOME'] = str(self.folder / 'another user')
        self.assertIn('give them again: --resume --north', self.resume(status=2).err)
        self.assertFalse((self.folder / 'ran').exists())
        self.resume('--north', self.mine)
        self.assertTrue((self.folder / 'ran').exists())

    def test_a_changed_bot_goes_on_only_if_asked(self):
        self.bot('mine', 'legal[-1]', before="open('ran', 'w')")
        self.assertIn("the program of 'mine' has changed", self.resume(status=2).err)
        self.assertFalse((self.folder / 'ran').exists())
        self.resume('--pool')
        self.assertTrue((self.folder / 'ran').exists())


class Openings(MatchTest):
    def test_imposed_plies_are_charged_to_nobody(self):
        self.match('a=perfect', 'b=perfect', '--openings', 3, '--games', 30, rules=SMALL)
        self.assertEqual({game['tags']['OpeningPlies'] for game in self.games('a.db')}, {'3'})
        self.pitlog('analyze', 'games', 'a.db')
        self.assertTrue(self.sql('a.db', 'SELECT * FROM grades WHERE ply <= 3 AND decisive'))
        for player in self.json('stats', 'players', 'a.db')['players']:
            self.assertGreater(player['graded_plies'], 0)
            self.assertEqual((player['mistakes'], player['mean_loss'][0]['mean']), (0, 0))
        self.assertEqual(self.json('analyze', 'puzzles', 'a.db', '--missed')['puzzles'], [])

    def test_a_repertoire_has_only_chosen_moves(self):
        self.store(oracle.random_games(1, 30, south='a', north='b'), 'a.db')
        for plies in (1, 2):
            self.match('a=random', 'b=random', '--openings', plies, '--games', 3000, seed=plies)
        self.store(oracle.random_games(2, 30, south='a', north='b'), 'a.db')
        games = [game for game in self.games('a.db') if game['south'] == 'a']

        def counts(*words):
            answer = self.json('stats', 'openings', 'a.db', '--south', 'a', *words)
            return {row['move']: row['games'] for row in answer['moves']}, answer.get('imposed', 0)

        for line in ([], ['3']):
            there = [game for game in games if game['moves'][: len(line)] == line]
            chosen = [game for game in there if int(game.get('tags', {}).get('OpeningPlies', 0)) <= len(line)]
            moves = ('--moves', ' '.join(line))
            for words, counted in ((moves, chosen), ((*moves, '--with-imposed'), there)):
                expected = collections.Counter(game['moves'][len(line)] for game in counted)
                self.assertEqual(counts(*words), (expected, len(there) - len(counted)))
        self.assertEqual(self.json('stats', 'openings', 'a.db')['games'], 6060)
        self.assertIn('--with-imposed', self.pitlog('stats', 'openings', 'a.db', '--player', 'a').out)

    def test_players_are_compared_past_the_opening(self):
        self.match(self.bot('first'), LAST_PIT, '--openings', self.write('book.txt', '1\n'))
        answer = self.json('stats', 'openings', 'a.db', '--compare', 'first,last')
        self.assertEqual(answer['positions'], 1)
        self.assertEqual(
            self.json('stats', 'openings', 'a.db', '--compare', 'first,last', '--with-imposed')['positions'], 2
        )

    def test_a_suite_has_every_balanced_position_once(self):
        level = {oracle.start(SMALL)}
        for _ in range(4):
            level = {
                position.play(move) for position in level if position.mover is not None for move in position.legal()
            }
        values = {
            position.text: perfect.lead(position) * (1, -1)[position.mover]
            for position in level
            if position.mover is not None
        }
        words = ('analyze', 'openings', '--rules', SMALL, '--plies', 4, '--within', 2, '--time', 600)
        done = self.pitlog(*words)
        self.assertEqual(sorted(done.out.splitlines()), sorted(text for text in values if abs(values[text]) <= 2))
        self.assertIn(f'of {len(values)} positions tried', done.err)
        self.assertNotIn('estimate', done.err)
        for line in self.pitlog(*words, '--limit', 5, '--format', 'json').out.splitlines():
            opening = json.loads(line)
            self.assertEqual(
                oracle.positions({'rules': SMALL, 'moves': opening['reached_by']})[-1].text, opening['position']
            )
            self.assertEqual((opening['value'], opening['proved_balanced']), (values[opening['position']], True))

    def test_a_list_of_positions_is_shuffled_by_the_seed(self):
        listed = sorted({oracle.positions(game)[-1].text for game in oracle.random_games(1, 20, most_plies=4)})
        text = '\ufeff# a suite\r\n' + '\r\n'.join(listed)
        orders = []
        for seed, source in ((1, self.write('suite.txt', text)), (1, '-'), (2, 'suite.txt')):
            name = f'{len(orders)}.db'
            self.match('a=random', 'b=random', '--openings', source, name=name, seed=seed, stdin=text)
            starts = [game['position'] for game in self.games(name)]
            self.assertEqual((starts[::2], sorted(starts[::2])), (starts[1::2], listed))
            orders.append(starts)
        self.assertEqual(orders[0], orders[1])
        self.assertNotEqual(orders[0], orders[2])
        words = ('--rules', 'kalah', '--south', 'random', '--north', 'random', '--openings', '-')
        self.assertIn('-:2: ', self.pitlog('record', 'x.db', *words, stdin=f'{listed[0]}\n4,4/4 0-0 s\n', status=2).err)


class Clocks(MatchTest):
    def test_the_times_are_sent_only_if_there_are_clocks(self):
        echo = self.bot('echo', 'legal[0], *fields[3:]', each='time.sleep(0.02)')
        self.match(echo, 'greedy', '--move-time', 600, seed=7)
        self.match(echo, 'greedy', '--tc', '600+5', '--start-time', 600)
        plain, timed = self.games('a.db')
        self.assertEqual(plain['tags'], {'Seed': '7', 'MoveTime': '600'})
        self.assertTrue(plain['comments']['1'].startswith('[%emt'))
        self.assertEqual(timed['tags'], {'Seed': '1', 'TimeControl': '600+5'})
        told = [[int(word) for word in comment.split()[:3]] for comment in timed['comments'].values()]
        self.assertEqual((told[0], told[1][1:]), ([600_000, 600_000, 5000], [600_000, 5000]))
        self.assertIn(told[1][0], range(600_001, 605_000))

    def test_a_clock_runs_out(self):
        answer = self.match(
            self.bot('slow', each='time.sleep(0.2)'), LAST_PIT, '--tc', '0.5', '--start-time', 60, rules='sharam'
        )
        self.assertEqual(answer['players'][0]['first_reason'], 'ran out of time at 0.5+0')
        [game] = self.games('a.db')
        self.assertEqual((game['result'], game['termination']), ('0-1', 'time'))

    def test_loading_is_not_charged(self):
        loader = self.bot('loader', 'legal[0], *fields[3:]', before='time.sleep(3)')
        late = self.match(loader, 'greedy', '--move-time', 0.5, name='late.db')['players'][0]
        self.assertEqual(late['losses_on_time'], 1)
        self.match(loader, 'greedy', '--tc', 2, '--start-time', 600, '--max-plies', 6)
        first, second = list(self.games('a.db')[0]['comments'].values())[:2]
        self.assertRegex(first, r'\[%emt [012]\.')
        self.assertGreater(int(second.split()[0]), 500)

    def test_thinking_is_charged_from_the_first_move(self):
        thinker = self.bot('thinker', before='delays = [3]', each='time.sleep(delays.pop() if delays else 0)')
        answer = self.match(thinker, 'greedy', '--move-time', 0.5, '--start-time', 600)
        self.assertEqual(answer['players'][0]['losses_on_time'], 1)

    def test_careless_flags(self):
        for words, said in (
            (('--south', 'random', '--tc', '10,0.1'), "write '10,0.1' as 10+0.1"),
            (('--south', 'Ann', '--tc', '10'), 'no clocks'),
            (('--south', 'random', '--sprt-model', 'normalized'), 'goes with --sprt'),
        ):
            self.assertIn(said, self.pitlog('record', 'a.db', '--north', 'random', *words, status=2).err)
