"""The rules, records and statistics of Kalah, its sister games and Po Sharam. pitlog's docs/python.md is the manual."""

from pitlog._database import Database, Imported
from pitlog._logs import Log, Table, read
from pitlog._native import Error, Position
from pitlog._plies import Plies
from pitlog._records import Diagnostic, Game
from pitlog._solving import solve

__all__ = ['Database', 'Diagnostic', 'Error', 'Game', 'Imported', 'Log', 'Plies', 'Position', 'Table', 'read', 'solve']
