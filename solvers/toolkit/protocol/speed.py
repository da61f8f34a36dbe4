"""Timing the lines of `tenfold bench`."""

from collections.abc import Callable
from time import perf_counter, process_time
from typing import Any

from tenfold.toolkit.protocol.reports import Speed


def timed(work: str, unit: str, job: Callable[[], int]) -> Speed:
    """Time a job that returns how many of `unit` it did."""
    started, cpu_started = perf_counter(), process_time()
    count = job()
    seconds = perf_counter() - started
    # Windows counts CPU time in steps of 16 ms, so a short job may seem to take none.
    return Speed(work, count, unit, seconds, process_time() - cpu_started or seconds)


def time_search(work: str, search: Callable[[], Any], unit: str = "nodes") -> Speed:
    """Time a search whose answer has `nodes`."""
    return timed(work, unit, lambda: search().nodes)


def time_playouts(game: Any, games: int) -> Speed:
    start = game.start(game.settings())
    game.playouts(start, 0)  # loads numpy
    return timed("random games", "moves", lambda: int(game.playouts(start, games).lengths.sum()))
