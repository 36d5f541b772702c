"""The linter: its verdicts, hints, policies, output formats and fixes."""

import gzip
import json
import random
import re
import urllib.parse
import xml.etree.ElementTree

from support import oracle, sowing
from support.tool import SAMPLES, ToolTest

GOOD = '[Rules "kalah"]\n\n1. 3-6 1 *\n'
BAD = '[Rules "kalah"]\n\n1. 3-3 *\n'
DOUBTFUL = '[Rules "kalah"]\n\n1. 3-6 1 1-0\n'


def naive_verdict(game):
    position = (sowing if game['rules'].split(':')[0] in sowing.PRESETS else oracle).start(game['rules'])
    for ply, move in enumerate(game['moves'], 1):
        if move not in position.legal():
            return 'illegal-move' if position.mover is not None else 'move-after-end', ply
        position = position.play(move)
        if 'positions' in game and game['positions'][ply - 1] != position.text:
            return 'position-mismatch', ply
    if position.mover is None:
        if game['result'] not in ('*', position.result):
            return 'result-mismatch', None
        return ('score-mismatch', None) if game.get('score', position.score) != position.score else None
    if position.score and game['result'] != '*' and 2 * max(position.score) > sum(position.ring):
        return (
            None
            if (game['result'] == '1-0') == (position.score[0] > position.score[1]) and '/' not in game['result']
            else ('result-mismatch', None)
        )
    return None


def damaged(rng, game):
    moves, at = game['moves'][:], rng.randrange(len(game['moves']))
    line = oracle.positions(game)
    kind = rng.randrange(6)
    if kind < 3:
        moves[at : at + 1] = ([rng.choice(game['moves'])], [], [moves[at]] * 2)[kind]
        return {key: value for key, value in game.items() if key != 'score'} | {'moves': moves}
    if kind == 3 or not game.get('score'):
        return {**game, 'result': rng.choice(['1-0', '0-1', '1/2-1/2'])}
    if kind == 4:
        return {**game, 'score': [game['score'][0] + 1, game['score'][1]]}
    return {**game, 'positions': [line[ply if ply == at else ply + 1].text for ply in range(len(moves))]}


class Verdicts(ToolTest):
    def test_damaged_games_get_the_verdict_of_a_naive_replay(self):
        rng = random.Random(5)
        rule_sets = [
            'kalah',
            'kalah-home:end=mover',
            'mankalah',
            'kalah-empty:pits=9,seeds=2,leftover=finisher,pie=turn',
            'sharam:balls=2,goal=half',
            'sharam:balls=3,jumps=chain,goal=filled',
        ]
        games = [damaged(rng, oracle.random_game(rng, rng.choice(rule_sets), 120)) for _ in range(1200)]
        report = self.json('validate', self.write('a.jsonl', games), status=1)
        found = {
            each['game']: (each['code'], each['ply']) for each in report['diagnostics'] if each['severity'] == 'error'
        }
        expected = {number: verdict for number, game in enumerate(games, 1) if (verdict := naive_verdict(game))}
        self.assertEqual(found, expected)
        self.assertEqual((report['games'], report['invalid']), (1200, len(expected)))
        self.assertEqual(len({code for code, _ in expected.values()}), 5)

    def test_checking_nothing_is_a_failure(self):
        self.write('repo/package.json', '{"name": "x"}')
        self.write('repo/README.md', 'Games look like\n' + GOOD)
        self.write('repo/prices.csv', 'item,price\nseeds,3\n')
        for path in ('missing', 'repo', self.write('empty.pgn', ''), '-'):
            self.pitlog('validate', path, status=2)
        for name in ('repo/b/z.pgn', 'repo/a.pgn', 'repo/.git/x.pgn', 'repo/c.pgn'):
            self.write(name, BAD)
        self.store(oracle.random_games(1, 3), 'repo/club.db')
        report = self.json('validate', 'repo', status=1)
        self.assertEqual([each['path'] for each in report['diagnostics']], ['repo/a.pgn', 'repo/b/z.pgn', 'repo/c.pgn'])
        self.assertEqual([report[key] for key in ('files', 'games', 'valid', 'skipped')], [4, 6, 3, 3])

    def test_a_dash_with_no_move_after_it_is_pointed_at(self):
        self.write('a.pgn', '[Rules "kalah"]\n\n1. 3-2.   \n\n\n')
        fault = self.json('validate', 'a.pgn', status=1)['diagnostics'][0]
        self.assertEqual((fault['message'], fault['line'], fault['column']), ("no move follows this '-'", 3, 5))

    def test_places_count_characters(self):
        [fault] = self.json('validate', '-', stdin='\ufeff[Rules "kalah"] {Аня} 3-3', status=1)['diagnostics']
        self.assertEqual((fault['line'], fault['column']), (1, 25))
        [fault] = self.json('validate', '-', stdin=GOOD.replace('\n', '\r\n') * 20000 + BAD, status=1)['diagnostics']
        self.assertEqual((fault['line'], fault['column'], fault['game']), (60003, 6, 20001))


