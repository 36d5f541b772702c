"""Logs as people's own programs write them. The games come from the oracle."""

import json

from support import oracle
from support.tool import ToolTest, jsonl

GAMES = oracle.random_games(15, 4)
GAME = GAMES[0]
KALAH = ('--rules', 'kalah')
OTHER = {'1-0': '0-1', '0-1': '1-0', '1/2-1/2': '1/2-1/2'}


def numbers(game):
    return [int(move) for move in game['moves']]


def rings(game):
    """The start, and the board after each ply."""
    return [list(position.ring) for position in oracle.positions(game)]


def in_ring(game, north_first=False):
    movers = [position.mover for position in oracle.positions(game)]
    return [move + 7 * (mover != north_first) for move, mover in zip(numbers(game), movers)]


class Reading(ToolTest):
    def quietly(self, name, content, *flags):
        done = self.pitlog('export', self.write(name, content), '--to', 'jsonl', *flags)
        self.assertEqual(done.err, '')
        return [json.loads(line) for line in done.out.splitlines()]

    def fault(self, name, content, *flags):
        return self.pitlog('validate', self.write(name, content), *flags, status=(1, 2)).out


class Json(Reading):
    def test_the_names_of_tables(self):
        logged = {'variant': 'kalah', 'Player 1': 'A', 'p2': 'B', 'move_list': GAME['moves']}
        winner = {'1-0': 'A', '0-1': 'B'}[GAME['result']]
        self.assertEqual(
            self.quietly('a.jsonl', [{**logged, 'winner': winner}]), [{**GAME, 'south': 'A', 'north': 'B'}]
        )
        self.assertIn('result-mismatch', self.fault('a.jsonl', [{**logged, 'winner': 'AB'.replace(winner, '')}]))

    def test_a_value_that_does_not_suit_its_name_stays_a_tag(self):
        tags = {'start': '10:00', 'variant': 'blitz', 'p1': '0.5', 'winner': '7'}
        name = self.write('a.jsonl', [{'moves': [3], **tags, 'p1': 0.5, 'winner': 7}])
        self.assertEqual(self.games(name, *KALAH)[0]['tags'], tags)
        self.assertEqual(self.codes(name, *KALAH), ['not-checked'])

    def test_the_name_of_the_game_yields_to_rules_of_that_game(self):
        log = [{'game': name, 'moves': [3]} for name in ('Kalah', 'kalah-empty')]
        read = self.quietly('a.jsonl', log, '--rules', 'kalah:seeds=6')
        self.assertEqual([game['rules'] for game in read], ['kalah:seeds=6', 'kalah-empty'])

    def test_paths(self):
        history = [{'board': rings(GAME)[0]}]
        history += [{'move': [0, move], 'board': ring} for move, ring in zip(numbers(GAME), rings(GAME)[1:])]
        players = [{'name': 'Аня', 'store': GAME['score'][0]}, {'name': 'B', 'store': GAME['score'][1]}]
        paths = ('moves=moves[].move[1]', 'positions=moves[].board', 'south=players[0].name', 'score=players[].store')
        flags = [*KALAH, *(word for path in paths for word in ('--column', path))]
        log = {'moves': history, 'players': players}
        [read] = self.quietly('a.json', json.dumps(log, indent=1), *flags)
        self.assertEqual((read['moves'], read['south'], list(read['tags'])), (GAME['moves'], 'Аня', ['players']))
        players[0]['store'] += 1
        self.assertIn('score-mismatch', self.fault('a.json', json.dumps(log), *flags))
        history[5]['board'][0] += 1
        self.assertRegex(self.fault('a.json', json.dumps(log), *flags), 'ply 5: .*position-mismatch')

    def test_a_path_that_leads_nowhere_is_named(self):
        self.assertEqual(self.codes(self.write('a.jsonl', [GAME]), '--column', 'score=scroe'), ['not-checked'])

    def test_a_wrong_path_never_gives_a_game_with_no_moves(self):
        self.write('a.jsonl', [{'history': [{'pit': 3}, {'pit': 6}]}])
        for path in ('history', 'history.pit', 'history[]', 'history[].pot', 'history[0]', 'story[].pit'):
            self.assertIn('syntax', self.codes('a.jsonl', *KALAH, '--column', f'moves={path}'), path)
        self.assertEqual(self.codes(self.write('a.csv', 'moves\n"[{""pit"": 3}]"\n'), *KALAH), ['syntax'])

    def test_games_inside_an_object(self):
        log = json.dumps({'run': {'seed': [1], 'games': GAMES * 400}, 'more': {'a': ']'}})
        flags = ('--column', 'game=run.games[]')
        self.assertEqual(self.quietly('a.json', log, *flags), GAMES * 400)
        self.assertIn('only one object', self.fault('a.json', log + log, *flags))
        self.assertIn('cut off', self.fault('a.json', log[:-3], *flags))

    def test_a_ply_an_object(self):
        rows = [
            {'game_id': number, 'ply': ply, 'pit': move, 'board': ring}
            for number, game in enumerate(GAMES * 30)
            for ply, (move, ring) in enumerate(zip(numbers(game), rings(game)))
        ]
        self.assertEqual(self.quietly('a.jsonl', rows, *KALAH), GAMES * 30)

    def test_numbers_of_python(self):
        log = f'{{"moves": [3], "a": -Infinity, "b": [NaN, 1e999, {2**127}], "score": [NaN, NaN], "south": NaN}}'
        [read] = self.quietly('a.jsonl', log, *KALAH)
        self.assertEqual(read['tags'], {'a': '-Infinity', 'b': f'[NaN, 1e999, {2**127}]'})
        self.assertIn('not valid JSON', self.fault('a.jsonl', '{"moves": [3], "a": [Infinit]}', *KALAH))


