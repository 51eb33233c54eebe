"""Writes rows as JSON Lines or Parquet, into a file that appears whole or not at all."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._files import PathLike, extension, replacing

_ROW_GROUP_BYTES = 1 << 24

_ROUTES = {"route", "lurd", "trap_route", "death_route"}
_TEXTS = {"name", "status", "reason", "file", "message", "level", "state", *_ROUTES}
_CELL_LISTS = {"broken", "trap_cells", "idle_walls", "idle_things", "decisions", "pieces"}
_FLOATS = {"optimal_routes", "optimal_routes_log10", "difficulty"}
_FLAGS = {"optimal_routes_rounded"}


def is_parquet(path: PathLike) -> bool:
    return extension(path, "the output", ".jsonl", ".parquet") == ".parquet"


def _schema(columns: Sequence[str]) -> Any:
    import pyarrow as pa

    cell = pa.list_(pa.int32())
    turn = {
        "after": pa.int64(),
        "move": pa.string(),
        "from": cell,
        "to": cell,
        "leads_to": pa.string(),
        "extra": pa.int64(),
        "points": pa.float64(),
    }
    lists = {
        "best": pa.string(),
        "next": pa.struct({"move": pa.string(), "to": pa.int64()}),
        "wrong_turns": pa.struct(turn),
    }

    def type_of(column: str) -> Any:
        if column in lists:
            return pa.list_(lists[column])
        if column in _TEXTS:
            return pa.string()
        if column in _CELL_LISTS:
            return pa.list_(cell)
        return pa.float64() if column in _FLOATS else pa.bool_() if column in _FLAGS else pa.int64()

    return pa.schema([(column, type_of(column)) for column in columns])


@contextlib.contextmanager
def _as_parquet(file: io.RawIOBase, columns: Sequence[str]) -> Iterator[Callable[[bytes], object]]:
    import pyarrow.json
    import pyarrow.parquet

    schema = _schema(columns)
    strictly = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
    pending = bytearray()

    def flush() -> None:
        at_once = pyarrow.json.ReadOptions(block_size=len(pending) + 1)
        writer.write_table(pyarrow.json.read_json(io.BytesIO(pending), at_once, strictly))
        pending.clear()

    def write(lines: bytes) -> None:
        pending.extend(lines)
        if len(pending) >= _ROW_GROUP_BYTES:
            flush()

    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        yield write
        if pending:
            flush()


@contextlib.contextmanager
def writing(path: PathLike, columns: Sequence[str]) -> Iterator[Callable[[bytes], object]]:
    """Gives a function that takes whole lines of JSON. `columns` are all the keys they may have."""
    parquet = is_parquet(path)
    with replacing(path) as file:
        if parquet:
            with _as_parquet(file, columns) as write:
                yield write
        else:
            yield file.write