class Policy(ToolTest):
    def test_flags(self):
        self.write('a.pgn', DOUBTFUL)
        self.pitlog('validate', 'a.pgn', '--strict', status=1)
        self.pitlog('validate', 'a.pgn', '--strict', '--ignore', 'result-unexplained')
        self.assertEqual(self.pitlog('validate', 'a.pgn', '--quiet').out, '')
        self.assertIn('wrong-side?', self.pitlog('validate', 'a.pgn', '--ignore', 'wrongside', status=2).err)
        report = self.json('validate', '-', '--max-errors', 2, stdin=BAD * 5, status=1)
        self.assertEqual((len(report['diagnostics']), report['invalid'], report['omitted']), (2, 5, 3))
        self.write('b.pgn', GOOD * 2)
        self.pitlog('import', 'b.db', 'b.pgn')
        for path in ('b.pgn', 'b.db'):
            for flags, codes in (
                (['--require-finished'], ['unfinished-game'] * 2),
                (['--no-duplicates'], ['duplicate-game']),
                (['--require-rules', 'mankalah'], ['other-rules'] * 2),
                (['--require-rules', 'kalah'], []),
                (['--require-tag', 'date'], ['missing-tag'] * 2),
            ):
                self.assertEqual(self.codes(path, *flags, status=1 if codes else 0), codes)

    def test_a_number_too_large_is_not_taken_for_zero(self):
        self.write('pitlog.toml', 'max-errors = 9999999999')
        self.assertIn('9999999999', self.pitlog('validate', self.write('a.pgn', GOOD), status=2).err)

    def test_the_nearest_settings_file(self):
        self.write(
            'p/pitlog.toml', 'rules = "kalah"\nnotation = "zero"\nexclude = ["old", "x/*.pgn"]\nrequire_tag = ["South"]'
        )
        self.write('p/x/a.txt', '2 5 0\n')
        self.write('p/x/bad.pgn', BAD)
        self.write('p/y/old/bad.pgn', BAD)
        self.assertEqual(self.codes('p'), ['missing-tag'])
        self.assertEqual(self.codes('p/x/a.txt', '--notation', 'pits'), ['illegal-move'])
        self.assertEqual(self.codes('p/x/a.txt', '--no-config'), ['missing-rules'])
        self.assertEqual([ply['move'] for ply in self.json('replay', 'p/x/a.txt')['plies']], ['3', '6', '1'])
        self.assertEqual(self.json('import', 'a.db', 'p')['imported'], 1)
        self.write('p/pitlog.toml', '\nstrikt = true')
        self.assertIn('pitlog.toml:2:1', self.pitlog('validate', 'p', status=2).err)