class Boards(Reading):
    ORDERS = {
        'S,s,N,n': lambda ring: ring,
        'n,S,s,N': lambda ring: ring[13:] + ring[:13],
        'N,n,S,s': lambda ring: ring[7:] + ring[:7],
        'S,N,s,n': lambda ring: ring[:6] + ring[7:13] + ring[6::7],
        'n,Nr,S,s': lambda ring: ring[:6:-1] + ring[:7],
    }

    def test_each_order_before_or_after_the_move(self):
        for name, order in self.ORDERS.items():
            for times in (slice(1, None), slice(-1), slice(None)):
                log = [{'moves': game['moves'], 'boards': [*map(order, rings(game)[times])]} for game in GAMES]
                with self.subTest(order=name, times=times):
                    self.assertEqual(self.quietly('a.jsonl', log, *KALAH), GAMES)
            self.assertEqual(self.quietly('a.jsonl', log, *KALAH, '--board-order', name), GAMES)

    def test_one_order_holds_for_the_whole_file(self):
        log = [{'moves': game['moves'], 'boards': rings(game)} for game in GAMES]
        log[2]['boards'] = [ring[7:] + ring[:7] for ring in log[2]['boards']]
        self.assertEqual(self.codes(self.write('a.jsonl', log), *KALAH), ['position-mismatch'])

    def test_other_spellings(self):
        for spell in (str, lambda ring: [ring[:7], ring[7:]], lambda ring: [float(seeds) for seeds in ring]):
            self.assertEqual(self.quietly('a.jsonl', [{'boards': [*map(spell, rings(GAME))]}], *KALAH), [GAME])
        self.assertEqual(self.quietly('a.csv', f'boards\n"{rings(GAME)}"\n', *KALAH), [GAME])
        self.assertIn('has 15 numbers', self.fault('a.jsonl', [{'boards': [rings(GAME)[0] + [1]]}], *KALAH))

    def test_the_last_board_swept_or_not(self):
        start, unswept, swept = [0, 1, 0, 2, 2, 0], [0, 0, 1, 2, 2, 0], [0, 0, 1, 0, 0, 4]
        for boards in ([unswept], [swept], [unswept, swept]):
            for moves in ({}, {'moves': [2]}):
                log = [{'rules': 'kalah:pits=2', 'start': start, 'boards': boards, **moves}]
                self.assertEqual(
                    [(game['moves'], game['score']) for game in self.quietly('a.jsonl', log)], [(['2'], [1, 4])]
                )

    def test_a_board_that_no_move_leads_to(self):
        boards = rings(GAME)
        del boards[4]
        self.assertIn('ply 4: no move leads from', self.fault('a.jsonl', [{'boards': boards}], *KALAH))


