"""When a rollout has played enough games to answer its question."""

from collections.abc import Iterator, Sequence

from tenfold.backgammon.engine import Trials
from tenfold.backgammon.engine.intervals import BLOCK, RISK, Mean, mean_of

# With fewer, a rare gammon or recube may not have shown in the variance yet.
_FIRST_LOOK = 4 * BLOCK
# Plays that are surely closer than this are the same play to anyone.
_ALIKE = 1e-5


def looks(most: int) -> Iterator[int]:
    """Yield the counts of trials at which to look: whole blocks, about a fifth more each time."""
    count = _FIRST_LOOK
    while count < most:
        yield count
        count += BLOCK * max(1, count // (5 * BLOCK))
    yield most


def still_running(running: Sequence[Trials], count: int, entered: int) -> list[Trials]:
    """Drop the plays that are clearly behind the leader after `count` trials.

    The `entered` plays share the risk, so the best is lost in under 5% of rollouts.
    """
    if count < _FIRST_LOOK:
        return list(running)
    leader, risk = max(running, key=lambda own: own.mean(count).value), RISK / max(1, entered - 1)
    return [
        own for own in running if own is leader or not _is_clear(leader.mean(count, own), 0, risk)
    ]


def is_cube_clear(kept: Trials, taken: Trials, count: int, may_beaver: bool = False) -> bool:
    """Tell whether every question is settled: to take or pass, to beaver, and to double."""
    take, risk = taken.mean(count), RISK / (2 + may_beaver)
    if count < _FIRST_LOOK or not _is_clear(take, 1, risk):
        return False
    if take.value >= 1:
        return _is_clear(kept.mean(count), 1, risk)
    if may_beaver and not _is_clear(take, 0, risk):
        return False
    stake = 2 if may_beaver and take.value < 0 else 1
    return _is_clear(mean_of(stake * taken.first(count) - kept.first(count)), 0, risk)


def _is_clear(mean: Mean, bound: float, risk: float) -> bool:
    margin = mean.running_interval(risk)
    return abs(mean.value - bound) > margin or margin < _ALIKE
