"""Importing into a database, and asking it."""

import dataclasses
import json
import os
from typing import Any, Literal, get_args

from pitlog import _native
from pitlog._flags import Path, as_flags, reading_flags
from pitlog._records import Diagnostic, diagnostics_in, errors_in_words

Meaning = Literal['keep-both', 'update', 'replace', 'add', 'unique']


@dataclasses.dataclass(frozen=True)
class Imported:
    """The counts of `pitlog import --format json`, and what was said of the logs."""

    read: int
    imported: int
    changed: int
    duplicates: int
    deleted: int
    rejected: int
    removed: int
    diagnostics: list[Diagnostic]


class Database:
    """A pitlog database, which the first import makes. Nothing stays open between calls."""

    def __init__(self, path: Path) -> None:
        self._path = os.path.abspath(path)

    def __fspath__(self) -> str:
        """So that `read` takes it."""
        return self._path

    def import_logs(
        self,
        *paths: Path,
        skip_invalid: bool = False,
        meaning: Meaning | None = None,
        restore: bool = False,
        **options: object,
    ) -> Imported:
        """As `pitlog import`: all or nothing, and each game once. `meaning` is its flag for a log that has changed."""
        if not paths:
            raise TypeError('give the logs or folders to import')
        if meaning is not None and meaning not in get_args(Meaning):
            raise ValueError(f'meaning is one of {get_args(Meaning)}, not {meaning!r}')
        logs = [os.fsencode(path) for path in paths]
        flags = reading_flags(options)
        counts, lines, is_stored = _native.import_logs(
            os.fsencode(self), logs, flags, meaning or '', skip_invalid, restore
        )
        diagnostics = diagnostics_in(lines)
        if not is_stored:
            raise _native.Error(f'Nothing was stored: {errors_in_words(diagnostics)}')
        return Imported(**json.loads(counts), diagnostics=diagnostics)

    def stats(self, question: str, **options: object) -> dict[str, Any]:
        """What `pitlog stats QUESTION --format json` gives."""
        answer: dict[str, Any] = json.loads(_native.stats(os.fsencode(self), question, as_flags(options)))
        return answer
