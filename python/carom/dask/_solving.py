"""Solving, analyzing and tabling packs."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import functools
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import distributed

from .. import _core
from .._arguments import Settings, Unpack, overrides, read_options, several
from .._control import Progress, ProgressOption, controlled, watching
from .._errors import Error
from .._files import PathLike, encoded
from .._level import Level, pack_entries, parse, played_as
from .._results import Analysis, Result
from ._cluster import Batches, memory_share, stop_if_cancelled
from ._output import is_parquet, writing

Files: TypeAlias = PathLike | Iterable[PathLike]
# A level's status, and the line that the command would print.
Row: TypeAlias = tuple[str, bytes]
Work: TypeAlias = Callable[[_core.Control, Level, str], Row]
Lines: TypeAlias = tuple[bytes, collections.Counter[str]]

_KEYS = {
    kind: [
        field.name for field in dataclasses.fields(kind) if field.name not in ("level", "failed")
    ]
    for kind in (Result, Analysis)
}
_TABLE_KEYS = ("status", "position", "pieces", "state", "moves", "best", "next", "level", "reason")
_ERROR_COLUMNS = ("file", "line", "column", "message")


class _Keywords(Settings, total=False):
    legend: str
    layers: Sequence[str]
    time_limit: float | None
    memory_limit: float | None
    progress: ProgressOption


class _Entry(NamedTuple):
    """A level as JSON, or why it could not be read, and where it begins."""

    name: str
    file: str
    line: int
    column: int
    level: str | Error


def _entries_of(path: PathLike, legend: str, layers: list[str]) -> Iterator[_Entry]:
    file = encoded(path).decode(errors="replace")
    try:
        entries = pack_entries(encoded(path), legend, layers)
        for number, (line, column, found) in enumerate(entries, start=1):
            label = file if number == 1 else f"{file}#{number}"
            if isinstance(found, Error):
                yield _Entry(label, file, line, column, found)
            else:
                yield _Entry(found.name() or label, file, line, column, found.to_json())
    except Error as error:
        yield _Entry(file, file, 0, 0, error)


def _error_row(entry: _Entry, error: Error) -> Row:
    line, column = error.line, error.column
    if error.file is None and line is None:
        line, column = entry.line, entry.column
    place = error.file or entry.file, line or 0, (column or 1) if line else 0
    return "error", _core.error_row(entry.name, error.message, *place)


def _solve_row(count_only: bool, control: _core.Control, level: Level, name: str) -> Row:
    return _core.solve_row(control, level._core, name, count_only)


def _analyze_row(wanted: tuple[bool, bool], control: _core.Control, level: Level, name: str) -> Row:
    return _core.analyze_row(control, level._core, name, *wanted)


def _table_row(control: _core.Control, level: Level, name: str) -> Row:
    return _core.table_row(control, level._core, name)


def _position_rows(control: _core.Control, level: Level, name: str) -> Row:
    """A line for each position, with the same columns whatever the level."""
    status, line = _table_row(control, level, name)
    common = {"name": name, "status": status, "level": level._core.to_json()}
    lines = []
    for number, position in enumerate(json.loads(line).get("positions", ())):
        row = {
            "position": number,
            "pieces": list(position.pop("pieces").values()),
            "moves": position.pop("moves", None),
            "best": position.pop("best"),
            "next": [{"move": move, "to": to} for move, to in position.pop("next").items()],
            "state": json.dumps(position) if position else None,
        }
        lines.append(json.dumps(common | row).encode() + b"\n")
    return status, b"".join(lines) or line


def _lines(rows: Sequence[Row]) -> Lines:
    statuses, lines = zip(*rows, strict=True)
    return b"".join(lines), collections.Counter(statuses)


def _answer_batch(
    work: Work,
    settings: Mapping[str, object],
    time_limit: float | None,
    memory_limit: float | None,
    batch: Sequence[_Entry],
) -> Lines:
    """Runs on a worker."""

    def row_of(entry: _Entry) -> Row:
        if isinstance(entry.level, Error):
            return _error_row(entry, entry.level)
        try:
            return work(control, played_as(parse(entry.level), settings), entry.name)
        except Error as error:
            return _error_row(entry, Error(error.message))

    with controlled(time_limit, memory_limit or memory_share(), 1, stop_if_cancelled()) as control:
        return _lines([row_of(entry) for entry in batch])


def _fatal(entry: _Entry) -> Lines:
    cause = Error("every worker that took this level died; try a lower memory_limit")
    return _lines([_error_row(entry, cause)])


def _paths(files: Files, output: PathLike) -> list[PathLike]:
    paths = (
        [files] if isinstance(files, str | bytes | os.PathLike) else list(several("files", files))
    )
    if not paths:
        raise Error("there are no input files")
    for path in paths:
        encoded(path)
        if os.path.exists(path) and os.path.exists(output) and os.path.samefile(path, output):
            raise Error("the output would replace this input; give it another name", str(path))
    return paths


def _size_of(entry: _Entry) -> int:
    return len(entry.level) if isinstance(entry.level, str) else 0


def _run(
    client: distributed.Client,
    files: Files,
    output: PathLike,
    columns: Sequence[str],
    work: Work,
    /,
    *,
    legend: str = "",
    layers: Sequence[str] = (),
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> dict[str, int]:
    # A mistake in the call is raised here, and does not become an error row for every level.
    _core.check_settings(overrides(settings))
    with controlled(time_limit, memory_limit, 1, False) as control:
        work(control, parse("SG"), "")
    reading = read_options(legend, layers)
    paths = _paths(files, output)

    answer = functools.partial(_answer_batch, work, settings, time_limit, memory_limit)
    batches = Batches(client, answer)
    entries = (entry for path in paths for entry in _entries_of(path, *reading))
    counts: collections.Counter[str] = collections.Counter()
    began = time.monotonic()
    with (
        contextlib.closing(batches),
        watching(progress) as watcher,
        writing(output, ("name", *columns, *_ERROR_COLUMNS)) as write,
    ):
        for _batch, (lines, statuses) in batches.run(entries, _size_of, _fatal):
            write(lines)
            counts += statuses
            if watcher is not None:
                watcher(Progress(seconds=time.monotonic() - began, done=counts.total()))
    return dict(sorted(counts.items()))


def solve(
    client: distributed.Client,
    files: Files,
    output: PathLike,
    *,
    count_only: bool = False,
    **keywords: Unpack[_Keywords],
) -> dict[str, int]:
    """Solve every level of the files, and write a row for each, in their order.

    A bad level or file becomes a row with the status ``error``.

    Args:
        client: Of a cluster whose workers have this version of Carom.
        files: A path or several, each to a level or a pack.
        output: A ``.jsonl`` or ``.parquet`` file. It appears whole, at the end.
        count_only: As for :func:`carom.solve`.

    Keyword Args:
        legend, layers: As for :func:`carom.load`.
        time_limit: In seconds, for each level.
        memory_limit: In MB, for each level. The default is half of a worker thread's share.
        progress: ``True`` for a bar, or a function that is called after each batch.
        rules: It and the other :class:`carom.Settings` override each level's own.

    Returns:
        The number of rows of each status.
    """
    work = functools.partial(_solve_row, bool(count_only))
    return _run(client, files, output, _KEYS[Result], work, **keywords)


def analyze(
    client: distributed.Client,
    files: Files,
    output: PathLike,
    *,
    idle_walls: bool = True,
    needs_difficulty: bool = False,
    **keywords: Unpack[_Keywords],
) -> dict[str, int]:
    """As :func:`solve`, with the rows and these two keywords of :func:`carom.analyze`."""
    work = functools.partial(_analyze_row, (bool(idle_walls), bool(needs_difficulty)))
    return _run(client, files, output, _KEYS[Analysis], work, **keywords)


def table(
    client: distributed.Client, files: Files, output: PathLike, **keywords: Unpack[_Keywords]
) -> dict[str, int]:
    """As :func:`solve`, with each level's table of hints. It returns counts of levels.

    A ``.jsonl`` file has the lines of ``carom table --json``. A ``.parquet`` file has a row for
    each position, which suits a data set.
    """
    work = _position_rows if is_parquet(output) else _table_row
    return _run(client, files, output, _TABLE_KEYS, work, **keywords)
