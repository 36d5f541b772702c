"""Reading checked games."""

import operator
import os
import warnings
from collections.abc import Callable, Iterable, Iterator

from pitlog import _native
from pitlog._flags import Flags, Path, as_flags, reading_flags
from pitlog._plies import Plies, in_batches
from pitlog._records import Diagnostic, Game, diagnostics_in, errors_in_words, game_in

Parcel = tuple[list[int], bytes, list[tuple[str, bytes, bytes]], _native.Batch | None]


class Table:
    """Rows for an engine that takes an Arrow stream. Each stream reads the file anew, a batch at a time."""

    def __init__(self, wanted: _native.Wanted, read: Callable[[_native.Wanted], Iterable[Parcel]]) -> None:
        self._wanted = wanted
        self._read = read

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The columns keep their own types, whatever is requested."""
        batches = (batch for *_, batch in self._read(self._wanted) if batch is not None)
        return _native.arrow_stream(self._wanted == _native.Wanted.ply_table, batches)


class Log:
    """The valid games of a file, which `read` gives. Each loop reads it anew, and holds little of it at once."""

    def __init__(self, path: bytes, flags: Flags, skip_invalid: bool) -> None:
        self._path = path
        self._flags = flags
        self._warns = not skip_invalid
        self._diagnostics: list[Diagnostic] | None = None

    def __iter__(self) -> Iterator[Game]:
        for numbers, lines, _, _ in self._parcels(_native.Wanted.games):
            yield from map(game_in, lines.splitlines(), numbers)

    def plies(self, batch_size: int = 65536) -> Iterator[Plies]:
        """Only the last batch of each rule set may be smaller."""
        if operator.index(batch_size) < 1:
            raise ValueError(f'a batch has at least one ply, not {batch_size}')
        parcels = self._parcels(_native.Wanted.plies)
        return in_batches((run for _, _, runs, _ in parcels for run in runs), batch_size)

    def game_table(self) -> Table:
        return Table(_native.Wanted.game_table, self._parcels)

    def ply_table(self) -> Table:
        return Table(_native.Wanted.ply_table, self._parcels)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Those of the whole file. It is checked now, unless a loop has read it to its end."""
        if self._diagnostics is None:
            feed = _native.Feed(self._path, self._flags, _native.Wanted.diagnostics)
            self._diagnostics = [found for *_, lines in feed for found in diagnostics_in(lines)]
        self._warns = False
        return self._diagnostics

    def _outlines(self) -> bytes:
        """As much of each game as `_native.ShardJudge` needs."""
        return b''.join(outlines for *_, outlines, _ in _native.Feed(self._path, self._flags, _native.Wanted.outlines))

    def _parcels(self, wanted: _native.Wanted) -> Iterator[Parcel]:
        diagnostics = []
        for numbers, games, runs, batch, _, lines in _native.Feed(self._path, self._flags, wanted):
            diagnostics += diagnostics_in(lines)
            yield numbers, games, runs, batch
        self._diagnostics = diagnostics
        if self._warns and (errors := errors_in_words(diagnostics)):
            warnings.warn(f'What is not valid was left out; .diagnostics has it all: {errors}', stacklevel=3)


def read(path: Path, *, skip_invalid: bool = False, **options: object) -> Log:
    """A log in any format, with the options for reading one; or a database, with its filters.

    A loop that has passed over an invalid game ends with a warning, unless `skip_invalid` is set.
    """
    if not os.path.isfile(path):
        cause = 'it is not a file' if os.path.exists(path) else 'there is no such file'
        raise _native.Error(f'cannot read {os.fspath(path)}: {cause}')
    name = os.fsencode(path)
    return Log(name, as_flags(options) if _native.is_database(name) else reading_flags(options), skip_invalid)
