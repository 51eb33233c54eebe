"""Levels, and reading them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _core
from ._arguments import Cell, CellLike, CellsLike, Settings, Unpack
from ._errors import Error, InputWarning, warn
from ._files import PathLike, readable, writable
from ._pictures import Drawable, Scene


class Level(Drawable):
    """A board with its pieces, goals and settings. It never changes, and any thread may use it.

    Make one with :func:`parse`, :func:`load`, :func:`from_grid`, :func:`from_array` or
    :func:`from_costs`. A map has no start or goal yet. Levels compare and hash by value, and pickle
    as their JSON.
    """

    def __init__(self, _core_level: _core.Level, /) -> None:
        if not isinstance(_core_level, _core.Level):
            raise TypeError("make a level with carom.parse, carom.load or carom.from_array")
        self._core = _core_level

    @property
    def shape(self) -> tuple[int, int]:
        """``(rows, cols)``."""
        return self._core.shape()

    @property
    def name(self) -> str:
        """Empty if it has none."""
        return self._core.name()

    @property
    def meta(self) -> Any:
        """A copy of the user's own JSON value, or ``None``."""
        return json.loads(self._core.meta() or "null")

    @property
    def pieces(self) -> dict[str, Cell]:
        """Where each piece starts, by name. A lone start is called ``robot``."""
        return self._core.pieces()

    @property
    def goals(self) -> list[tuple[Cell, str]]:
        """Each goal, with the name of the piece that wins there, or ``any``."""
        return self._core.goals()

    @property
    def blocks(self) -> tuple[Cell, ...]:
        """Where the blocks start."""
        return self._core.blocks()

    @property
    def targets(self) -> tuple[Cell, ...]:
        """The cells that must each hold a block."""
        return self._core.targets()

    @property
    def settings(self) -> Settings:
        """The settings in force, with the defaults of the rules filled in."""
        found = {key: self._core.setting(key) for key in check.SETTING_KEYS}
        plain = ("max_moves", "max_breaks", "must_turn")
        return cast(
            Settings,
            {key: json.loads(it) if key in plain else it for key, it in found.items() if it},
        )

    @property
    def tile_names(self) -> tuple[str, ...]:
        """What each number of :meth:`to_array` stands for: a name, or an own tile's character."""
        return tuple(self._core.tile_names())

    def replace(
        self,
        *,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        name: str | None = None,
        **settings: Unpack[Settings],
    ) -> Level:
        """Return a copy with this start, this goal or these goals, this name or these settings.

        O(cells).
        """
        goals = [] if goal is None else check.goals(goal)
        changed = self._core.changed(
            check.overrides(settings),
            check.optional_cell("start", start),
            goals[0] if goals else None,
            None if name is None else check.text("name", name),
        )
        return Level(changed.with_goals(goals) if len(goals) > 1 else changed)

    def to_array(self) -> NDArray[np.uint8]:
        """Return the tiles as a new array of indices into :attr:`tile_names`.

        The first are always 0 floor, 1 wall, 2 bedrock, 3 rough floor and 4 pit.
        """
        return self._core.tiles()

    def to_costs(self) -> NDArray[np.float64]:
        """Return a new array of what a step on to each cell costs, with 0 where none may enter."""
        return _core.costs(self._core)

    def to_text(self) -> str:
        """Return the level as text that :func:`parse` reads back whole."""
        return self._core.to_text()

    def to_json(self) -> str:
        """Return the level as one line of JSON that :func:`parse` reads back whole."""
        return self._core.to_json()

    def save(self, path: PathLike) -> None:
        """Write the level file that the extension names, never leaving half a file."""
        self._core.save(writable(path))

    def _scene(self) -> Scene:
        return self._core, {}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Level):
            return NotImplemented
        return self._core.equals(other._core)

    def __hash__(self) -> int:
        # Equal levels may give their own tiles other characters, so the JSON would not do.
        walls = np.packbits(self.to_array() == 1).tobytes()
        return hash(
            (self.shape, self.name, walls, *sorted(self.pieces.items()), *sorted(self.goals))
        )

    def __reduce__(self) -> tuple[Callable[[str], Level], tuple[str]]:
        return parse, (self.to_json(),)

    def __str__(self) -> str:
        return self.to_text().rstrip("\n")

    def __repr__(self) -> str:
        rows, cols = self.shape
        name = f" {self.name!r}" if self.name else ""
        return f"<carom.Level{name} {rows}x{cols}>"


def played_as(level: Level, settings: Mapping[str, object]) -> Level:
    """The level of a call, with the call's settings."""
    if not isinstance(level, Level):
        raise TypeError(
            f"expected a carom.Level, not {type(level).__name__}; "
            "make one with carom.parse, carom.load or carom.from_array"
        )
    if not settings:
        return level
    return Level(level._core.changed(check.overrides(settings), None, None, None))


def _warn_of_notes(reader: _core.Reader) -> None:
    for note in reader.take_notes():
        warn(InputWarning(note.message, note.file, note.line, note.column))


def pack_entries(
    path: bytes, legend: str, layers: Sequence[str]
) -> Iterator[tuple[int, int, _core.Level | Error]]:
    """Opens the file at once, and gives the line and column of each level, and it or its Error."""
    reader = _core.Reader(*check.read_options(legend, layers))
    reader.open_pack(path)

    def next_entry() -> tuple[int, int, _core.Level | Error] | None:
        try:
            return reader.next()
        finally:
            _warn_of_notes(reader)

    return iter(next_entry, None)


def parse(text: str | bytes, *, legend: str = "", layers: Sequence[str] = ()) -> Level:
    """Read one level, in any format that Carom knows.

    Args:
        text: What a level file would hold, or the game ID of a Ricochet Robots position.
        legend: What its symbols mean, such as ``"0=floor,1=wall"``.
        layers: The layers of a Tiled map to read. The default is all that are visible.

    Raises:
        Error: With the line and column of the fault.

    Warns:
        InputWarning: For each guess that the reader makes, and each thing that it leaves out.
    """
    if isinstance(text, str):
        text = text.encode()
    elif not isinstance(text, bytes):
        raise check.wrong_type("text", "a str or bytes (carom.load reads a file)", text)
    reader = _core.Reader(*check.read_options(legend, layers))
    try:
        return Level(reader.parse(text))
    finally:
        _warn_of_notes(reader)


def load(path: PathLike, *, legend: str = "", layers: Sequence[str] = ()) -> Level:
    """Read a file that holds one level. The keywords are those of :func:`parse`.

    Raises:
        OSError: If the file is missing or cannot be opened.
        Error: With the file, line and column of the fault.
    """
    reader = _core.Reader(*check.read_options(legend, layers))
    try:
        return Level(reader.load(readable(path)))
    finally:
        _warn_of_notes(reader)


def load_pack(path: PathLike, *, legend: str = "", layers: Sequence[str] = ()) -> Iterator[Level]:
    """Stream the levels of a file, in memory that does not grow with their number.

    A bad level raises :class:`Error` when it is reached, and the iterator can go on after it.
    Otherwise as :func:`load`.
    """
    entries = pack_entries(readable(path), legend, layers)
    # A generator lets one thread at a time into the reader, and a map outlives what it raises.
    return map(_level_or_raise, (found for _line, _column, found in entries))


def _level_or_raise(found: _core.Level | Error) -> Level:
    if isinstance(found, Error):
        raise found
    return Level(found)
