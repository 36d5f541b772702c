"""Games and diagnostics as data."""

import dataclasses
import json

from pitlog._native import Position


@dataclasses.dataclass(frozen=True, slots=True)
class Game:
    """A game whose moves and claims are checked. Empty text means that the record does not say."""

    number: int  # in its log, from 1; or its number in a database
    rules: str
    moves: list[str]
    result: str
    position: str | None = None  # where it starts, if that is not the usual start
    south: str = ''
    north: str = ''
    event: str = ''
    round: str = ''
    date: str = ''
    score: tuple[int, int] | None = None
    termination: str = ''
    tags: dict[str, str] = dataclasses.field(default_factory=dict)
    comments: dict[int, str] = dataclasses.field(default_factory=dict)  # by ply; 0 is before the first
    pitlog_id: str = ''  # the lasting id of a stored game, which its exports carry

    def positions(self) -> list[Position]:
        """The start, and the position after each ply."""
        line = [Position(self.rules, self.position)]
        for move in self.moves:
            line.append(line[-1].after(move))
        return line


@dataclasses.dataclass(frozen=True, slots=True)
class Diagnostic:
    """As `pitlog validate --format json` gives it. A part of the place that does not apply is None."""

    severity: str  # 'error' or 'warning'
    code: str
    message: str
    path: str
    line: int | None
    column: int | None
    game: int | None
    ply: int | None
    cell: str | None = None  # in a workbook
    rules: str | None = None
    position: str | None = None  # before the faulty ply

    def __str__(self) -> str:
        place = ':'.join(str(part) for part in (self.path, self.line, self.column) if part is not None)
        return f'{place}: {self.severity}: {self.message} [{self.code}]'


def game_in(line: bytes, number: int) -> Game:
    parts = json.loads(line)
    parts.pop('annotations', None)
    if 'score' in parts:
        parts['score'] = tuple(parts['score'])
    if 'comments' in parts:
        parts['comments'] = {int(ply): text for ply, text in parts['comments'].items()}
    return Game(number, **parts)


def diagnostics_in(lines: bytes) -> list[Diagnostic]:
    return [Diagnostic(**json.loads(line)) for line in lines.splitlines()]


def errors_in_words(diagnostics: list[Diagnostic]) -> str:
    """The first error, and how many follow. Empty if there is none."""
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == 'error']
    if len(errors) > 1:
        return f'{errors[0]}, and {len(errors) - 1} more'
    return str(errors[0]) if errors else ''
