"""A bot for either protocol that misbehaves as its argument says. It starts a child, and notes both process ids."""

import os
import subprocess
import sys
import time

import oracle

protocol, vice = sys.argv[1:]
child = subprocess.Popen(
    ['sleep', '600'], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
)
with open('ids', 'a') as ids:
    print(os.getpid(), child.pid, file=ids)


def answer(move):
    if vice == 'crash':
        sys.exit('out of ideas')
    if vice == 'hang':
        time.sleep(600)
    while vice == 'flood':
        print('x' * 1000, end='')
    while vice == 'babble':
        print(move)
    print({'illegal': '9' if protocol == 'bot' else 'MOVE;9', 'nonsense': '\x1b[2Jhello'}.get(vice, move), flush=True)


position, side = oracle.start('mankalah'), None
for line in sys.stdin:
    if protocol == 'bot':
        answer(line.split()[-1])
        continue
    kind, *parts = line.strip().split(';')
    if kind == 'START':
        side, swapped = oracle.SIDES.index(parts[0].lower()), False
    elif kind == 'CHANGE':
        position, swapped = position.play(parts[0].lower()), swapped or parts[0] == 'SWAP'
        assert parts[1] == ','.join(map(str, position.ring if swapped else position.ring[8:] + position.ring[:8]))
        assert parts[2] == ('END' if position.mover is None else 'YOU' if position.mover == side else 'OPP')
    if kind != 'END' and position.mover == side:
        move = position.legal()[-1]
        answer('SWAP' if move == 'swap' else f'MOVE;{move}')
        if move == 'swap':
            position, swapped = position.play(move), True
