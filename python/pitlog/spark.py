"""A folder of logs as Spark DataFrames. Spark lists and distributes the files, and its executors check them.

The executors need pitlog, NumPy and PyArrow. Each file is read whole by one of them, so it must be under 2 GB.
"""

import dataclasses
import logging
import os
import pathlib
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema

import pitlog
from pitlog import _native
from pitlog._flags import reading_flags
from pitlog._records import errors_in_words

__all__ = ['diagnostics', 'games', 'openings', 'pairs', 'plies']

_GAME_TEXTS = ('rules', 'position', 'south', 'north', 'event', 'round', 'date', 'result', 'termination', 'pitlog_id')
_GAMES = pa.schema(
    [
        ('path', pa.string()),
        ('game', pa.int64()),
        *((name, pa.string()) for name in _GAME_TEXTS),
        ('moves', pa.list_(pa.string())),
        ('score', pa.list_(pa.int32())),
        ('tags', pa.map_(pa.string(), pa.string())),
    ]
)
_PLIES = pa.schema(
    [
        ('path', pa.string()),
        ('rules', pa.string()),
        ('board', pa.list_(pa.int16())),
        ('game', pa.int64()),
        ('ply', pa.int32()),
        ('side', pa.int8()),
        ('move', pa.int16()),
        ('captured', pa.int16()),
        ('extra_move', pa.bool_()),
        ('imposed', pa.bool_()),
        ('points', pa.float32()),
        ('final_margin', pa.float32()),
    ]
)
_DIAGNOSTICS = pa.schema(
    [
        *((name, pa.string()) for name in ('path', 'severity', 'code', 'message')),
        *((name, pa.int64()) for name in ('line', 'column', 'game', 'ply')),
    ]
)
_RESULTS = {'south_wins': '1-0', 'draws': '1/2-1/2', 'north_wins': '0-1', 'unfinished': '*'}
_MOVE_COUNTS = pa.schema([('move', pa.string()), ('result', pa.string()), ('count', pa.int64())])
_OUTLINES = pa.schema([('path', pa.string()), ('outlines', pa.binary()), ('errors', pa.string())])

# From a shard's log and its path, to Arrow's record batches.
_Convert = Callable[[pitlog.Log, str], Iterator[Any]]


def games(spark: SparkSession, folder: str, *, skip_invalid: bool = False, **options: object) -> DataFrame:
    """Each game once. A broken shard raises, unless `skip_invalid` is set. `options` are those of `pitlog.read`."""
    return _each_game_once(spark, folder, skip_invalid, options, _GAMES, pitlog.Log.game_table)


def plies(spark: SparkSession, folder: str, *, skip_invalid: bool = False, **options: object) -> DataFrame:
    """The plies of those games."""
    return _each_game_once(spark, folder, skip_invalid, options, _PLIES, pitlog.Log.ply_table)


def diagnostics(spark: SparkSession, folder: str, **options: object) -> DataFrame:
    """What is wrong in the shards. `skip_invalid` leaves out a game or a file with an error."""
    return _from_shards(spark, folder, options, _DIAGNOSTICS, _diagnostic_batches)


def openings(games: DataFrame, position: pitlog.Position) -> DataFrame:
    """What was played at each game's first visit to `position`. The row with no move is of those that ended there."""
    target = position.copy()

    def count_moves(batches: Iterator[Any]) -> Iterator[Any]:
        for batch in batches:
            counts = _native.count_moves_at(target, _joined(batch['line']))
            rows = [{'move': move or None, 'result': result, 'count': n} for (move, result), n in counts.items()]
            yield pa.RecordBatch.from_pylist(rows, _MOVE_COUNTS)

    is_result_only = (sql.size('moves') == 0) & (sql.col('result') != '*')
    played = games.where((sql.col('rules') == target.rules) & ~is_result_only)
    parts = sql.concat_ws('\t', 'result', sql.coalesce('position', sql.lit('')), sql.array_join('moves', ' '))
    lines = played.select(sql.concat(parts, sql.lit('\n')).alias('line'))
    counts = lines.mapInArrow(count_moves, from_arrow_schema(_MOVE_COUNTS))
    return _tally(counts, sql.col('count'), 'move').orderBy(sql.desc('games'), sql.length('move'), 'move')


