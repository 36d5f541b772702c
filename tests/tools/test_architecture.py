"""A folder of the library includes only those above it in the table of docs/architecture.md."""

import re
import unittest

from support.tool import ROOT


class Architecture(unittest.TestCase):
    def test_includes_go_one_way(self):
        library = ROOT / 'lib/pitlog'
        order = re.findall(r'(?m)^\| `(\w+)` \|', (ROOT / 'docs/architecture.md').read_text())
        self.assertEqual(sorted(order), sorted(folder.name for folder in library.iterdir()))
        for path in [*library.rglob('*.h'), *library.rglob('*.cpp')]:
            allowed = order[: order.index(path.relative_to(library).parts[0]) + 1]
            self.assertLessEqual(set(re.findall(r'#include "pitlog/(\w+)/', path.read_text())), set(allowed), path)
