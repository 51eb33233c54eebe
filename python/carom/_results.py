"""What the calls return. Fields have the names of the command's JSON keys.

A pickle holds the fields by name, so a field that is added later needs a default.
Annotations are not postponed here, since tools would look their names up in ``carom``.
"""

import dataclasses
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Cell
from ._errors import Error
from ._level import Level
from ._pictures import Drawable, Scene

Cells: TypeAlias = tuple[Cell, ...]
Status: TypeAlias = Literal["solved", "unsolvable", "limit"]

# In the order of the library's directions, and then no step.
_LETTERS = "UDLR7391"
STEPS = np.array(
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)], np.int8
)

_brief = reprlib.Repr()
_brief.maxstring = 80


class LimitError(RuntimeError):
    """A limit ended a call whose result has no ``status`` with which to say so.

    Attributes:
        levels: What :func:`generate` had made by then.
        nearest: Its best level for the next place, if that fails only the difficulty.
    """

    def __init__(
        self, message: str, levels: Sequence[Level] = (), nearest: Level | None = None
    ) -> None:
        super().__init__(message)
        self.levels = list(levels)
        self.nearest = nearest


@dataclass(frozen=True, repr=False, kw_only=True)
class _Outcome(Drawable):
    status: str

    def __bool__(self) -> bool:
        return self.status in ("solved", "feasible", "won")

    def _marked(self, level: Level | None, *marks: str, **numbers: float | None) -> Scene:
        """The level with these fields drawn on it, and a caption of the status and the numbers."""
        if level is None:
            raise Error(f"there is no level to draw, since the status is {self.status}")
        known = (f"{name}: {value}" for name, value in numbers.items() if value is not None)
        shown = {mark: getattr(self, mark) for mark in marks if getattr(self, mark)}
        return level._core, {"caption": ", ".join((self.status, *known)), **shown}

    def __repr__(self) -> str:
        parts = (
            f"{field.name}={_brief.repr(getattr(self, field.name))}"
            for field in dataclasses.fields(self)
            if field.name != "level" and getattr(self, field.name) is not field.default
        )
        return f"{type(self).__name__}({', '.join(parts)})"


