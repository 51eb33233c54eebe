"""The tools for judging and mending levels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core
from ._arguments import (
    CellLike,
    Settings,
    Unpack,
    cell,
    optional_whole,
    real,
    several,
    text,
    whole,
    wrong_type,
)
from ._control import ProgressOption, controlled
from ._errors import Error
from ._level import Level, played_as
from ._results import Analysis, Connection, LimitError, Repair, WrongTurn

Moves: TypeAlias = int | tuple[int | None, int | None] | None
Difficulty: TypeAlias = tuple[float | None, float | None] | None

_EDITS = ("remove", "add", "both")


def whole_range(name: str, value: Moves) -> tuple[int | None, int | None]:
    ends = value if isinstance(value, tuple | list) else (value, value)
    if len(ends) != 2 or not all(isinstance(end, int | np.integer | None) for end in ends):
        raise wrong_type(name, "a whole number or (least, most)", value)
    return optional_whole(name, ends[0]), optional_whole(name, ends[1])


def demands_for(
    moves: Moves, difficulty: Difficulty, no_traps: bool, unique: bool, no_deaths: bool
) -> _core.Demands:
    ends = (None, None) if difficulty is None else difficulty
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise wrong_type("difficulty", "(least, most), where either may be None", difficulty)
    least, most = (None if end is None else real("difficulty", end) for end in ends)
    return _core.Demands(
        *whole_range("moves", moves), bool(no_traps), bool(unique), bool(no_deaths), least, most
    )


def _analysis(level: Level, fields: dict[str, Any]) -> Analysis:
    if "wrong_turns" in fields:
        fields["wrong_turns"] = tuple(
            WrongTurn(from_=tuple(turn.pop("from")), to=tuple(turn.pop("to")), **turn)
            for turn in fields["wrong_turns"]
        )
    return Analysis(level=level, **fields)


def _with_level(fields: dict[str, Any]) -> dict[str, Any]:
    return {**fields, "level": Level(fields["level"])} if "level" in fields else fields


def analyze(
    level: Level,
    *,
    moves: Moves = None,
    difficulty: Difficulty = None,
    no_traps: bool = False,
    no_deaths: bool = False,
    unique: bool = False,
    idle_walls: bool = True,
    needs_traps: bool = False,
    needs_difficulty: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 1,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> Analysis:
    """Find a level's par, difficulty, routes, traps, deaths and idle walls, from every position.

    The demands are those of :func:`repair`, and ``failed`` names those that the level fails.
    ``idle_walls=False`` saves the time of finding idle walls and things. On foot under
    ``max_breaks``, ``states`` and ``traps`` are None past a million positions, unless
    ``needs_traps`` is set. On a large level ``difficulty`` is None, unless it is demanded or
    ``needs_difficulty`` is set. The other keywords mean what they do in :func:`solve`.
    """
    level = played_as(level, settings)
    demands = demands_for(moves, difficulty, no_traps, unique, no_deaths)
    wanted = bool(idle_walls), bool(needs_traps), bool(needs_difficulty)
    with controlled(time_limit, memory_limit, threads, progress) as control:
        return _analysis(level, _core.analyze(control, level._core, *wanted, demands, None))


def analyze_pack(
    levels: Iterable[Level],
    *,
    recorded: bool = False,
    rising: bool = False,
    distinct: bool = False,
    moves: Moves = None,
    difficulty: Difficulty = None,
    no_traps: bool = False,
    no_deaths: bool = False,
    unique: bool = False,
    idle_walls: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    **settings: Unpack[Settings],
) -> list[Analysis]:
    """Analyze each level, and judge it as part of its pack too. Each result has ``failed``.

    Args:
        levels: In the pack's order.
        recorded: Demand that the par in each level's meta still holds.
        rising: Demand that difficulty never falls within a world.
        distinct: Demand that no level is an earlier one, turned or flipped.

    The other keywords mean what they do in :func:`analyze`, for each level.
    """
    demands = demands_for(moves, difficulty, no_traps, unique, no_deaths)
    pack = _core.PackCheck(bool(recorded), bool(rising), bool(distinct))
    wanted = bool(idle_walls), False, bool(rising)
    played = [played_as(level, settings) for level in several("levels", levels)]
    with controlled(time_limit, memory_limit, 1, False) as control:
        return [
            _analysis(level, _core.analyze(control, level._core, *wanted, demands, pack))
            for level in played
        ]


def repair(
    level: Level,
    *,
    edits: Literal["remove", "add", "both"] = "both",
    moves: Moves = None,
    difficulty: Difficulty = None,
    no_traps: bool = False,
    no_deaths: bool = False,
    unique: bool = False,
    max_edits: int | None = None,
    keep: Iterable[CellLike] = (),
    alternatives: int = 0,
    record: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 1,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> Repair:
    """Find the fewest walls to change so that the level can be won and meets the demands.

    It is exponential in the edits at worst, so set limits.

    Args:
        level: It stays as it is; the result has the repaired one.
        edits: Whether walls may be removed, added or both.
        moves: The par to reach: a number, or ``(least, most)``. Both ends are included, and either
            may be ``None``.
        difficulty: The difficulty to reach, as ``(least, most)``.
        no_traps: Demand that a win stays possible wherever play goes.
        no_deaths: Demand that no move can enter a pit, fall off the board or never end.
        unique: Demand exactly one optimal route.
        max_edits: With no repair of at most this many edits, the result is ``unsolvable``.
        keep: Cells that must not change.
        alternatives: How many other repairs of the same size to look for.
        record: Write the par, route and difficulty into the repaired level's meta.

    The other keywords mean what they do in :func:`solve`.
    """
    level = played_as(level, settings)
    if text("edits", edits) not in _EDITS:
        raise Error(f"edits cannot be {edits!r}; use remove, add or both")
    with controlled(time_limit, memory_limit, threads, progress) as control:
        best, *others = _core.repair(
            control,
            level._core,
            demands_for(moves, difficulty, no_traps, unique, no_deaths),
            _EDITS.index(edits),
            optional_whole("max_edits", max_edits),
            whole("alternatives", alternatives),
            [cell("a cell to keep", at) for at in several("keep", keep)],
        )
        for fields in (best, *others) if record and "level" in best else ():
            fields["level"] = _core.recorded(control, fields["level"])
            if fields["level"] is None:
                raise LimitError("a limit came before the repaired level's difficulty was known")
    rest = tuple(Repair(**_with_level(fields)) for fields in others)
    return Repair(alternatives=rest, **_with_level(best))


def connect(
    level: Level,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: ProgressOption = False,
) -> Connection:
    """Break few walls so that every floor cell can be walked to from every other.

    The map needs no start or goal. It takes time near linear in the cells, and at most a few
    seconds more on a proof. The keywords mean what they do in :func:`solve`.
    """
    level = played_as(level, {})
    with controlled(time_limit, memory_limit, 1, progress) as control:
        return Connection(**_with_level(_core.connect(control, level._core)))
