"""Keyword arguments as the flags of the tools, which the library reads."""

import os
from collections.abc import Mapping

from pitlog import _native

Path = str | os.PathLike[str]
Flags = list[tuple[str, str]]

# Python keeps the word `from` for itself.
READING_OPTIONS = ['format' if flag == '--from' else flag[2:].replace('-', '_') for flag in _native.reading_options()]


def as_flags(options: Mapping[str, object]) -> Flags:
    """None and False leave a flag out. A dict gives it once for each NAME=VALUE, and a list gives one value."""
    flags = []
    for name, value in options.items():
        flag = name.replace('_', '-')
        if value is None or value is False:
            continue
        if isinstance(value, Mapping):
            flags += [(flag, f'{key}={item}') for key, item in value.items()]
        elif isinstance(value, list | tuple):
            flags.append((flag, (' ' if name == 'moves' else ',').join(map(str, value))))
        else:
            flags.append((flag, 'true' if value is True else str(value)))
    return flags


def reading_flags(options: Mapping[str, object]) -> Flags:
    for name in options:
        if name not in READING_OPTIONS:
            raise TypeError(f'{name!r} is no option for reading a log; those are {", ".join(READING_OPTIONS)}')
    options = {**options, 'no_config': bool(options.get('no_config'))}
    return as_flags({'from' if name == 'format' else name: value for name, value in options.items()})
