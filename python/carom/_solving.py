"""Finding routes and playing them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _core
from ._arguments import Settings, Unpack, overrides, several, text, whole
from ._control import ProgressOption, controlled
from ._errors import Error
from ._level import Level, played_as
from ._results import Replay, Result, Solutions


def result_of(level: Level, fields: dict[str, Any]) -> Result:
    """Made as a pickle would make it, since a frozen class's __init__ outlasts a small search."""
    result = object.__new__(Result)
    result.__dict__.update(fields, level=level)
    return result


def solve(
    level: Level,
    *,
    count_only: bool = False,
    straight: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 1,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> Result:
    """Find an optimal route, or prove that there is none.

    It is near linear in the cells for one piece under ``slide``, ``walk`` and ``dig``. Otherwise it
    is exponential at worst, so set limits. Other threads run meanwhile, and Ctrl-C stops it.

    Args:
        level: It needs a start and a goal.
        count_only: Find only the minimised number, which takes less time and memory.
        straight: On foot, among the optimal routes on open ground, keep near the straight line.
        time_limit: In seconds. Reaching a limit gives the status ``limit``.
        memory_limit: In MB. The default is half of what the process may use.
        threads: 0 means one for each core.
        progress: ``True`` for a bar, or a function that takes a :class:`Progress`.
        **settings: ``rules``, ``arrive``, ``edge``, ``minimize``, ``max_moves``, ``max_breaks``
            ``must_turn``, ``win``, ``push`` and ``diagonal``, which override the level's own.

    Raises:
        Error: If the level cannot be played with these settings.
    """
    level = played_as(level, settings)
    with controlled(time_limit, memory_limit, threads, progress) as control:
        return result_of(level, _core.solve(control, level._core, bool(count_only), bool(straight)))


def solve_all(
    level: Level,
    *,
    max_solutions: int = 100,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 1,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> Solutions:
    """List the optimal routes of one level, up to ``max_solutions`` of them.

    With several pieces, orders of the same moves count as one. It keeps every position up to the
    optimum, so it costs more than :func:`solve`. The other keywords are as there.
    """
    level = played_as(level, settings)
    most = whole("max_solutions", max_solutions, least=1)
    with controlled(time_limit, memory_limit, threads, progress) as control:
        return Solutions(level=level, **_core.solve_all(control, level._core, most))


def solve_each(
    levels: Iterable[Level],
    *,
    count_only: bool = False,
    straight: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 0,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> list[Result]:
    """Solve many levels on all cores, and return the results in their order.

    The keywords are those of :func:`solve`. The time limit is for each level, and the threads share
    the memory limit.

    Raises:
        Error: Before any work, with the index of a level that cannot be played.
    """
    _core.check_settings(overrides(settings))  # A bad keyword is not the first level's fault.
    played = []
    for index, level in enumerate(several("levels", levels)):
        try:
            played.append(played_as(level, settings))
        except Error as error:
            raise Error(f"the level at index {index}: {error.message}") from None
    with controlled(time_limit, memory_limit, threads, progress) as control:
        found = _core.solve_each(
            control, [level._core for level in played], bool(count_only), bool(straight)
        )
    return [result_of(level, fields) for level, fields in zip(played, found, strict=True)]


def replay(level: Level, route: str, **settings: Unpack[Settings]) -> Replay:
    """Play a route by the plain rules, and say whether it is legal and wins.

    Args:
        level: It needs a start and a goal.
        route: ``"DLURD"``, or ``"red:U blue:L"`` for several pieces.
        **settings: As for :func:`solve`.

    Raises:
        Error: If the route cannot be read, with the column of the fault.
    """
    level = played_as(level, settings)
    return Replay(level=level, **_core.replay(level._core, text("route", route)))