class Hints(ToolTest):
    def test_the_rule_is_named(self):
        self.assertRegex(
            self.pitlog('validate', SAMPLES / 'broken/other-rules.pgn', status=1).out,
            r'legal under kalah-empty: ply \d+ takes a lone seed from pit \d',
        )

    def test_detection(self):
        for rules in ('kalah-home', 'kalah:seeds=6,end=mover', 'mankalah', 'kalah-empty:pits=4,leftover=finisher'):
            games = oracle.random_games(6, 60, rules)
            self.write('a.jsonl', [{key: game[key] for key in ('moves', 'score')} for game in games])
            detection = self.json('rules', 'detect', 'a.jsonl')
            self.assertEqual(detection['fitting'][0], rules)
            self.assertEqual(self.games('a.jsonl', '--rules', 'auto'), games)
            for each in detection['excluded']:
                if each['ply']:
                    self.assertEqual(naive_verdict({**games[each['game'] - 1], 'rules': each['rules']})[1], each['ply'])
        self.write('a.jsonl', [{'moves': game['moves']} for game in games])
        self.assertEqual(
            self.json('rules', 'detect', 'a.jsonl')['undecided']['leftover'], ['owner', 'finisher', 'none']
        )
        self.assertEqual(set(self.codes('a.jsonl', '--rules', 'auto')), {'missing-rules'})

    def test_each_suggested_slip_mends_the_game(self):
        rng = random.Random(7)
        games = [{**game, 'moves': damaged(rng, game)['moves']} for game in oracle.random_games(7, 150)]
        faults = self.json('validate', self.write('a.jsonl', games), status=1)['diagnostics']
        helped = 0
        for fault in faults:
            game = games[fault['game'] - 1]
            slips = re.findall(r'with this score, if ([^;]+)', fault['message'])
            helped += bool(slips)
            for slip in slips:
                moves, numbers = game['moves'][:], re.findall(r'\d+', slip)
                if 'added' in slip:
                    moves.insert(int((numbers + ['0'])[1]), numbers[0])
                elif 'change places' in slip:
                    moves[int(numbers[0]) - 1 : int(numbers[1])] = numbers[3], numbers[2]
                else:
                    moves[int(numbers[0]) - 1 : int(numbers[0])] = [] if 'dropped' in slip else [numbers[1]]
                self.assertEqual(oracle.positions({**game, 'moves': moves})[-1].score, game['score'])
        self.assertGreater(helped, 40)

    def test_bugs_are_named(self):
        for before, move, logged, bug in (
            ('1,1,5/1,1,1 0-0 s', 3, '1,1,0/2,2,2 1-1 n', "sows into the opponent's store"),
            ('8,1,1/1,1,1 0-0 s', 1, '0,3,3/2,2,2 1-0 n', 'skips the emptied pit'),
            ('1,0,1/1,0,1 0-0 s', 1, '0,0,1/1,0,1 1-0 n', 'captures opposite an empty pit'),
            ('1,1,1/1,1,1 0-0 s', 3, '1,1,0/1,1,1 1-0 n', 'no extra move'),
            ('0,0,1/1,1,1 0-0 s', 3, '0,0,0/1,1,1 1-0 -', 'no final sweep'),
            ('1,1,2/1,2,3 0-0 s', 3, '1,1,0/3,2,2 1-0 n', "North's row mirrored"),
        ):
            self.write(
                'a.jsonl', [{'rules': 'kalah:pits=3', 'position': before, 'moves': [move], 'positions': [logged]}]
            )
            [fault] = self.json('validate', 'a.jsonl', status=1)['diagnostics']
            self.assertIn(bug, fault['message'])
            self.assertEqual(fault['message'].count('the program'), 1)

    def test_cases_are_right_and_tell_the_rules_apart(self):
        for rules, others in {
            'kalah': [
                'kalah-home',
                'kalah-empty',
                'kalah:capture=none',
                'kalah:end=mover',
                'kalah:leftover=finisher',
                'kalah:leftover=none',
            ],
            'mankalah:end=mover': ['mankalah', 'mankalah:end=mover,pie=turn'],
            'sharam': ['sharam:jumps=chain', 'sharam:goal=filled', 'sharam:goal=half'],
            'sharam:goal=filled': ['sharam', 'sharam:goal=half'],
        }.items():
            cases = self.json('rules', 'cases', '--rules', rules)['cases']

            def agrees(name, case):
                before = oracle.start(name, case['position'])
                after = before.play(case['move'])
                return (before.legal(), after.text, after.result) == (case['legal'], case['after'], case['result'])

            self.assertTrue(all(agrees(rules, case) for case in cases), rules)
            self.assertEqual([name for name in others if all(agrees(name, case) for case in cases)], [])
            self.assertEqual('pass' in [case['move'] for case in cases], rules.startswith('sharam'))


