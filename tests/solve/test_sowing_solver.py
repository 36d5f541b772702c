"""Proofs in Toguz Kumalak and Oware against plain minimax, and estimates that are marked as such."""

import functools
import json

from support import sowing
from support.tool import SANITIZED, ToolTest

DEPTH = 40


@functools.cache
def bounds(board, depth):
    """South's final lead is within these, whatever happens after `depth` plies."""
    lead = board.score[0] - board.score[1]
    if board.mover is None:
        return lead, lead
    if depth == 0:
        return lead - sum(board.pits), lead + sum(board.pits)
    best = (max, min)[board.mover]
    return tuple(map(best, zip(*(bounds(board.play(move), depth - 1) for move in board.legal()))))


class Proofs(ToolTest):
    def test_endgames(self):
        for rules in ('toguz:pits=3,seeds=3', 'bestemshe:pits=3,seeds=2', 'oware:pits=3,seeds=2'):
            bounds.cache_clear()
            lines = map(sowing.positions, sowing.random_games(1, 12, rules))
            boards = [board for line in lines for board in line[-9:-1:2] if sum(board.pits) <= 8]
            decided = {board: bounds(board, DEPTH)[0] for board in boards if len(set(bounds(board, DEPTH))) == 1}
            self.assertGreater(len(decided), 8)
            words = ('analyze', 'positions', '-', '--rules', rules, '--value-only', '--time', 60)
            answers = self.pitlog(*words, stdin='\n'.join(board.text for board in decided)).out.splitlines()
            self.assertEqual(
                [(answer['exact'], answer['value']) for answer in map(json.loads, answers)],
                [(True, lead * (1, -1)[board.mover]) for board, lead in decided.items()],
            )

    def test_what_rests_on_a_repetition_is_not_proved(self):
        board = sowing.start('oware:pits=2', '0,1/0,1 3-2 s')
        self.assertNotEqual(*bounds(board, DEPTH))
        self.assertFalse(
            self.json('analyze', 'position', '--rules', 'oware:pits=2', '--position', board.text, '--time', 0.2)[
                'exact'
            ]
        )


class Estimates(ToolTest):
    def test_the_start_is_estimated_and_says_so(self):
        for rules in sowing.PRESETS:
            self.assertIn(
                'Estimate for South: ~', self.pitlog('analyze', 'position', '--rules', rules, '--time', 0.1).out
            )

    def test_the_nets_beat_greedy_play_with_no_time_to_search(self):
        games = 4 if SANITIZED else 20
        for rules in sowing.PRESETS:
            players = ('--south', 'perfect', '--north', 'greedy', '--move-time', 0.001)
            self.pitlog(
                'record', f'{rules}.db', '--rules', rules, *players, '--openings', 2, '--games', games, '--seed', 1
            )
            won = [
                game['result'] == ('1-0' if game['south'] == 'perfect' else '0-1') for game in self.games(f'{rules}.db')
            ]
            self.assertGreaterEqual(sum(won), games * 3 // 4, rules)