class WhoBegins(Reading):
    def turned(self, game, **parts):
        """As a log has it in which North made the first move."""
        return {'south': 'B', 'north': 'A', 'result': OTHER[game['result']], 'score': game['score'][::-1], **parts}

    def test_auto_goes_by_moves_boards_or_the_score(self):
        expected = [{**GAME, 'south': 'A', 'north': 'B'}] * 2
        start = '4,4,4,4,4,4/4,4,4,4,4,4 0-0 n'
        for plain, turned, flags in (
            ({'moves': in_ring(GAME)}, {'moves': in_ring(GAME, True)}, ('--notation', 'ring')),
            ({'boards': rings(GAME)}, {'boards': [ring[7:] + ring[:7] for ring in rings(GAME)]}, ()),
            ({'moves': GAME['moves']}, {'moves': GAME['moves'], 'position': start}, ()),
            ({'moves': GAME['moves']}, {'moves': GAME['moves']}, ()),
        ):
            log = [{'south': 'A', 'north': 'B', **plain}, self.turned(GAME, **turned)]
            self.assertEqual(self.quietly('a.jsonl', log, *KALAH, '--first', 'auto', *flags), expected)

    def test_a_wrong_result_alone_turns_nothing(self):
        name = self.write('a.jsonl', [{'moves': GAME['moves'], 'result': OTHER[GAME['result']], 'WhiteElo': 1}])
        self.assertEqual(self.codes(name, *KALAH, '--first', 'auto'), ['result-mismatch'])
        self.assertEqual(self.games(name, *KALAH, '--first', 'north'), [{**GAME, 'tags': {'BlackElo': '1'}}])

    def test_po_sharam(self):
        [read] = self.quietly('a.txt', 'h2-f2 e1-g1\n', '--rules', 'sharam', '--first', 'auto')
        self.assertEqual(read['moves'], ['e1-g1', 'h2-f2'])

    def test_fix_leaves_a_turned_game(self):
        log = jsonl([{'moves': in_ring(GAME, True)}])
        self.pitlog('validate', self.write('a.jsonl', log), *KALAH, '--notation', 'ring', '--first', 'auto', '--fix')
        self.assertEqual(self.read('a.jsonl').decode(), log)