class Formats(ToolTest):
    NAME = '::a%0A,b\n<c>]]>\x1b[31m##[error].jsonl'

    def report(self, kind):
        self.write(self.NAME, [{'rules': 'kalah', 'moves': ['<x>]]>\x1b[2J\n::set-output %25 {0}']}])
        text = self.pitlog('validate', '--format', kind, '--', self.NAME, status=1).out
        self.assertNotIn('\x1b', text)
        return text

    def test_text(self):
        for kind, lines in (('line', 2), ('full', 6)):
            text = self.report(kind)
            self.assertEqual(len(text.splitlines()), lines)
            self.assertNotRegex(text, r'(?m)^\s*::|##\[')

    def test_json(self):
        self.assertEqual(json.loads(self.report('json'))['diagnostics'][0]['path'], self.NAME)

    def test_github(self):
        command, _ = self.report('github').splitlines()
        _, properties, message = command.split('::', 2)
        self.assertTrue(properties.startswith('error file=%3A%3Aa%250A%2Cb%0A<c>]]>'))
        self.assertIn(',line=1,col=30,', properties)
        self.assertIn('%2525', message)

    def test_sarif(self):
        [run] = json.loads(self.report('sarif'))['runs']
        [result] = run['results']
        place = result['locations'][0]['physicalLocation']
        self.assertEqual(urllib.parse.unquote(place['artifactLocation']['uri']), self.NAME)
        self.assertEqual(place['region'], {'startLine': 1, 'startColumn': 30, 'endLine': 1, 'endColumn': 69})
        self.assertIn('{{0}}', result['message']['text'])
        self.assertIn(result['ruleId'], [rule['id'] for rule in run['tool']['driver']['rules']])

    def test_sarif_has_the_line_hashes_of_githubs_uploader(self):
        # The figures are from the tests of github/codeql-action, src/fingerprints.test.ts.
        self.write('lines.pgn', ' a\nb\n  \t\tc\n d')
        shown = self.pitlog(
            'validate', 'lines.pgn', '--from', 'text', '--rules', 'sharam', '--format', 'sarif', status=1
        )
        self.assertEqual(
            [
                result['partialFingerprints']['primaryLocationLineHash']
                for result in json.loads(shown.out)['runs'][0]['results']
            ],
            ['271789c17abda88f:1', '54703d4cd895b18:1', '180aee12dab6264:1', 'a23a3dc5e078b07b:1'],
        )

    def test_junit(self):
        [suite] = xml.etree.ElementTree.fromstring(self.report('junit'))
        self.assertEqual((suite.get('tests'), suite.get('failures')), ('1', '1'))
        self.assertIn('<x>]]>', suite.find('testcase/failure').text)


class Fix(ToolTest):
    RULES, MOVES = 'kalah-home:pits=4,seeds=2', '3 4 2 1 1 3 2 4'

    def test_each_format(self):
        rules, moves = self.RULES, self.MOVES
        for before, after in (
            (
                f'[Rules "{rules}"]\n\n1. 3-4 {{a}} 2-1 3. 1 3 4. 2 4 ; end\n\n{BAD}',
                f'[Rules "{rules}"]\n[Result "1-0"]\n[Score "13-3"]\n\n'
                f'1. 3-4 {{a}} 2-1 2. 1 3 3. 2 4 ; end\n1-0\n\n{BAD}',
            ),
            (
                f'[Rules "{rules}"]\n[Result "*"]\n[Score "7-3"]\n{moves} *',
                f'[Rules "{rules}"]\n[Result "1-0"]\n[Score "13-3"]\n{moves} 1-0',
            ),
            (
                f'{{"rules": "{rules}", "score": [7, 3], "moves": "{moves}" }}\n',
                f'{{"rules": "{rules}", "score": [13,3], "moves": "{moves}","result":"1-0" }}\n',
            ),
            (f'rules;result;score;moves\n{rules};;;{moves}\n', f'rules;result;score;moves\n{rules};1-0;13-3;{moves}\n'),
        ):
            for end in ('\n', '\r\n', '\r'):
                self.write('log', before.replace('\n', end))
                self.write('patched', self.read('log'))
                diff = self.pitlog('validate', 'log', '--diff', status=1).stdout
                self.command('patch', '--binary', 'patched', stdin=diff)
                self.pitlog('validate', 'log', '--fix', status=1 if BAD in before else 0)
                self.assertEqual(self.read('log').decode(), after.replace('\n', end))
                self.assertEqual(self.read('patched'), self.read('log'))
                self.assertNotIn('@@', self.pitlog('validate', 'log', '--diff', status=(0, 1)).out)

    def test_the_file_keeps_its_form(self):
        text = f'[Rules "{self.RULES}"]\n[South "Аня"]\n[Result "1-0"]%s\n{self.MOVES} 1-0\n'
        for encoding in ('utf-16', 'windows-1251', 'utf-8-sig'):
            self.write('a.pgn', gzip.compress((text % '').encode(encoding)))
            (self.folder / 'a.pgn').chmod(0o640)
            self.pitlog('validate', '--fix', 'a.pgn')
            self.assertEqual(gzip.decompress(self.read('a.pgn')), (text % '\n[Score "13-3"]').encode(encoding))
            self.assertEqual((self.folder / 'a.pgn').stat().st_mode & 0o777, 0o640)
