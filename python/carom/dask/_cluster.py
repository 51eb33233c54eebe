"""Runs batches on a cluster, and hands back their results in order.

Tasks have no effects, so Dask may run one twice after losing a worker. Only the client writes, and
it takes each batch's result once.
"""

from __future__ import annotations

import collections
import itertools
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import distributed

from .. import _core
from .._control import Progress, Watcher

Item = TypeVar("Item")
Output = TypeVar("Output")

_BATCHES_A_THREAD = 4
_FIRST_BATCH = 4
_LARGEST_BATCH = 2048
_LARGEST_BATCH_BYTES = 1 << 22
# A batch should outweigh the scheduler's work on it, and be cheap to lose.
_LEAST_SECONDS = 0.5
_MOST_SECONDS = 3


def stop_if_cancelled() -> Watcher:
    """On a worker: a watcher that ends the search once nobody waits for this task."""
    worker = distributed.get_worker()
    key = worker.get_current_task()

    def watch(_now: Progress) -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise distributed.Reschedule

    return watch


def memory_share() -> float | None:
    """On a worker: half of its memory limit, divided among its threads, in MB."""
    worker = distributed.get_worker()
    limit = worker.memory_manager.memory_limit
    return limit / 2 / worker.state.nthreads / 2**20 if limit else None


class _Task(Generic[Item, Output]):
    """A batch and its work as one object, since Dask would search a list for other tasks' keys."""

    def __init__(self, work: Callable[[Sequence[Item]], Output], batch: Sequence[Item]) -> None:
        self._version = _core.version
        self._work = work
        self._batch = batch

    def __call__(self) -> tuple[Output, float]:
        if self._version != _core.version:
            raise RuntimeError(
                f"a worker has Carom {_core.version} and the client has {self._version}; "
                "install the same one on both"
            )
        began = time.monotonic()
        return self._work(self._batch), time.monotonic() - began


class Batches(Generic[Item, Output]):
    """Keeps a few batches in flight for each thread of the cluster, sized by how long they take."""

    def __init__(self, client: distributed.Client, work: Callable[[Sequence[Item]], Output]):
        if not isinstance(client, distributed.Client):
            raise TypeError(f"expected a distributed.Client, not {type(client).__name__}")
        self._client: Any = client
        self._work = work
        self._size = _FIRST_BATCH
        self._flying: collections.deque[tuple[Sequence[Item], Any]] = collections.deque()
        self._threads = 0
        self._counted_at = -float("inf")

    def _submit(self, batch: Sequence[Item], priority: int = 0) -> Any:
        key = f"carom-{uuid.uuid4().hex}"
        return self._client.submit(_Task(self._work, batch), key=key, priority=priority)

    def _window(self) -> int:
        if time.monotonic() - self._counted_at > _MOST_SECONDS:
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return _BATCHES_A_THREAD * max(self._threads, 1)

    def _next_batch(self, items: Iterator[Item], weigh: Callable[[Item], int]) -> list[Item]:
        batch, weight = [], 0
        for item in itertools.islice(items, self._size):
            batch.append(item)
            weight += weigh(item)
            if weight >= _LARGEST_BATCH_BYTES:
                break
        return batch

    def _resize(self, size: int, seconds: float) -> None:
        if seconds < _LEAST_SECONDS and size >= self._size:
            self._size = min(self._size * 4, _LARGEST_BATCH)
        elif seconds > _MOST_SECONDS:
            self._size = min(self._size, max(size // 2, 1))

    def run_now(self, batch: Sequence[Item]) -> tuple[Output, float]:
        """One batch, ahead of those in flight: its result, and the worker's seconds."""
        future = self._submit(batch, priority=1)
        try:
            result: tuple[Output, float] = future.result()
            return result
        finally:
            future.release()

    def _isolate(
        self, batch: Sequence[Item], fatal: Callable[[Item], Output]
    ) -> Iterator[tuple[Sequence[Item], Output]]:
        """Halves a batch that workers die on, until the items to blame stand alone."""
        try:
            yield batch, self.run_now(batch)[0]
        except distributed.KilledWorker:
            if len(batch) == 1:
                yield batch, fatal(batch[0])
            else:
                yield from self._isolate(batch[: len(batch) // 2], fatal)
                yield from self._isolate(batch[len(batch) // 2 :], fatal)

    def run(
        self,
        items: Iterator[Item],
        weigh: Callable[[Item], int] = lambda _item: 0,
        fatal: Callable[[Item], Output] | None = None,
    ) -> Iterator[tuple[Sequence[Item], Output]]:
        """Each batch with its result. `fatal` gives that of an item that kills every worker."""
        while True:
            while len(self._flying) < self._window() and (batch := self._next_batch(items, weigh)):
                self._flying.append((batch, self._submit(batch)))
            if not self._flying:
                return
            oldest, future = self._flying[0]
            try:
                output, seconds = future.result()
            except distributed.KilledWorker:
                if fatal is None:
                    raise
                # With nothing else running, no item is blamed for another's deed.
                distributed.wait([other for _batch, other in self._flying])  # type: ignore[no-untyped-call]
                yield from self._isolate(oldest, fatal)
            else:
                self._resize(len(oldest), seconds)
                yield oldest, output
            self._flying.popleft()
            future.release()

    def close(self) -> None:
        """Drops the batches in flight."""
        while self._flying:
            self._flying.pop()[1].release()
