"""Fields of distances, and flow fields.

Annotations are not postponed here, since tools would look their names up in ``carom``.
"""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Cell, CellLike, CellsLike, Settings, Unpack, cell, cells, real
from ._control import ProgressOption, controlled
from ._errors import Error
from ._level import Level, played_as
from ._pictures import Drawable, Scene
from ._results import STEPS, LimitError

# On a larger board the cells of a picture are too small for arrows.
_MOST_ARROWS_A_SIDE = 128


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FlowField(Drawable):
    """Each cell's next step toward the nearest source, from :func:`distance_field`.

    Attributes:
        values: The minimised number from each cell to that source, or -1.
        steps: ``steps[row, col]`` is what the next step adds to ``(row, col)``. It is ``(0, 0)``
            at a source, and where ``values`` is -1.
        level: The map, with the sources as its goals.
    """

    values: NDArray[Any]
    steps: NDArray[np.int8]
    level: Level
    _ways: NDArray[np.uint8] = field(repr=False)

    def next(self, at: CellLike) -> Cell | None:
        """Return the cell to step on to: ``at`` itself on a source, and None out of reach."""
        row, col = cell("at", at)
        rows, cols = self.values.shape
        if row >= rows or col >= cols:
            raise Error(f"at ({row}, {col}) is outside the {rows}x{cols} board")
        if self.values[row, col] < 0:
            return None
        down, across = self.steps[row, col].tolist()
        return row + down, col + across

    def path(self, start: CellLike) -> NDArray[np.int64]:
        """Return ``start`` and each cell on to the source, as rows. It is empty out of reach."""
        path: list[Cell] = []
        at: Cell | None = cell("start", start)
        while at is not None and (ahead := self.next(at)) is not None:
            path.append(at)
            at = None if ahead == at else ahead
        return np.array(path, np.int64).reshape(-1, 2)

    def _scene(self) -> Scene:
        if max(self.values.shape) <= _MOST_ARROWS_A_SIDE:
            return self.level._core, {"flow": self._ways.tobytes(), "caption": "flow field"}
        heat = np.minimum(self.values, 1e18).round().astype(np.int64).ravel().tolist()
        return self.level._core, {"heat": heat, "caption": "to the nearest source"}

    def __repr__(self) -> str:
        return f"<carom.FlowField of {self.level!r}>"


def finished(arrays: "_core._Field", level: Level) -> NDArray[Any] | FlowField:
    if isinstance(arrays, str):
        raise LimitError(arrays)
    values, ways = arrays
    if values.dtype.kind == "i":
        values = values.view(np.int64)  # It comes as C's long long, which NumPy tells apart.
    if ways is None:
        return values
    return FlowField(values=values, steps=STEPS.take(ways, axis=0), level=level, _ways=ways)


def checked_radius(radius: float | None) -> float:
    return math.inf if radius is None else real("radius", radius)


@overload
def distance_field(
    level: Level,
    *,
    sources: CellsLike | None = None,
    radius: float | None = None,
    flow: Literal[False] = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> NDArray[Any]: ...
@overload
def distance_field(
    level: Level,
    *,
    sources: CellsLike | None = None,
    radius: float | None = None,
    flow: Literal[True],
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> FlowField: ...
def distance_field(
    level: Level,
    *,
    sources: CellsLike | None = None,
    radius: float | None = None,
    flow: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> NDArray[Any] | FlowField:
    """Return the minimised number from the start to every cell, with -1 where it cannot arrive.

    That is the cost, as floats, where the level has costs or diagonals; breaks under ``dig``; and
    otherwise moves, unless ``minimize`` says another. The level has one piece and needs no goal.

    Args:
        level: A map will do, if ``sources`` is given.
        sources: A cell or several, in place of the start. Each cell gets the nearest.
        radius: A cell whose number is above this gets -1. A plain walk does not search it.
        flow: Return a :class:`FlowField`, which measures toward the sources and has each cell's
            next step. It is for ``walk`` with no breaks and no mechanics.

    The other keywords mean what they do in :func:`solve`.

    Raises:
        LimitError: If a limit is reached.
    """
    level = played_as(level, settings)
    with controlled(time_limit, memory_limit, 1, progress) as control:
        if sources is None and radius is None and not flow:
            return finished(_core.distance_field(control, level._core), level)
        if sources is None and not level.pieces:
            raise Error("the level has no start; give it one, or give sources")
        ends = cells("a source", list(level.pieces.values()) if sources is None else sources)
        solver = _core.Solver(level._core)
        arrays = _core.field_from(control, solver, ends, checked_radius(radius), bool(flow))
    return finished(arrays, Level(solver.map(level._core).with_goals(ends)) if flow else level)
