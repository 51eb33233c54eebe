"""Generating packs.

Level i of a pack is the first attempt at index i that repeats no earlier level. Workers make
attempts, and the client goes through them in order, so the pack is that of one machine.
"""

from __future__ import annotations

import contextlib
import functools
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import distributed

from .. import _core
from .._arguments import Settings, Unpack
from .._control import Progress, ProgressOption, controlled, watching
from .._design import Difficulty, Moves
from .._files import PathLike
from .._generating import Mechanics, Symmetry, keys_of, mechanic_words, request_for
from .._level import Level
from .._results import LimitError
from ._cluster import Batches, memory_share, stop_if_cancelled
from ._output import is_parquet, writing

# The index in the pack, and the attempt at it.
Slot: TypeAlias = tuple[int, int]

_MOST_RETRIES_AT_ONCE = 2048
_PATIENCE = _core.default_generate_seconds


class _Attempt(NamedTuple):
    keys: frozenset[bytes]
    line: bytes


class _Made(NamedTuple):
    """The levels of the first slots of a batch, and why the others have none."""

    attempts: list[_Attempt]
    reason: str | None


def _make_slots(
    request: Callable[[], _core.GenerateRequest], as_table: bool, slots: Sequence[Slot]
) -> _Made:
    """Runs on a worker, which builds the request itself, since the library's cannot be pickled."""

    def line_of(level: _core.Level, moves: int) -> bytes:
        if as_table:
            row = {"name": level.name(), "moves": moves, "level": level.to_json()}
            return json.dumps(row).encode() + b"\n"
        return level.to_json().encode() + b"\n"

    with controlled(None, memory_share(), 1, stop_if_cancelled()) as control:
        made, reason, _nearest = _core.generate_slots(control, request(), slots)
    attempts = [
        _Attempt(frozenset({_core.canonical_key(level), route_key} - {b""}), line_of(level, par))
        for level, par, route_key in made
    ]
    return _Made(attempts, reason)


class _Sifter:
    """Picks each index's level, and asks for more attempts where all so far are repeats."""

    def __init__(self, batches: Batches[Slot, _Made], excluded: Iterable[bytes]) -> None:
        self._batches = batches
        self._seen = set(excluded)
        self._waiting: dict[int, list[_Attempt]] = {}

    def _first_new(self, index: int) -> _Attempt | None:
        return next((one for one in self._waiting[index] if self._seen.isdisjoint(one.keys)), None)

    def _retries(self) -> list[Slot]:
        """Doubles the attempts at each index that looks set to need more, the most urgent first."""
        slots: list[Slot] = []
        claimed: set[bytes] = set()
        for index, attempts in self._waiting.items():
            new = (one.keys for one in attempts if self._seen.isdisjoint(one.keys))
            keys = next((keys for keys in new if claimed.isdisjoint(keys)), None)
            if keys is not None:
                claimed |= keys
                continue
            slots += [(index, len(attempts) + more) for more in range(len(attempts))]
            if len(slots) >= _MOST_RETRIES_AT_ONCE:
                break
        return slots[:_MOST_RETRIES_AT_ONCE]

    def _pick(self, index: int) -> _Attempt:
        # Only the workers' time counts, so that a busy cluster is not taken for a spent board.
        waited = 0.0
        reason = None
        while (picked := self._first_new(index)) is None:
            if waited > _PATIENCE:
                raise LimitError(reason or f"no new level turned up in {_PATIENCE:g} seconds")
            slots = self._retries()
            (attempts, reason), seconds = self._batches.run_now(slots)
            if not attempts:
                raise LimitError(str(reason))
            waited += seconds
            for (retried, _attempt), attempt in zip(slots, attempts, strict=False):
                self._waiting[retried].append(attempt)
        return picked

    def sift(self, slots: Sequence[Slot], made: _Made) -> Iterator[bytes]:
        firsts = zip(slots, made.attempts, strict=False)
        self._waiting = {index: [attempt] for (index, _first), attempt in firsts}
        for index in list(self._waiting):
            picked = self._pick(index)
            self._seen |= picked.keys
            del self._waiting[index]
            yield picked.line
        if made.reason is not None:
            raise LimitError(made.reason)


def generate(
    client: distributed.Client,
    room: Level | tuple[int, int],
    output: PathLike,
    *,
    moves: Moves = None,
    difficulty: Difficulty = None,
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
    progress: ProgressOption = False,
    **settings: Unpack[Settings],
) -> None:
    """Write the pack that :func:`carom.generate` makes on one machine, with no duplicates.

    Args:
        client: Of a cluster whose workers have this version of Carom.
        room: ``(rows, cols)``, or a level to fill.
        output: A ``.jsonl`` pack, or a ``.parquet`` table of ``name``, ``moves`` and ``level``.
            It appears whole, at the end.
        progress: ``True`` for a bar, or a function that is called after each batch.

    The other keywords are those of :func:`carom.generate`.

    Raises:
        carom.LimitError: If 10 seconds of a worker's time bring no new level. The output then has
            the levels made so far, unless there are none.
    """
    request = functools.partial(
        request_for,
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
        symmetry=symmetry,
        walls=walls,
        record=record,
        mechanics=mechanic_words(mechanics),
    )
    with controlled(None, None, 1, False) as control:
        _core.generate_slots(control, request(), [])  # Raises what every worker would raise.
    batches = Batches(client, functools.partial(_make_slots, request, is_parquet(output)))
    sifter = _Sifter(batches, keys_of(exclude))
    done = 0
    shortfall = None
    began = time.monotonic()
    with (
        contextlib.closing(batches),
        watching(progress) as watcher,
        writing(output, ("name", "moves", "level")) as write,
    ):
        try:
            for slots, made in batches.run((index, 0) for index in range(count)):
                for line in sifter.sift(slots, made):
                    write(line)
                    done += 1
                if watcher is not None:
                    watcher(Progress(seconds=time.monotonic() - began, done=done, total=count))
        except LimitError as limit:
            shortfall = LimitError(f"made {done} of {count} levels: {limit}")
            if done == 0:
                raise shortfall from None
    if shortfall is not None:
        raise shortfall
