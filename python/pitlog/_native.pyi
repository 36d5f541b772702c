from collections.abc import Iterator
from typing import ClassVar, Literal

_Flags = list[tuple[str, str]]

class Error(Exception):
    """Work that cannot be done: a missing file, a full disk, a name that the database lacks."""

class Position:
    """A position of either game, with its rules. What the rules refuse raises ValueError."""

    def __init__(self, rules: str, text: str | None = None) -> None: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, move: str | int) -> None:
        """Changes this position, and with it its hash."""
    def after(self, move: str | int) -> Position:
        """A new position; this one stays as it is."""
    def copy(self) -> Position: ...
    @property
    def rules(self) -> str: ...
    @property
    def mover(self) -> Literal['south', 'north'] | None:
        """None once the game is over."""
    @property
    def over(self) -> bool: ...
    @property
    def result(self) -> Literal['1-0', '0-1', '1/2-1/2', '*']: ...
    @property
    def score(self) -> tuple[int, int] | None:
        """South's store and North's. Po Sharam has none."""
    @property
    def rows(self) -> tuple[list[int], list[int]]:
        """South's pits and North's, from pit 1, with -1 for a tuzdyk.

        In Po Sharam the two rows, with 1 for South's ball and 2 for North's.
        """
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...

class Wanted:
    games: ClassVar[Wanted]
    plies: ClassVar[Wanted]
    game_table: ClassVar[Wanted]
    ply_table: ClassVar[Wanted]
    outlines: ClassVar[Wanted]
    diagnostics: ClassVar[Wanted]

class Batch:
    """Some rows of a table, which only `arrow_stream` can read, and only once."""

class Feed:
    def __init__(self, path: bytes, flags: _Flags, wanted: Wanted) -> None: ...
    def __iter__(self) -> Feed: ...
    def __next__(self) -> tuple[list[int], bytes, list[tuple[str, bytes, bytes]], Batch | None, bytes, bytes]: ...

class ShardJudge:
    def known_games(self, outlines: bytes, /) -> list[int]: ...

def arrow_stream(is_of_plies: bool, batches: Iterator[Batch], /) -> object: ...
def count_moves_at(target: Position, lines: bytes, /) -> dict[tuple[str, str], int]: ...
def reading_options() -> list[str]: ...
def is_log(path: bytes, flags: _Flags) -> bool: ...
def is_database(path: bytes) -> bool: ...
def solve(position: Position, seconds: float) -> str: ...
def import_logs(
    path: bytes, logs: list[bytes], flags: _Flags, meaning: str, skip_invalid: bool, restore: bool
) -> tuple[str, bytes, bool]: ...
def stats(path: bytes, name: str, flags: _Flags) -> str: ...
