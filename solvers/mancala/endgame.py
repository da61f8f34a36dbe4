"""The endgame tables: a small one made in memory, and a large one kept in the cache folder."""

import contextlib
import functools
import math
import mmap
import sys
import threading

from tenfold._core.deadline import Deadline
from tenfold._core.mancala import kernel
from tenfold.mancala.position import Position
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.tables import load_table

_VERSION = 1
_MAX_SEEDS = 60
# With six pits, these hold the positions with up to 12 and 18 seeds in play.
_SMALL_BYTES, _LARGE_BYTES = 3_000_000, 100_000_000
_building = threading.Lock()


def arrangements(pits: int, seeds: int) -> int:
    """Count the ways to put `seeds` in two rows."""
    return math.comb(seeds + 2 * pits - 1, seeds)


def endgame_table(position: Position, large: bool) -> kernel.Endgame:
    """Return a table for the position's rules and number of pits."""
    if not large:
        return _small_table(position._rules)
    with _building:
        return _large_table(position._rules, position.rules)


def store_large_table(position: Position) -> None:
    """Put the large table in the cache folder, unless it is there."""
    _large_table.__wrapped__(position._rules, position.rules)


def _seeds_within(size: int, pits: int) -> int:
    return max(n for n in range(_MAX_SEEDS + 1) if math.comb(n + 2 * pits, n) <= size)


@functools.lru_cache(maxsize=8)
def _small_table(rules: kernel.Rules) -> kernel.Endgame:
    seeds = _seeds_within(_SMALL_BYTES, rules.key[0])
    table = kernel.Endgame(rules, seeds)
    _fill(table, rules.key[0], seeds)
    return table


@functools.lru_cache(maxsize=2)
def _large_table(rules: kernel.Rules, rules_name: str) -> kernel.Endgame:
    pits = rules.key[0]
    seeds = _seeds_within(_LARGE_BYTES, pits)
    table = kernel.Endgame(rules, seeds)
    name = f"{rules_name}-{pits}-pits-{seeds}-seeds"
    table.attach(load_table("mancala", name, _VERSION, lambda: _fill(table, pits, seeds)))
    return table


def _fill(table: kernel.Endgame, pits: int, seeds: int) -> memoryview:
    # Linux gives huge pages only to private memory.
    access = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY
    pages = mmap.mmap(-1, table.size, access=access)
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with contextlib.suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    builder, deadline = kernel.EndgameBuilder(table, memoryview(pages)), Deadline()
    with progress_bar("mancala endgames", table.size, "positions") as advance:
        for in_play in range(seeds + 1):
            builder.add_positions_with(in_play, deadline)
            advance(arrangements(pits, in_play))
    return memoryview(pages)
