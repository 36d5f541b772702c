"""`rules detect --format toml` on games in random layouts, and the rules that only some programs play."""

import csv
import io
import json
import random

from support import oracle
from support.tool import SANITIZED, ToolTest, jsonl

RULES = ('kalah', 'kalah-home', 'kalah-empty', 'kalah:seeds=6', 'kalah:end=mover', 'kalah:pits=4,seeds=3')
RARE_RULES = ('kalah:capture=none,sowing=relay', 'kalah:again=off', 'kalah:capture=facing')
# From a pit, whether it is in the log's northern row, and the number of pits.
NOTATIONS = (
    lambda pit, north, pits: pit,
    lambda pit, north, pits: pit - 1,
    lambda pit, north, pits: pit + north * (pits + 1),
    lambda pit, north, pits: pit - 1 + north * (pits + 1),
    lambda pit, north, pits: pit + north * pits,
    lambda pit, north, pits: pit - 1 + north * pits,
    lambda pit, north, pits: pits + 1 - pit if north else pit,
    lambda pit, north, pits: pits + 1 - pit,
)
# From each side's pits and store.
ORDERS = (
    lambda south, north: south + north,
    lambda south, north: north[-1:] + south + north[:-1],
    lambda south, north: south[:-1] + north[:-1] + south[-1:] + north[-1:],
    lambda south, north: north[::-1] + south,
)


def table(rows, rng):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=rng.choice(',;\t'))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_log(rng, games):
    """Returns a name and a text."""
    notation, order, before = rng.choice(NOTATIONS), rng.choice(ORDERS), rng.random() < 0.5
    has_boards, words = rng.random() < 0.6, rng.choice(('120', '012', 'ABC'))
    north_may_begin = has_boards and rng.random() < 0.4
    logged = []
    for game in games:
        line, turned = oracle.positions(game), north_may_begin and rng.random() < 0.5
        half = line[0].half
        plies = []
        for move, position, after in zip(game['moves'], line, line[1:]):
            ring = list((position if before else after).ring)
            rows = (ring[:half], ring[half:])[:: -1 if turned else 1]
            ply = {'who': position.mover ^ turned, 'hole': notation(int(move), position.mover ^ turned, half - 1)}
            plies.append({**ply, 'state': order(*rows)} if has_boards else ply)
        winner = ('1-0', '0-1', '1/2-1/2').index(game['result'])
        logged.append({'log': plies, 'winner': words[winner ^ (turned and winner < 2)]})

    def flat(game):
        boards = {'states': [ply['state'] for ply in game['log']]} if has_boards else {}
        return {'actions': [ply['hole'] for ply in game['log']], **boards, 'winner': game['winner']}

    rows = [{'match': number, **ply} for number, game in enumerate(logged) for ply in game['log']]
    prose = ''.join(
        f'--- Match {number} ---\n'
        + ''.join(f'Bot {ply["who"]} takes hole {ply["hole"]} {ply.get("state", "")}\n' for ply in game['log'])
        for number, game in enumerate(logged)
    )
    return rng.choice(
        (
            ('nested.jsonl', jsonl(logged)),
            ('flat.jsonl', jsonl(map(flat, logged))),
            ('wrapped.json', json.dumps({'version': 2, 'matches': logged}, indent=1)),
            ('games.csv', table([*map(flat, logged)], rng)),
            ('plies.csv', table(rows, rng)),
            ('plies.jsonl', jsonl(rows)),
            ('prose.log', prose),
        )
    )


