"""The one executor for independent work: local threads, or a Dask cluster."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Generic, Protocol, TypeVar

from tenfold._core.deadline import Cancelled as Cancelled
from tenfold._core.deadline import Deadline as Deadline
from tenfold.toolkit.system.machine import available_cores
from tenfold.toolkit.system.ranges import MAX_THREADS, check_range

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


class _Job(Generic[Answer]):
    """Ctrl-C can leave a `Future` locked, and its worker waiting for ever. This takes no lock."""

    _answer: Answer

    def __init__(self, work: Callable[[], Answer]) -> None:
        self._work, self._is_done = work, False
        self._error: BaseException | None = None
        self._bell: SimpleQueue[None] = SimpleQueue()

    def run(self, kept_errors: type[BaseException]) -> None:
        try:
            self._answer = self._work()
        except kept_errors as error:
            self._error = error
        self._is_done = True
        self._bell.put(None)

    def done(self) -> bool:
        return self._is_done

    def result(self) -> Answer:
        while not self._is_done:
            with contextlib.suppress(Empty):
                self._bell.get(timeout=_WAIT_SECONDS)
        if self._error is not None:
            raise self._error
        return self._answer


def _on_threads(
    threads: int, work: Callable[[Unit], Answer], units: Iterable[Unit]
) -> Generator[Answer, None, None]:
    scope = Deadline()
    jobs: SimpleQueue[_Job[Answer] | None] = SimpleQueue()
    running: list[Thread] = []
    quick_in_a_row, is_over = 0, False

    def timed(unit: Unit) -> Answer:
        nonlocal quick_in_a_row
        started = perf_counter()
        answer = scope.run(work, unit)
        quick_in_a_row = quick_in_a_row + 1 if perf_counter() - started < _QUICK_SECONDS else 0
        return answer

    def serve() -> None:
        while (job := jobs.get()) and not is_over:
            job.run(BaseException)

    def submit(unit: Unit) -> _Pending[Answer]:
        job = _Job(partial(timed, unit))
        if quick_in_a_row >= _QUICK_RUN:
            job.run(Exception)
            return job
        jobs.put(job)
        if len(running) < threads:
            thread = Thread(target=serve, daemon=True)
            thread.start()
            running.append(thread)
        return job

    try:
        yield from _in_order(submit, units, threads)
    finally:
        is_over = True
        scope.cancel()
        for _ in range(threads):
            jobs.put(None)
        # A generator that was never closed ends here once Python has stopped its threads.
        while running and not sys.is_finalizing():
            running.pop().join()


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
