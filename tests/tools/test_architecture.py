"""The rooms of docs/architecture.md, and the seam between the games and the rest."""

import graphlib
import re
import unittest

from support.tool import ROOT

LIBRARY = ROOT / 'lib/pitlog'
SOURCES = {
    str(path.relative_to(LIBRARY)): path.read_text() for path in LIBRARY.rglob('*') if path.suffix in ('.h', '.cpp')
}
ROOMS = re.findall(r'(?m)^\| `(\w+)/` \|', (ROOT / 'docs/architecture.md').read_text())


def includes(name):
    return re.findall(r'#include "pitlog/([\w/]+\.h)"', SOURCES[name])


def room(name):
    """A game's folders `records` and `solve` are its parts of those rooms."""
    parts = name.split('/')
    return ROOMS.index(parts[2] if parts[0] == 'games' and len(parts) > 3 else parts[0])


def game(name):
    found = re.match(r'games/(\w+)/', name)
    return found and found[1]


class Architecture(unittest.TestCase):
    def test_the_table_has_every_folder(self):
        self.assertEqual(sorted(ROOMS), sorted(folder.name for folder in LIBRARY.iterdir()))

    def test_no_arrow_points_upwards(self):
        for name in SOURCES:
            for included in includes(name):
                self.assertLessEqual(room(included), room(name), f'{name} includes {included}')

    def test_no_headers_make_a_circle(self):
        order = list(graphlib.TopologicalSorter({name: includes(name) for name in SOURCES}).static_order())
        self.assertLess(order.index('games/types.h'), order.index('rules/position.h'))

    def test_only_the_list_includes_a_game(self):
        for name in SOURCES:
            self.assertLessEqual({game(each) for each in includes(name)}, {None, game(name)}, name)

    def test_only_other_programs_formats_ask_for_a_game_by_name(self):
        names_a_game = re.compile(
            r'Game::(kalah|sharam|toguz|oware)|\b(kalah|sharam)\(\)|PackedKalah'
            r'|\b(Kalah|Sharam|Toguz|Oware)(Position\b|::)'
        )
        asking = {name for name, text in SOURCES.items() if not name.startswith('games/') and names_a_game.search(text)}
        installed = {'rules/position.h'}
        foreign = {
            'records/formats/foreign.cpp',
            'records/formats/openspiel_reader.cpp',
            'play/bots.cpp',
            'play/plan.cpp',
        }
        self.assertEqual(asking - installed, foreign)