class Detection(ToolTest):
    def test_random_layouts_are_recovered(self):
        for seed in range(3 if SANITIZED else 40):
            rng = random.Random(seed)
            games = oracle.random_games(seed, 8, rng.choice(RULES + RARE_RULES))
            name, text = write_log(rng, games)
            with self.subTest(seed=seed, name=name, rules=games[0]['rules']):
                settings = self.pitlog('rules', 'detect', self.write(name, text), '--no-config', '--format', 'toml').out
                self.write('pitlog.toml', settings)
                read = self.games(name)
                self.assertEqual([game['moves'] for game in read], [game['moves'] for game in games], settings)
                if [game['score'] for game in read] != [game['score'] for game in games]:
                    self.assertIn('the plainest are a guess', settings)

    def test_an_error_ends_with_the_settings(self):
        games = oracle.random_games(1, 3)
        name = self.write('a.jsonl', [{'log': [{'pit': int(move) - 1} for move in game['moves']]} for game in games])
        advice = "its first 3 games are legal with --notation zero --column 'moves=log[].pit'"
        self.assertIn(advice + ' [syntax]', self.pitlog('validate', name, '--rules', 'kalah', status=1).out)
        self.assertIn(advice, self.pitlog('import', 'a.db', name, '--rules', 'kalah', status=1).err)
        self.assertEqual(self.json('rules', 'detect', name)['fitting'][0], 'kalah')

    def test_what_could_fit_by_chance_is_not_read(self):
        rng = random.Random(1)
        turns = [
            {'match': game, 'player': 1 + turn % 2, 'ms': rng.randrange(900)} for game in range(3) for turn in range(40)
        ]
        levels = [{'run': run // 4, 'level': rng.randint(1, 3), 'wins': rng.randrange(50)} for run in range(200)]
        for name, text in (
            ('short.txt', '3 6 1 2\n'),
            ('words.txt', 'no game here\n'),
            ('turns.csv', table(turns, rng)),
            ('turns.jsonl', jsonl(turns)),
            ('levels.csv', table(levels, rng)),
            ('turns.log', ''.join(f'Player {turn["player"]} is thinking\n' for turn in turns)),
        ):
            with self.subTest(name):
                self.assertEqual(
                    self.pitlog('rules', 'detect', self.write(name, text), '--format', 'toml', status=1).out, ''
                )

    def test_results_with_unknown_players_columns(self):
        self.write('a.csv', 'home,guest,result\nAnn,Bob,1-0\nBob,Ann,0-1\n')
        said = self.pitlog('import', 'a.db', 'a.csv', '--rules', 'kalah', status=(1, 2)).err
        self.assertIn('--column south=HEADER --column north=HEADER', said)
        self.assertNotIn('moves', said)
        named = self.games('a.csv', '--rules', 'kalah', '--column', 'south=home', '--column', 'north=guest')
        self.assertEqual([game['south'] for game in named], ['Ann', 'Bob'])

    def test_a_log_of_results(self):
        self.write('a.csv', 'rules,p1,p2,winner,score,moves\nkalah,A,B,x,30-18,31\nkalah,A,B,y,18-30,5\n')
        settings = self.pitlog('rules', 'detect', 'a.csv', '--format', 'toml').out
        self.assertTrue(settings.endswith('results = "x,y,"\ncolumn.moves = ""\n'), settings)

    def test_a_later_fault_is_not_passed(self):
        name = self.write('a.jsonl', oracle.random_games(1, 30) + [{'rules': 'kalah', 'moves': [3, 3]}])
        self.assertIn('30 of 31 games', self.pitlog('rules', 'detect', name, '--format', 'toml', status=1).out)

    def test_auto_tries_notations(self):
        games = oracle.random_games(2, 10)
        log = [{'moves': [7 - int(move) for move in game['moves']], 'score': game['score']} for game in games]
        self.assertEqual(self.games(self.write('a.jsonl', log), '--rules', 'auto'), games)
        self.assertEqual(self.codes('a.jsonl', '--rules', 'auto'), ['notation-guessed'])


class RareRules(ToolTest):
    def test_they_are_played_as_the_oracle_plays_them(self):
        for rules in (*RARE_RULES, 'kalah-home:sowing=relay', 'mankalah:capture=facing,sowing=relay,again=off'):
            games = oracle.random_games(3, 40, rules)
            log = [{**game, 'positions': [each.text for each in oracle.positions(game)[1:]]} for game in games]
            self.assertEqual(self.games(self.write('a.jsonl', log)), games)

    def test_hints_and_auto_know_them(self):
        for rules in RARE_RULES:
            games = oracle.random_games(4, 10, rules)
            self.write('a.jsonl', [{'moves': game['moves'], 'score': game['score']} for game in games])
            self.assertEqual(self.games('a.jsonl', '--rules', 'auto'), games)
            self.assertIn(f'legal under {rules}', self.pitlog('validate', 'a.jsonl', '--rules', 'kalah', status=1).out)

    def test_they_never_unsettle_a_log(self):
        self.write('a.jsonl', [{'moves': game['moves'], 'score': game['score']} for game in oracle.random_games(5, 10)])
        self.assertEqual(self.json('rules', 'detect', 'a.jsonl')['fitting'], ['kalah', 'kalah:pie=turn'])
