"""Many queries on one map, which may change between them."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, overload

from numpy.typing import NDArray

from . import _core
from ._arguments import Cell, CellLike, CellsLike, Settings, Unpack, cell, cells, goals, real, text
from ._control import ProgressOption, controlled
from ._errors import Error
from ._fields import FlowField, checked_radius, finished
from ._level import Level, played_as
from ._results import Result
from ._solving import result_of

_Change: TypeAlias = tuple[Callable[[_core.Solver, Cell, Any], None], Cell, float]


@dataclass
class _Worker:
    """One of the library's solvers, which has taken in so many of a list of changes."""

    solver: _core.Solver
    changes: list[_Change]
    taken: int = 0

    def catch_up(self, count: int) -> None:
        for change, at, value in self.changes[self.taken : count]:
            change(self.solver, at, value)
            self.taken += 1


class _QueryLevel(Level):
    """The level of one query. It copies the board only if somebody looks at it."""

    def __init__(self, base: Level, worker: _Worker, start: Cell | None, ends: list[Cell]) -> None:
        self._query = base._core, worker.changes, worker.taken, start, ends
        # This spares Result.cells the copy, which would have to replay the changes.
        if worker.taken and worker.solver.steps_plainly(base._core):
            self._walked_from = start

    @functools.cached_property
    def _core(self) -> _core.Level:  # type: ignore[override]
        level, changes, count, start, ends = self._query
        if count or start is None:
            worker = _Worker(_core.Solver(level), changes)
            worker.catch_up(count)
            level = worker.solver.map(level)
        level = level.changed([], start, ends[0] if ends else None, None)
        return level.with_goals(ends) if len(ends) > 1 else level


class Solver:
    """Answers many queries on one board, keeping its working memory between them.

    Any number of threads may share one. A result keeps the board as it was at its query.

    Args:
        level: A map, or a level with one piece. Its start and goals are ignored.
        **settings: As for :func:`solve`.
    """

    def __init__(self, level: Level, **settings: Unpack[Settings]) -> None:
        level = played_as(level, settings)
        # The board is this level after these changes. The list only ever grows.
        self._state: tuple[Level, list[_Change]] = level, []
        # A query takes one of these for itself, so that only changes need the lock.
        self._idle = [_Worker(_core.Solver(level._core), self._state[1])]
        self._changing = threading.Lock()
        self._tiles = level.tile_names
        # A new copy of the board after so many changes costs each of them little.
        self._most_changes = 256 + level.shape[0] * level.shape[1] // 256

    def _take_worker(self) -> tuple[Level, _Worker]:
        base, changes = self._state
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = None
        if worker is None or worker.changes is not changes:
            worker = _Worker(_core.Solver(base._core), changes)
        if worker.taken < len(changes):
            worker.catch_up(len(changes))
        return base, worker

    def _change(self, *change: Any) -> None:
        with self._changing:
            base, worker = self._take_worker()
            try:
                had_costs = worker.solver.has_costs()
                change[0](worker.solver, *change[1:])
                # The fields of a result depend on whether the level has costs.
                if worker.taken < self._most_changes and worker.solver.has_costs() == had_costs:
                    worker.changes.append(change)
                    worker.taken += 1
                else:
                    worker.changes, worker.taken = [], 0
                    self._state = Level(worker.solver.map(base._core)), worker.changes
            finally:
                self._idle.append(worker)

    def set_cost(self, at: CellLike, cost: float) -> None:
        """Make a cell floor of this cost or, for 0 or infinity, a wall. O(1) on average."""
        self._change(_core.Solver.set_cost, cell("at", at), real("cost", cost))

    def set_tile(self, at: CellLike, tile: str) -> None:
        """Put one of :attr:`Level.tile_names` on a cell, such as ``wall``. O(1) on average."""
        if text("tile", tile) not in self._tiles:
            raise Error(f"there is no tile {tile!r}; the tiles are {', '.join(self._tiles)}")
        self._change(_core.Solver.set_tile, cell("at", at), self._tiles.index(tile))

    @property
    def level(self) -> Level:
        """The map as it now is. O(cells)."""
        base, worker = self._take_worker()
        level = Level(worker.solver.map(base._core))
        self._idle.append(worker)
        return level

    def solve(
        self,
        start: CellLike,
        goal: CellsLike,
        *,
        count_only: bool = False,
        straight: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        progress: ProgressOption = False,
    ) -> Result:
        """As :func:`carom.solve`, from this start to this goal, or to the best of several."""
        first, ends = cell("start", start), goals(goal)
        base, worker = self._take_worker()
        try:
            with controlled(time_limit, memory_limit, 1, progress) as control:
                fields = _core.solve_query(
                    control,
                    worker.solver,
                    base._core,
                    first,
                    ends,
                    bool(count_only),
                    bool(straight),
                )
            return result_of(_QueryLevel(base, worker, first, ends), fields)
        finally:
            self._idle.append(worker)

    @overload
    def distance_field(
        self,
        sources: CellsLike,
        *,
        radius: float | None = None,
        flow: Literal[False] = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        progress: ProgressOption = False,
    ) -> NDArray[Any]: ...
    @overload
    def distance_field(
        self,
        sources: CellsLike,
        *,
        radius: float | None = None,
        flow: Literal[True],
        time_limit: float | None = None,
        memory_limit: float | None = None,
        progress: ProgressOption = False,
    ) -> FlowField: ...
    def distance_field(
        self,
        sources: CellsLike,
        *,
        radius: float | None = None,
        flow: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        progress: ProgressOption = False,
    ) -> NDArray[Any] | FlowField:
        """As :func:`carom.distance_field`, on the board as it now is."""
        ends, most = cells("a source", sources), checked_radius(radius)
        base, worker = self._take_worker()
        try:
            with controlled(time_limit, memory_limit, 1, progress) as control:
                arrays = _core.field_from(control, worker.solver, ends, most, bool(flow))
            return finished(arrays, _QueryLevel(base, worker, None, ends))
        finally:
            self._idle.append(worker)

    def __reduce__(self) -> tuple[type[Solver], tuple[Level]]:
        return Solver, (self.level,)