class _Routed:
    level: Level
    route: str | None
    status: str

    @property
    def cells(self) -> NDArray[np.int64]:
        """The start and then each cell entered, as an array of ``(row, col)`` rows.

        With several pieces it has all their starts, and then the cells that any of them enters.
        It is made afresh each time, and raises :class:`Error` if there is no route.
        """
        if self.route is None:
            why = (
                "count_only was set" if self.status == "solved" else f"the status is {self.status}"
            )
            raise Error(f"there is no route, since {why}")
        if (start := getattr(self.level, "_walked_from", None)) is not None:
            steps = STEPS[[_LETTERS.index(letter) for letter in self.route]]
            return np.vstack([start, steps]).cumsum(axis=0, dtype=np.int64)
        return _core.trace(self.level._core, getattr(self, "played", ""), self.route).view(np.int64)

    @property
    def index(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """:attr:`cells` as ``(rows, cols)``, so that ``grid[result.index]`` is the route."""
        cells = self.cells
        return cells[:, 0], cells[:, 1]


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(_Outcome, _Routed):
    """The answer of :func:`solve`. It is true only if solved. What does not apply is ``None``.

    Attributes:
        status: ``solved`` and ``unsolvable`` are proved. ``limit`` is neither.
        moves: The length of the route.
        breaks: How many walls it breaks.
        distance: The cells travelled, by all pieces together.
        route: ``"DLURD"``, or ``"red:U blue:L"`` for several pieces.
        broken: The walls, in the order that they break.
        pushes: Where the level has blocks, the moves in which one moves.
        cost: Where the level has costs or diagonals, the sum of the costs of its steps.
        lurd: For a Sokoban level, the route in lower case, with the pushes in capitals.
        lower_bound: At a limit, the minimised number is proved to be at least this.
        reason: For people: why it is unsolvable, or which limit was reached.
        level: What was solved, with the settings of the call.
    """

    status: Status
    moves: int | None = None
    breaks: int | None = None
    distance: int | None = None
    route: str | None = None
    broken: Cells | None = None
    pushes: int | None = None
    cost: float | None = None
    lurd: str | None = None
    lower_bound: int | None = None
    reason: str | None = None
    level: Level

    def _scene(self) -> Scene:
        cost = None if self.cost is None else float(f"{self.cost:.6g}")
        breaks = self.breaks or None
        return self._marked(self.level, "route", moves=self.moves, breaks=breaks, cost=cost)


@dataclass(frozen=True, repr=False, kw_only=True)
class Solutions(Result):
    """The answer of :func:`solve_all`: a :class:`Result`, with the routes that tie with its own.

    Attributes:
        solutions: The optimal routes, in order. It is empty unless the level is solved.
        more_solutions: Whether ``max_solutions`` cut the list.
    """

    solutions: tuple[str, ...] = ()
    more_solutions: bool = False


@dataclass(frozen=True, repr=False, kw_only=True)
class Continuation(Result):
    """The answer of :meth:`Playthrough.solve`: a :class:`Result` for what is still to play.

    Its :attr:`cells` start where the pieces stand, and its picture shows the whole game.

    Attributes:
        played: The moves of the game before ``route``.
    """

    played: str = ""

    def _scene(self) -> Scene:
        level, marks = super()._scene()
        return level, {**marks, "route": f"{self.played} {self.route or ''}"}


@dataclass(frozen=True, repr=False, kw_only=True)
class Replay(_Outcome, _Routed):
    """The answer of :func:`replay`, up to the first bad move. It is true only if the route wins.

    Attributes:
        status: ``won``, ``illegal``, or ``unfinished`` if every move is legal but none wins.
        bad_move: The first move that is not allowed, counting from 1.
        reason: For people: why the route does not win.

    The other fields are those of :class:`Result`.
    """

    status: Literal["won", "illegal", "unfinished"]
    bad_move: int | None = None
    moves: int
    breaks: int
    distance: int
    route: str
    broken: Cells
    pushes: int | None = None
    cost: float | None = None
    reason: str | None = None
    level: Level

    def _scene(self) -> Scene:
        return self._marked(self.level, "route", moves=self.moves)


@dataclass(frozen=True, kw_only=True)
class WrongTurn:
    """A move off the route that dies, enters a trap, or at least halves the chance of a win.

    Attributes:
        after: How many moves of the route come before it.
        move: Such as ``"U"`` or ``"red:U"``.
        from_: Where the piece stands.
        to: Where it ends or dies.
        extra: For a detour, how many more moves a win then takes.
        points: For a detour, the difficulty that it adds.
    """

    after: int
    move: str
    from_: Cell
    to: Cell
    leads_to: Literal["detour", "trap", "death"]
    extra: int | None = None
    points: float | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Analysis(_Outcome, _Routed):
    """The answer of :func:`analyze`. It is true only if solved. At a limit, what is set is proved.

    Attributes:
        optimal_routes: Distinct optimal move sequences. Past 2**53 it is a rounded float.
        optimal_routes_rounded: Whether it is past 2**53.
        optimal_routes_log10: If so, its logarithm, which cannot overflow.
        states: The positions that play can reach.
        traps: Those from which no win is possible.
        trap_cells: Where a piece stands in at least one trap.
        trap_route: The fewest moves into a trap.
        deaths: The moves, from any of those positions, that enter a pit, fall off or never end.
        death_route: The fewest moves that end in one.
        idle_walls: The walls whose removal alone leaves the optimum as it is.
        idle_things: The same for blocks, and for tiles other than walls and bedrock.
        difficulty: Each point halves the chance that an aimless player wins.
        decisions: The cells of the route that have a wrong turn.
        wrong_turns: Those turns, in order.
        failed: With demands, the names of those that fail.

    The other fields are those of :class:`Result`.
    """

    status: Status
    moves: int | None = None
    breaks: int | None = None
    distance: int | None = None
    route: str | None = None
    pushes: int | None = None
    lower_bound: int | None = None
    optimal_routes: int | float | None = None
    optimal_routes_rounded: bool = False
    optimal_routes_log10: float | None = None
    states: int | None = None
    traps: int | None = None
    trap_cells: Cells | None = None
    trap_route: str | None = None
    deaths: int | None = None
    death_route: str | None = None
    idle_walls: Cells | None = None
    idle_things: Cells | None = None
    difficulty: float | None = None
    decisions: Cells | None = None
    wrong_turns: tuple[WrongTurn, ...] | None = None
    failed: tuple[str, ...] | None = None
    reason: str | None = None
    level: Level

    def _scene(self) -> Scene:
        marks = "route", "trap_cells", "idle_walls", "idle_things", "wrong_turns"
        difficulty = self.difficulty and round(self.difficulty, 1)
        return self._marked(
            self.level, *marks, moves=self.moves, traps=self.traps, difficulty=difficulty
        )


@dataclass(frozen=True, repr=False, kw_only=True)
class Repair(_Outcome):
    """The answer of :func:`repair`. It is true only if solved.

    Attributes:
        status: ``solved`` with the fewest edits, ``unsolvable``, or ``limit`` with the best repair
            so far, if there is one.
        edits: How many cells change.
        remove: The walls that go.
        add: The walls that come.
        moves: The par of the repaired level.
        route: An optimal route through it.
        difficulty: Its difficulty, if one is demanded.
        lower_bound: Every repair is proved to need at least this many edits.
        alternatives: Other repairs of the same size.
        reason: For people: why there is no repair, or which limit was reached.
        level: The repaired level.
    """

    status: Status
    edits: int | None = None
    remove: Cells | None = None
    add: Cells | None = None
    moves: int | None = None
    route: str | None = None
    difficulty: float | None = None
    lower_bound: int | None = None
    alternatives: "tuple[Repair, ...]" = ()
    reason: str | None = None
    level: Level | None = None

    def _scene(self) -> Scene:
        marks = "route", "add", "remove"
        return self._marked(self.level, *marks, edits=self.edits, moves=self.moves)


@dataclass(frozen=True, repr=False, kw_only=True)
class Connection(_Outcome):
    """The answer of :func:`connect`. It is true if solved or feasible.

    Attributes:
        status: ``solved`` if no fewer walls will do, ``feasible`` if that is not proved,
            ``unsolvable``, or ``limit`` with the best so far, if there is one.
        breaks: How many walls go.
        broken: Those walls.
        lower_bound: Joining the regions is proved to take at least this many breaks.
        regions: The separate floor regions that the map had.
        reason: For people: what is sealed off, or which limit was reached.
        level: The map with the walls gone.
    """

    status: Status | Literal["feasible"]
    breaks: int | None = None
    broken: Cells | None = None
    lower_bound: int | None = None
    regions: int | None = None
    reason: str | None = None
    level: Level | None = None

    def _scene(self) -> Scene:
        return self._marked(self.level, "broken", regions=self.regions, breaks=self.breaks)