class Text(Reading):
    def test_a_move_a_line(self):
        lines = ['\n'.join(game['moves']) + '\n' for game in GAMES]
        self.assertIn('--from plies', self.fault('a.txt', lines[0], *KALAH))
        self.assertIn('--column move=moves', self.fault('a.csv', 'moves\n' + lines[0], *KALAH))
        self.assertEqual(self.quietly('a.csv', 'moves\n' + lines[0], *KALAH, '--column', 'move=moves'), [GAME])
        for log, games in (
            ('\n'.join(lines), GAMES),
            (''.join(line + game['result'] + '\n' for line, game in zip(lines, GAMES)), GAMES),
            (lines[0].replace('\n', '\r\r\n'), [GAME]),
        ):
            self.assertEqual(self.quietly('a.txt', log, *KALAH, '--from', 'plies'), games)

    def test_prose(self):
        log = 'Server 2 is up\n'
        for game in GAMES:
            log += '# Ann v Bob, seed 7\n'
            log += ''.join(f'{ring}\nsows pit {move}!\n' for ring, move in zip(rings(game), game['moves']))
            log += 'It ends {} to {}\n'.format(*game['score'])
        patterns = (
            r'game=^#',
            r'move=pit (\d+)',
            r'position=^\[.*\]$',
            r'south=# (\w+)',
            r'Seed=seed (\d+)',
            r'score=(\d+) to (\d+)',
        )
        flags = [*KALAH, *(word for pattern in patterns for word in ('--pattern', pattern))]
        expected = [{**game, 'south': 'Ann', 'tags': {'Seed': '7'}} for game in GAMES]
        self.assertEqual(self.quietly('a.log', log.replace('\n', '\r\n') * 40, *flags), expected * 40)
        self.assertIn('a.log:4:10: error', self.fault('a.log', log.replace('pit ', 'pit 9', 1), *flags))
        self.assertIn('no line has a move', self.fault('a.log', 'Server 2 is up\n', *flags))
        self.assertIn('missing )', self.pitlog('validate', 'a.log', '--pattern', 'move=(', status=2).err)

    def test_lists_in_cells(self):
        for cell in (
            '[3, 6, 1]',
            "['3', '6', '1']",
            '(3, 6, 1)',
            'c(3, 6, 1)',
            '{3,6,1}',
            '[3. 6. 1.]',
            '[np.int64(3), 6, 1]',
        ):
            for name, log in (('a.csv', f'moves\n"{cell}"\n'), ('a.txt', cell), ('a.jsonl', [{'moves': cell}])):
                self.assertEqual(self.quietly(name, log, *KALAH)[0]['moves'], ['3', '6', '1'], (name, cell))

    def test_missing_values(self):
        log = 'date,south,north,result,score,moves,note,depth\nNA,"NA",NA,NaN,N/A,3,None,NA\n'
        game = {'rules': 'kalah', 'south': 'NA', 'moves': ['3'], 'result': '*', 'tags': {'note': 'None'}}
        self.assertEqual(self.quietly('a.csv', log, *KALAH), [game])
        self.assertEqual(self.quietly('b.csv', self.pitlog('export', 'a.csv', *KALAH, '--to', 'csv').out), [game])

    def test_words_for_results_and_a_disowned_column(self):
        log = 'p1,p2,winner,moves\nA,B,1,31\nA,B,2.0,4\nA,B,0,27\n'
        read = self.quietly('a.csv', log, *KALAH, '--column', 'moves=', '--results', '1,2,0')
        self.assertEqual(
            [(game['result'], game['moves']) for game in read], [('1-0', []), ('0-1', []), ('1/2-1/2', [])]
        )
        self.assertIn('--column moves=', self.fault('a.csv', log, *KALAH, '--results', '1,2,0'))
        self.pitlog('validate', 'a.csv', '--results', '1,1,0', status=2)

    def test_counting_from_the_store(self):
        log = ' '.join(str(7 - move) for move in numbers(GAME))
        self.assertEqual(self.quietly('a.txt', log, *KALAH, '--notation', 'reversed'), [GAME])


class OtherPrograms(Reading):
    def test_openspiel(self):
        actions = [' '.join(map(str, in_ring(game))) for game in GAMES]
        own = self.pitlog('export', self.write('a.jsonl', GAMES), '--to', 'openspiel').out
        self.assertEqual(self.quietly('a.txt', own, '--from', 'openspiel'), GAMES)
        self.assertEqual(self.quietly('a.txt', actions[0].replace(' ', '\n'), '--from', 'openspiel'), [GAME])
        returns = {'1-0': '1 -1', '0-1': '-1.0 1.0'}[GAME['result']]
        log = f'actor-0 started\nGame 1: Returns: {returns}; Actions: {actions[0]}\n'
        log += 'Game 2: Returns: -0.9 0.9; Actions: 3\n'
        given_up = {'rules': 'kalah', 'moves': ['3'], 'result': '0-1', 'termination': 'adjudication'}
        self.assertEqual(self.quietly('log-actor-0.txt', log), [GAME, given_up])

    def test_the_opening_of_a_kaggle_episode(self):
        steps = [[{}, {}], [{}, {'info': {'actionApplied': 9}}]]
        episode = {'name': 'open_spiel_mancala', 'configuration': {'initialActions': [3, 6]}, 'steps': steps}
        self.assertEqual(self.quietly('a.json', json.dumps(episode))[0]['moves'], ['3', '6', '2'])

    def test_the_mankalah_engine(self):
        moves, log, swapped = ['2', 'swap', '5', '1'], '', False
        line = oracle.positions({'rules': 'mankalah', 'moves': moves})
        for before, move, after in zip([None, *line], [None, *moves], line):
            if move == 'swap':
                log, swapped = log + 'Move: Swap\n', True
                continue
            if move:
                log += f'Move: {("South", "North")[before.mover != swapped]} - {move}\n'
            south, north = (after.ring[:8], after.ring[8:])[:: -1 if swapped else 1]
            log += '{}  --  {}\n'.format(north[7], '  '.join(map(str, north[6::-1])))
            log += '{}  --  {}\n'.format('  '.join(map(str, south[:7])), south[7])
        log += 'Error: Agent b timed out.\n\nWINNER: Player 1 (a)\nMATCH WAS ABORTED\n\n'
        log += 'Player 2 (b): 2 moves, 1 milliseconds per move\nPlayer 1 (a): 2 moves, 1 milliseconds per move\n'
        game = {'rules': 'mankalah', 'south': 'a', 'north': 'b', 'moves': moves, 'result': '1-0', 'termination': 'time'}
        self.assertEqual(self.quietly('a.log', log * 2), [game] * 2)
        self.assertIn('position-mismatch', self.fault('a.log', log.replace('--  1\n', '--  2\n', 1)))


