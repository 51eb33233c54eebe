"""Limits and progress for long work."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _core
from ._arguments import INT32, real, whole, wrong_type


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far long work has come. A ``progress`` function gets one about 20 times a second.

    Attributes:
        seconds: Since the work began.
        lower_bound: The answer is proved to be at least this.
        best: The best answer so far, where the work keeps one.
        states: Positions or candidates examined.
        memory_bytes: What the search holds.
        done: Finished items, such as levels.
        total: All the items; 0 if the work does not come in items, or their number is unknown.
    """

    seconds: float
    lower_bound: int = 0
    best: int | None = None
    states: int = 0
    memory_bytes: int = 0
    done: int = 0
    total: int = 0


Watcher: TypeAlias = Callable[[Progress], object]
ProgressOption: TypeAlias = bool | Watcher | None


class _Bar:
    """Appears at the first report, so that quick work shows nothing."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._unit = ""

    def __call__(self, now: Progress) -> None:
        in_levels = now.total > 0 or now.done > 0
        count, unit = (now.done, " levels") if in_levels else (now.states, " states")
        if unit != self._unit:
            from tqdm.auto import tqdm

            self.close()
            self._unit = unit
            self._bar = tqdm(
                total=now.total or None,
                initial=count,
                unit=unit,
                unit_scale=not in_levels,
                leave=False,
            )
        if not in_levels:
            known = {"at least": now.lower_bound, "best": now.best}
            words = ", ".join(f"{name} {value}" for name, value in known.items() if value)
            self._bar.set_postfix_str(words, refresh=False)
        self._bar.update(count - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.total = None  # A notebook would leave an unfilled bar in red, as a failure.
            self._bar.close()


@contextlib.contextmanager
def watching(progress: ProgressOption) -> Iterator[Watcher | None]:
    if progress is True:
        with contextlib.closing(_Bar()) as bar:
            yield bar
    elif progress is False or progress is None:
        yield None
    elif callable(progress):
        yield progress
    else:
        raise wrong_type("progress", "True, False or a function", progress)


def _make_control(
    time_limit: float | None, memory_limit: float | None, threads: int, watcher: Watcher | None
) -> _core.Control:
    def report(fields: dict[str, Any]) -> None:
        if watcher is not None:
            watcher(Progress(**fields))

    return _core.Control(
        None if time_limit is None else real("time_limit", time_limit),
        None if memory_limit is None else real("memory_limit", memory_limit),
        whole("threads", threads, most=INT32),
        None if watcher is None else report,
    )


@contextlib.contextmanager
def _controlled(
    time_limit: float | None, memory_limit: float | None, threads: int, progress: ProgressOption
) -> Iterator[_core.Control]:
    with watching(progress) as watcher:
        yield _make_control(time_limit, memory_limit, threads, watcher)


_UNLIMITED = contextlib.nullcontext(_make_control(None, None, 1, None))


def controlled(
    time_limit: float | None, memory_limit: float | None, threads: int, progress: ProgressOption
) -> contextlib.AbstractContextManager[_core.Control]:
    """The library's Control for one call. The usual one is ready-made, since calls can be tiny."""
    one_thread = type(threads) is int and threads == 1
    if time_limit is None and memory_limit is None and one_thread and progress is False:
        return _UNLIMITED
    return _controlled(time_limit, memory_limit, threads, progress)