def pairs(games: DataFrame) -> DataFrame:
    """The results of each two players, by rule set and by who had South."""
    return _tally(games, sql.lit(1), 'rules', 'south', 'north').orderBy('rules', 'south', 'north')


def _joined(texts: Any) -> bytes:
    whole = pa.ListArray.from_arrays([0, len(texts)], texts)
    return bytes(pc.binary_join(whole, '')[0].as_buffer())


def _tally(rows: DataFrame, games_in_row: Any, *keys: str) -> DataFrame:
    counts = [
        sql.sum(sql.when(sql.col('result') == result, games_in_row).otherwise(0)).alias(name)
        for name, result in _RESULTS.items()
    ]
    return rows.groupBy(*keys).agg(sql.sum(games_in_row).alias('games'), *counts)


def _each_game_once(
    spark: SparkSession,
    folder: str,
    skip_invalid: bool,
    options: dict[str, object],
    schema: Any,
    table_of: Callable[[pitlog.Log], pitlog.Table],
) -> DataFrame:
    """Leaves out the games that an import of the shards, in the order of their paths, would know already."""
    shards = sorted(_from_shards(spark, folder, options, _OUTLINES, _outline_batches).collect())
    broken = [shard for shard in shards if shard.errors]
    if broken and not skip_invalid:
        raise pitlog.Error(
            f'{len(broken)} of {len(shards)} shards are broken; `diagnostics` says why, and skip_invalid=True leaves '
            f'out what is not valid. The first is {broken[0].path}: {broken[0].errors}'
        )
    paths = {file.path for file in _files(spark, folder).select('path').collect()}
    if skipped := paths - {shard.path for shard in shards}:
        logging.getLogger('pitlog').warning('Skipped, as no game logs: %d, such as %s', len(skipped), min(skipped))
    judge = _native.ShardJudge()
    known = {shard.path: np.array(judge.known_games(bytes(shard.outlines)), np.int64) for shard in shards}
    known_on_executors = spark.sparkContext.broadcast(known)

    def convert_new(log: pitlog.Log, path: str) -> Iterator[Any]:
        known_here = known_on_executors.value[path]
        for batch in pa.RecordBatchReader.from_stream(table_of(log)):
            new = batch.filter(~np.isin(batch['game'], known_here)) if len(known_here) > 0 else batch
            columns = [pa.repeat(path, len(new)), *(new[name] for name in schema.names[1:])]
            yield pa.RecordBatch.from_arrays(columns, schema=schema)

    return _from_shards(spark, folder, options, schema, convert_new)


def _files(spark: SparkSession, folder: str) -> DataFrame:
    return spark.read.format('binaryFile').option('recursiveFileLookup', 'true').load(folder)


def _from_shards(
    spark: SparkSession, folder: str, options: dict[str, object], schema: Any, convert: _Convert
) -> DataFrame:
    options = {'threads': 1, 'no_config': True, **options}
    flags = reading_flags(options)  # a wrong name is refused now, and not on each executor

    def read_shards(batches: Iterator[Any]) -> Iterator[Any]:
        for batch in batches:
            for path, content in zip(batch['path'].to_pylist(), batch['content']):
                # A shard may be on any file system that Spark has. Its copy keeps its name, which tells the format.
                with tempfile.TemporaryDirectory() as scratch:
                    copy = pathlib.Path(scratch, pathlib.PurePosixPath(path).name)
                    copy.write_bytes(content.as_buffer())
                    if _native.is_log(os.fsencode(copy), flags):
                        yield from convert(pitlog.read(copy, skip_invalid=True, **options), path)

    return _files(spark, folder).select('path', 'content').mapInArrow(read_shards, from_arrow_schema(schema))


def _outline_batches(log: pitlog.Log, path: str) -> Iterator[Any]:
    row = {'path': path, 'outlines': log._outlines(), 'errors': errors_in_words(log.diagnostics)}
    yield pa.RecordBatch.from_pylist([row], _OUTLINES)


def _diagnostic_batches(log: pitlog.Log, path: str) -> Iterator[Any]:
    rows = [{**dataclasses.asdict(diagnostic), 'path': path} for diagnostic in log.diagnostics]
    if rows:
        yield pa.RecordBatch.from_pylist(rows, _DIAGNOSTICS)
