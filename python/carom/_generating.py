"""Making levels, packs and campaigns."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from . import _core
from ._arguments import INT32, Settings, Unpack, optional_whole, several, text, whole, wrong_type
from ._control import ProgressOption, controlled
from ._design import Difficulty, Moves, demands_for, whole_range
from ._files import PathLike, readable
from ._level import Level, played_as
from ._results import LimitError

Symmetry: TypeAlias = Literal["mirror", "rotate"] | None
Mechanics: TypeAlias = Iterable[str] | Mapping[str, int]


def mechanic_words(mechanics: Mechanics) -> list[str]:
    """Each as "KIND" or "KIND:N"."""
    if isinstance(mechanics, Mapping):
        return [f"{text('a mechanic', kind)}:{whole(kind, n)}" for kind, n in mechanics.items()]
    return [text("a mechanic", kind) for kind in several("mechanics", mechanics)]


def keys_of(exclude: Iterable[Level]) -> list[bytes]:
    return [
        _core.canonical_key(played_as(level, {})._core) for level in several("exclude", exclude)
    ]


def request_for(
    room: Level | tuple[int, int],
    settings: Mapping[str, object],
    *,
    moves: Moves,
    difficulty: Difficulty,
    no_traps: bool,
    unique: bool,
    no_deaths: bool,
    count: int,
    seed: int,
    pieces: int | None,
    decoys: bool,
    mechanics: Mechanics,
    symmetry: Symmetry,
    walls: Moves,
    record: bool,
    exclude: Iterable[Level] = (),
    longest: bool = False,
    rounds: int | None = None,
) -> _core.GenerateRequest:
    if not isinstance(room, Level):
        if not isinstance(room, tuple | list) or len(room) != 2:
            raise wrong_type("the room", "(rows, cols) or a carom.Level", room)
        board = _core.Board(whole("rows", room[0]), whole("cols", room[1]))
        room = Level(board.take_level([], None, None))
    request = _core.GenerateRequest(
        played_as(room, settings)._core,
        demands_for(moves, difficulty, no_traps, unique, no_deaths),
        bool(longest),
        optional_whole("rounds", rounds),
        whole("count", count),
        whole("seed", seed, most=2**64 - 1),
        optional_whole("pieces", pieces, most=INT32),
        bool(decoys),
    )
    request.design(
        mechanic_words(mechanics),
        "none" if symmetry is None else text("symmetry", symmetry),
        *whole_range("walls", walls),
        keys_of(exclude),
        bool(record),
    )
    return request


def _levels_of(pack: _core._Pack, count: int | None) -> list[Level]:
    made, reason, nearest = pack
    levels = [Level(level) for level, _moves, _route_key in made]
    if reason is None:
        return levels
    share = len(levels) if count is None else f"{len(levels)} of {count}"
    raise LimitError(
        f"made {share} levels: {reason}", levels, None if nearest is None else Level(nearest)
    )


def generate(
    room: Level | tuple[int, int],
    *,
    moves: Moves = None,
    difficulty: Difficulty = None,
    longest: bool = False,
    hardest: bool = False,
    rounds: int | None = None,
    no_traps: bool = False,
    no_deaths: bool = False,
    unique: bool = False,
    count: int = 1,
    seed: int = 0,
    pieces: int | None = None,
    decoys: bool = False,
    mechanics: Mechanics = (),
    symmetry: Symmetry = None,
    walls: Moves = None,
    exclude: Iterable[Level] = (),
    record: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 0,
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> list[Level]:
    """Make checked levels, no two the same up to rotation and reflection.

    A seed gives the same levels on any machine and at any thread count.

    Args:
        room: ``(rows, cols)``, or a level whose walls are drawn afresh and whose rest is kept.
        moves: The par: a number, or ``(least, most)``, over which a pack ramps up.
        difficulty: ``(least, most)``. With both ends, a pack ramps up over this instead.
        longest: Instead of a par, look for as many moves as can be found in the time.
        hardest: The same as ``longest``.
        rounds: With ``longest``, stop after this many searches, for the same levels everywhere.
        no_traps: Demand that a win stays possible wherever play goes.
        no_deaths: Demand that no move can enter a pit, fall off the board or never end.
        unique: Demand exactly one optimal route.
        count: How many levels.
        seed: 0 to 2**64 - 1.
        pieces: How many pieces. The default is those of the room, or else 1.
        decoys: Keep the walls that change nothing.
        mechanics: What to place, each proved to be needed: ``["pit:2", "door"]``, or
            ``{"pit": 2, "door": 1}``.
        symmetry: The walls are the same when flipped left to right, or turned half round.
        walls: How many: a number, or ``(least, most)``.
        exclude: Levels not to make, turned or flipped.
        record: Write each level's par, route and difficulty into its meta.
        time_limit: For the whole call. Without it, the call ends after 10 seconds with no new
            level, or after 10 in all for ``longest``.

    The other keywords mean what they do in :func:`solve`.

    Raises:
        Error: If the request contradicts itself or the room.
        LimitError: If a limit comes first. It holds the levels made by then.
    """
    request = request_for(
        room,
        settings,
        moves=moves,
        difficulty=difficulty,
        no_traps=no_traps,
        unique=unique,
        no_deaths=no_deaths,
        count=count,
        seed=seed,
        pieces=pieces,
        decoys=decoys,
        mechanics=mechanics,
        symmetry=symmetry,
        walls=walls,
        record=record,
        exclude=exclude,
        longest=longest or hardest,
        rounds=rounds,
    )
    with controlled(time_limit, memory_limit, threads, progress) as control:
        return _levels_of(_core.generate(control, request), count)


def _as_json(value: object) -> object:
    if isinstance(value, Level):
        return json.loads(value._core.to_json())
    raise wrong_type("a value in a campaign", "JSON or a carom.Level", value)


def campaign(
    worlds: PathLike | Mapping[str, object],
    *,
    exclude: Iterable[Level] = (),
    record: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    threads: int = 0,
    progress: ProgressOption = False,
) -> list[Level]:
    """Make a whole game. Each world opens with a small level, and then ramps up by difficulty.

    Args:
        worlds: A campaign's file, or what its JSON holds, where a room may be a :class:`Level`.

    The keywords, and what it raises, are those of :func:`generate`.
    """
    is_file = isinstance(worlds, str | bytes | os.PathLike)
    if isinstance(worlds, str | bytes | os.PathLike):
        source = readable(worlds)
    else:
        source = json.dumps(worlds, default=_as_json).encode()
    keys = keys_of(exclude)
    with controlled(time_limit, memory_limit, threads, progress) as control:
        return _levels_of(_core.campaign(control, source, is_file, keys, bool(record)), None)
