"""Writing packs and edits, reading scenarios, and dealing."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from . import _arguments as check
from . import _core
from ._arguments import Cell
from ._errors import Error, InputWarning, warn
from ._files import PathLike, encoded, readable, writable
from ._level import Level, played_as


def _warn_of(notes: Iterable[str]) -> None:
    for note in notes:
        warn(InputWarning(note))


def save_pack(
    levels: Iterable[Level],
    path: PathLike,
    *,
    format: str | None = None,
    room: PathLike | None = None,
    legend: str = "",
    layers: Sequence[str] = (),
) -> None:
    """Stream levels into one file, or a file for each. The pack appears whole, or not at all.

    Args:
        levels: Any iterable of levels, but not an empty one.
        path: A file; a folder, which exists or is a string that ends in ``/``; or a pattern with
            ``{n}``, ``{nnn}`` or ``{name}`` in it.
        format: An extension, such as ``"tmx"``, in place of that of the path.
        room: The Tiled map that the levels were generated in. They keep its art.
        legend: What the room was read with.
        layers: Likewise.

    Raises:
        Error: If a file cannot be written, or its format cannot hold a level.
    """
    output = _core.PackOutput(
        encoded(path),
        None if format is None else check.text("format", format),
        b"" if room is None else readable(room),
        *check.read_options(legend, layers),
    )
    with contextlib.closing(output):
        is_empty = True
        for level in check.several("levels", levels):
            output.add(played_as(level, {})._core)
            is_empty = False
        if is_empty:
            raise Error("there is no level to save")
        _warn_of(output.commit())


def save_edited(
    levels: Level | Iterable[Level],
    original: PathLike,
    path: PathLike | None = None,
    *,
    legend: str = "",
    layers: Sequence[str] = (),
) -> None:
    """Save edits into the user's own file, changing only the edited cells.

    Its legend, layout and art stay. Where they cannot, a new file is written afresh with a warning,
    and the original is left as it is with an :class:`Error`.

    Args:
        levels: All the levels of the original, in order, as from :func:`repair` or :func:`connect`.
        original: The file that they were read from.
        path: Where to write. The default is the original.
        legend: What the original was read with.
        layers: Likewise.
    """
    several = [levels] if isinstance(levels, Level) else check.several("levels", levels)
    cores = [played_as(level, {})._core for level in several]
    if not cores:
        raise Error("there is no level to save")
    target = writable(original if path is None else path)
    options = check.read_options(legend, layers)
    _warn_of(_core.save_edited(cores, readable(original), target, *options))


class Query(NamedTuple):
    """A line of a scenario.

    Attributes:
        map: The board, which queries share. On water it is another, whose walls are the land.
        start: Where the route begins.
        goal: Where it ends.
        length: The scenario's own least cost under ``diagonal="strict"``, if it gives one.
    """

    map: Level
    start: Cell
    goal: Cell
    length: float | None


def load_scenario(
    path: PathLike, *, map: PathLike | None = None, legend: str = ""
) -> Iterator[Query]:
    """Stream the queries of a Moving AI scenario, or of a plain list, which needs ``map``.

    Raises:
        OSError: If a file is missing or cannot be opened.
        Error: With the place of a bad line, when it is reached.
    """
    file = b"" if map is None else readable(map)
    scenario = _core.Scenario(readable(path), file, check.text("legend", legend))

    def queries() -> Iterator[Query]:
        maps: dict[int, Level] = {}
        for board, start, goal, length in iter(scenario.next, None):
            yield Query(maps.setdefault(id(board), Level(board)), start, goal, length)

    return queries()


def deal(
    seed: int = 0, *, count: int = 1, robots: int = 4, deflectors: bool = False
) -> list[Level]:
    """Deal positions of Ricochet Robots from the printed tiles, as ``carom deal`` does.

    Args:
        seed: The same seed deals the same positions on any machine.
        count: How many.
        robots: 4 or 5.
        deflectors: Whether at least one tile has deflectors. Otherwise none has.
    """
    options = check.whole("seed", seed), check.whole("robots", robots, 4, 5), bool(deflectors)
    return [Level(_core.deal(*options, index)) for index in range(check.whole("count", count, 1))]