class Pgn(Reading):
    def test_the_freedoms_of_the_standard(self):
        log = '[Variant "kalah"] [\nSite\n"?"\n]\n[White "?"][Round "-"][Termination "Time forfeit"]\n\n'
        log += '1 . 3± 6 +- 1 {:-\\} 1 - 0\n'
        game = {'rules': 'kalah', 'moves': ['3', '6', '1'], 'result': '1-0', 'termination': 'Time forfeit'}
        self.assertEqual(
            self.quietly('a.pgn', log), [{**game, 'comments': {'3': ':-\\'}, 'annotations': {'1': '±', '2': '+-'}}]
        )
        self.assertEqual(self.quietly('a.pgn', '[Rules "sharam"] 1 e1-g1 h2-f2 *')[0]['moves'], ['e1-g1', 'h2-f2'])

    def test_fen(self):
        position = '1,0,0,0,0,1/2,0,0,0,0,0 3-4 n'
        [game] = self.quietly('a.pgn', f'[SetUp "1"]\n[FEN "{position}"]\n*', *KALAH)
        self.assertEqual((game['position'], game.get('tags')), (position, None))

    def test_what_looks_standard_reads_back_as_it_was(self):
        game = {
            'rules': 'kalah',
            'event': '?',
            'round': '-',
            'moves': [],
            'result': '*',
            'tags': {'FEN': 'x', 'Site': '?'},
        }
        self.assertEqual(
            self.quietly('b.pgn', self.pitlog('export', self.write('a.jsonl', [game]), '--to', 'pgn').out), [game]
        )

    def test_a_game_that_is_cut_among_its_tags_lends_none(self):
        cut = '[Rules "kalah:seeds=6"]\n[South "Example A"]\n[Event "Cut"]\n'
        whole = '[Rules "kalah"]\n[North "Example B"]\n\n3 *\n'
        for end in range(len('[Rules "'), len(cut) + 1):
            name = self.write('a.pgn', cut[:end] + whole)
            self.assertEqual(self.codes(name), ['syntax'], cut[:end])
            self.assertEqual(
                self.games(name, '--skip-invalid'),
                [{'rules': 'kalah', 'north': 'Example B', 'moves': ['3'], 'result': '*'}],
            )
        self.assertEqual(self.codes(self.write('a.pgn', '[Site "x"]\n[North "A"]\n' + cut + whole)), ['syntax'])

    def test_a_comment_that_swallows_moves(self):
        self.assertEqual(self.codes(self.write('a.pgn', '1 {slow :-\\} 1 {ok} *'), *KALAH), ['long-comment'])
        self.assertEqual(self.codes(self.write('a.pgn', '1 {a \\} and a \\{} *'), *KALAH), [])
