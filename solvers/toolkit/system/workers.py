"""The one executor for independent work: local threads, or a Dask cluster."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from tenfold._core.deadline import Cancelled as Cancelled
from tenfold._core.deadline import Deadline as Deadline
from tenfold.toolkit.system.machine import available_cores
from tenfold.toolkit.system.ranges import MAX_THREADS, check_range

if TYPE_CHECKING:
    from concurrent.futures import Future

Unit = TypeVar("Unit")
Answer = TypeVar("Answer")
Awaited = TypeVar("Awaited", covariant=True)

# Enough queued units to hide one slow one, few enough that a long input is streamed.
_QUEUED_PER_WORKER = 8
# After a run of units this quick, which are mostly Python, threads would only fight for the GIL.
_QUICK_SECONDS, _QUICK_RUN = 0.0005, 32
# On Windows, Ctrl-C does not break into a wait for a thread, so the wait must be in pieces.
_WAIT_SECONDS = 0.05 if sys.platform == "win32" else None


def unit_seed(seed: int, *unit: int | str) -> int:
    """Return the 64-bit seed of one unit of work, which no number of workers changes."""
    from hashlib import blake2b

    return int.from_bytes(blake2b(repr((seed, unit)).encode(), digest_size=8).digest())


@dataclass(frozen=True)
class Workers:
    """Where independent work runs: on `threads` (default: every core), or on a Dask cluster."""

    threads: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_range("threads", self.threads, 1, MAX_THREADS)

    def map(
        self, work: Callable[[Unit], Answer], units: Iterable[Unit]
    ) -> Generator[Answer, None, None]:
        """Yield `work(unit)` for each unit, in order. Leaving early cancels what still runs.

        For a cluster, the work, its units and its answers must be picklable.
        """
        if self.scheduler is not None:
            return _on_cluster(self.scheduler, work, units)
        threads = self.threads or available_cores()
        if threads == 1:
            return (work(unit) for unit in units)
        return _on_threads(threads, work, units)


@contextlib.contextmanager
def helped_by(helpers: Iterable[Callable[[], object]], until: Deadline) -> Iterator[None]:
    """Run each helper of a search on a thread of its own. At the end, stop `until` and wait."""
    running = []
    try:
        for helper in helpers:
            thread = Thread(target=helper, daemon=True)
            thread.start()
            running.append(thread)
        yield
    finally:
        until.stop()
        for thread in running:
            thread.join()


class _Pending(Protocol[Awaited]):
    def done(self) -> bool: ...

    def result(self) -> Awaited: ...


def _in_order(
    submit: Callable[[Unit], _Pending[Answer]], units: Iterable[Unit], workers: int
) -> Generator[Answer, None, None]:
    queued: deque[_Pending[Answer]] = deque()
    remaining = iter(units)
    while True:
        try:
            queued.append(submit(next(remaining)))
        except Exception as end:
            # Answers to the units before a damaged one are still due.
            while queued:
                yield queued.popleft().result()
            if isinstance(end, StopIteration):
                return
            raise
        while queued and (queued[0].done() or len(queued) >= workers * _QUEUED_PER_WORKER):
            yield queued.popleft().result()


class _OnThread(Generic[Answer]):
    def __init__(self, future: "Future[Answer]") -> None:
        self._future = future

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> Answer:
        while not self._future.done():
            with contextlib.suppress(TimeoutError):
                self._future.exception(_WAIT_SECONDS)
        return self._future.result()


def _on_threads(
    threads: int, work: Callable[[Unit], Answer], units: Iterable[Unit]
) -> Generator[Answer, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor

    scope = Deadline()
    executor = ThreadPoolExecutor(threads)
    quick_in_a_row = 0

    def timed(unit: Unit) -> Answer:
        nonlocal quick_in_a_row
        started = perf_counter()
        answer = scope.run(work, unit)
        quick_in_a_row = quick_in_a_row + 1 if perf_counter() - started < _QUICK_SECONDS else 0
        return answer

    def submit(unit: Unit) -> _Pending[Answer]:
        if quick_in_a_row < _QUICK_RUN:
            return _OnThread(executor.submit(timed, unit))
        done: Future[Answer] = Future()
        try:
            done.set_result(timed(unit))
        except Exception as error:
            done.set_exception(error)
        return done

    try:
        yield from _in_order(submit, units, threads)
    finally:
        scope.cancel()
        executor.shutdown(cancel_futures=True)


def _on_cluster(
    address: str, work: Callable[[Unit], Answer], units: Iterable[Unit]
) -> Generator[Answer, None, None]:
    from tenfold.toolkit.system.cluster import Cluster

    with contextlib.closing(Cluster(address)) as cluster:
        workers = max(2, cluster.check_workers())
        groups = _grouped(units, lambda: cluster.group_size)
        for done in _in_order(partial(cluster.submit, cluster.share(work)), groups, workers):
            yield from done.answers
            if done.error is not None:
                raise done.error


def _grouped(units: Iterable[Unit], size: Callable[[], int]) -> Iterator[list[Unit]]:
    group: list[Unit] = []
    try:
        for unit in units:
            group.append(unit)
            if len(group) >= size():
                yield group
                group = []
    except Exception:
        if group:  # answers to the units before a damaged one are still due
            yield group
        raise
    if group:
        yield group
