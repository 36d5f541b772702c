"""Records of Toguz Kumalak and Oware as their sites and programs write them."""

import re

from support import sowing
from support.tool import ToolTest

TOGUZ = sowing.random_games(1, 6, 'toguz')
OWARE = sowing.random_games(2, 6, 'oware')
SITE = {'Event': '?', 'Site': 'Example site', 'Round': '-', 'White': 'Example Ann', 'Black': 'Example Bob'}


def essence(games):
    return [(game['rules'], game['moves'], game['result']) for game in games]


def from_a_site(game, words=None):
    return sowing.pgn({**SITE, 'Result': game['result']}, words or sowing.written(game), game['result'])


def cells(board, move):
    """PlayStrategy's board has North's row from right to left."""

    def cell(place):
        return f'{chr(97 + place)}1' if place < board.size else f'{chr(97 + 2 * board.size - 1 - place)}2'

    return cell(board.mover * board.size + int(move) - 1) + cell(board.play(move).last)


class Reading(ToolTest):
    def test_the_moves_name_the_rules_and_an_early_result_needs_no_reason(self):
        for rules in ('toguz', 'bestemshe'):
            games = sowing.random_games(3, 5, rules) + [
                {**sowing.random_games(4, 1, rules, most_plies=8)[0], 'result': '0-1'}
            ]
            log = self.write('download.txt', ''.join(map(from_a_site, games)).replace('\n', '\r\n'))
            self.assertEqual(self.codes(log), [])
            self.assertEqual(essence(self.games(log)), essence(games))

    def test_moves_that_check_nothing_name_no_rules(self):
        self.assertEqual(self.codes('-', stdin=from_a_site(TOGUZ[0], TOGUZ[0]['moves'])), ['missing-rules'])

    def test_a_sheet_has_a_pair_of_moves_on_each_line(self):
        game = {**sowing.random_games(1, 1, 'toguz', most_plies=60)[0], 'result': '1/2-1/2'}
        words = [re.sub(r'\(.*', '', word).replace('X', 'х') for word in sowing.written(game)]
        sheet = ''.join(f'{south} {north}\r\n' for south, north in zip(words[::2], words[1::2])) + '0,5 - 0,5\r\n'
        self.assertIn('х', sheet)
        for encoding in ('utf-8', 'cp1251'):
            self.assertEqual(essence(self.games(self.write('sheet.txt', sheet.encode(encoding)))), essence([game]))

    def test_playstrategy(self):
        for game, variant, fen in (
            (TOGUZ[0], 'Togyzqumalaq', '9S,9S,9S,9S,9S,9S,9S,9S,9S/9S,9S,9S,9S,9S,9S,9S,9S,9S 0 0 S 1'),
            (OWARE[0], 'Oware', '4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1'),
        ):
            tags = {'P1': 'Example Ann', 'P2': 'Example Bob', 'P1Elo': 1500, 'Variant': variant, 'FEN': fen}
            words = list(map(cells, sowing.positions(game), game['moves']))
            [read] = self.games(self.write('site.pgn', sowing.pgn(tags, words, game['result'])))
            self.assertEqual(essence([read]), essence([game]))
            self.assertEqual((read['south'], read['north'], read.get('position')), ('Example Ann', 'Example Bob', None))

    def test_ogn_has_the_score_as_its_result_and_may_begin_with_north(self):
        games = OWARE + sowing.random_games(5, 2, 'oware', position='0,3,2,8,2,10/8,0,7,6,0,0 2-0 n')
        text = ''
        for game in games:
            score = '{}-{}'.format(*game['score'])
            set_up = {'FEN': '0-3-2-8-2-10-8-0-7-6-0-0-2-0-N'} if 'position' in game else {}
            text += sowing.pgn(
                {'Variant': 'Oware Abapa', 'Date': '?', 'Result': score, **set_up}, sowing.written(game), score
            )
        self.assertEqual(self.codes(self.write('games.ogn', text)), [])
        read = self.games('games.ogn')
        self.assertEqual(*([(g['moves'], g['score'], g.get('position')) for g in each] for each in (read, games)))

    def test_a_score_may_count_the_rows_after_a_majority(self):
        game = next(game for game in OWARE if sum(game['score']) < 48)
        swept = list(sowing.positions(game)[-1].score_with_rows)
        self.assertEqual(self.codes(self.write('swept.jsonl', [game, {**game, 'score': swept}])), [])
        self.assertEqual(self.codes(self.write('wrong.jsonl', [{**game, 'score': [25, 1]}])), ['score-mismatch'])


class Slips(ToolTest):
    def fault(self, game, pattern, change):
        """Changes the first move after the opening that has `pattern`. Returns that move and the diagnostic."""
        words = sowing.written(game)
        index = next(index for index, word in enumerate(words) if index > 3 and re.search(pattern, word))
        changed = [*words[:index], change(words[index]), *words[index + 1 :]]
        log = sowing.pgn({'Rules': game['rules']}, changed, game['result'])
        [found] = self.json('validate', '-', stdin=log, status=1)['diagnostics']
        self.assertEqual((found['code'], found['ply']), ('move-mismatch', index + 1))
        return words[index], found

    def test_each_false_claim_is_an_error_at_its_ply_with_the_right_move(self):
        for game, pattern, change in (
            (TOGUZ[0], r'^..$', lambda word: word[0] + str(int(word[1]) % 9 + 1)),
            (TOGUZ[0], r'^..$', lambda word: word + 'X'),
            (TOGUZ[0], 'X', lambda word: word[:2]),
            (TOGUZ[0], r'\(', lambda word: word[:2] + '(1)'),
            (OWARE[0], r'\+', lambda word: word[0] + '+1'),
        ):
            right, found = self.fault(game, pattern, change)
            self.assertIn(f'{change(right)} would be {right},', found['message'])


class Writing(ToolTest):
    def test_each_game_is_written_in_its_own_notation_and_reads_back(self):
        games = TOGUZ + OWARE + sowing.random_games(6, 2, 'bestemshe')
        self.store(games)
        lines = self.pitlog('export', 'club.db', '--to', 'text').out.splitlines()
        self.assertEqual(lines, [' '.join([*sowing.written(game), game['result']]) for game in games])
        for name in ('back.pgn', 'back.csv', 'back.jsonl'):
            self.pitlog('export', 'club.db', '-o', name)
            self.assertEqual(self.games(name), self.games('club.db'))

    def test_openspiel_counts_either_sides_houses_from_zero(self):
        actions = self.pitlog('export', self.write('oware.jsonl', OWARE), '--to', 'openspiel').out
        self.assertEqual(
            actions.splitlines(), [' '.join(str(int(move) - 1) for move in game['moves']) for game in OWARE]
        )
        self.assertEqual(
            essence(self.games('-', '--from', 'openspiel', '--rules', 'oware', stdin=actions)), essence(OWARE)
        )
