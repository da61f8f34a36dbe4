"""Rollouts: many games from one board, with the luck of the dice taken out."""

from array import array
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import tee
from typing import TYPE_CHECKING, Literal, NamedTuple

from tenfold._core.backgammon import kernel
from tenfold._core.deadline import Deadline
from tenfold.backgammon.engine.filters import FILTERS, MAX_DEPTH
from tenfold.backgammon.engine.network import Network, shipped_network
from tenfold.backgammon.engine.payoffs import terms_of
from tenfold.backgammon.engine.results import Board, Probs, on_scale
from tenfold.backgammon.engine.stakes import Stakes
from tenfold.errors import InputError
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.workers import Workers

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tenfold.backgammon.engine.intervals import Mean

MAX_TRIALS = 100_000_000
MAX_TRUNCATION = 1000
# By the depth of play: the trials in a unit of work, which then takes under a second or so.
_UNIT = (36, 12, 1, 1)

# What the side whose stakes are given has just done.
Start = Literal["play", "nothing", "no_double", "double_take"]
_Unit = tuple[Board, Start, int, int]
_Results = list[tuple[float, Probs]]


class Estimate(NamedTuple):
    """`interval` is half the width of the value's 95% interval; one trial gives none."""

    trials: int
    value: float
    interval: float | None
    probs: Probs
    nodes: int


@dataclass
class Trials:
    """The games so far from one start. The nth has the same dice as the nth from any other."""

    board: Board
    start: Start
    values: "array[float]" = field(default_factory=lambda: array("d"))
    chances: list[float] = field(default_factory=lambda: [0.0] * 5)  # summed
    nodes: int = 0

    def __len__(self) -> int:
        return len(self.values)

    def first(self, count: int | None) -> "NDArray[np.float64]":
        """Return the values of the first `count` trials, or of all."""
        import numpy as np

        return np.array(self.values[:count])

    def mean(self, count: int | None = None, less: "Trials | None" = None) -> "Mean":
        """Average the first `count` trials or all, or their leads over those of another start."""
        from tenfold.backgammon.engine.intervals import mean_of

        if less is None:
            return mean_of(self.first(count))
        count = count or min(len(self), len(less))
        return mean_of(self.first(count) - less.first(count))

    def estimate(self) -> Estimate:
        mean, probs = self.mean(), _consistent([total / len(self) for total in self.chances])
        return Estimate(len(self), mean.value, mean.interval, probs, self.nodes)


def _consistent(means: Sequence[float]) -> Probs:
    """Taking the luck out can leave a small chance just below zero."""
    win, *rest = (min(max(mean, 0.0), 1.0) for mean in means)
    gammon, lose_gammon = min(rest[0], win), min(rest[2], 1 - win)
    return win, gammon, min(rest[1], gammon), lose_gammon, min(rest[3], lose_gammon)


@dataclass(frozen=True)
class Rollout:
    """How trials are played: at `depth`, and to the end or for `truncate` plies."""

    stakes: Stakes
    network: Network
    seed: int = 0
    depth: int = 0
    truncate: int | None = None

    def __post_init__(self) -> None:
        check_range("the rollout's depth", self.depth, 0, MAX_DEPTH)
        check_range("truncate", self.truncate, 1, MAX_TRUNCATION)

    def extend(
        self, all_trials: Sequence[Trials], count: int, workers: Workers
    ) -> Generator[int, None, None]:
        """Bring each up to `count` trials, abreast, and yield the number of games of each unit.

        It ends early if the time of the enclosing deadline runs out.
        """
        check_range("the number of trials", count, 1, MAX_TRIALS)
        if not self.stakes.may_double and any(own.start == "double_take" for own in all_trials):
            raise InputError("the player on roll cannot double")
        asked, awaited = tee(self._units(all_trials, count))
        with closing(workers.map(self._play, (unit for _, unit in asked))) as answers:
            for (results, nodes), (trials, unit) in zip(answers, awaited, strict=True):
                if len(results) < unit[-1]:
                    return
                self._add(trials, results, nodes)
                yield len(results)

    def _units(self, all_trials: Sequence[Trials], count: int) -> Iterator[tuple[Trials, _Unit]]:
        size, had = _UNIT[self.depth], list(map(len, all_trials))
        for block in range(min(had) // size * size, count, size):
            for trials, done in zip(all_trials, had, strict=True):
                first, end = max(block, done), min(block + size, count)
                if first < end:
                    yield trials, (trials.board, trials.start, first, end - first)

    def _play(self, unit: _Unit) -> tuple[_Results, int]:
        board, start, first, count = unit
        known, deadline = (self.network.evaluator, terms_of(self.stakes)), Deadline()
        manner = FILTERS[: self.depth], self.truncate or 0
        done = kernel.roll_out(*known, board, start, self.seed, first, count, *manner, deadline)
        deadline.raise_if_interrupted()
        return done

    def _add(self, trials: Trials, results: _Results, nodes: int) -> None:
        values, chances = [on_scale(equity, self.stakes) for equity, _ in results], trials.chances
        for _, probs in results:
            chances = [total + chance for total, chance in zip(chances, probs, strict=True)]
        trials.chances, trials.nodes = chances, trials.nodes + nodes
        trials.values.extend(values)


def roll_out(
    starts: Sequence[tuple[Board, Start]],
    stakes: Stakes,
    trials: int,
    *,
    seed: int = 0,
    depth: int = 0,
    truncate: int | None = None,
    workers: Workers | None = None,
    network: Network | None = None,
) -> Generator[list[Estimate], None, None]:
    """Yield an estimate for each start, whenever all have had the same further trials.

    An estimate reads every trial, so a long rollout yields only once it has grown by a thousandth.
    """
    rollout = Rollout(stakes, network or shipped_network(), seed, depth, truncate)
    all_trials, due = [Trials(*start) for start in starts], 0
    with closing(rollout.extend(all_trials, trials, workers or Workers())) as running:
        for _ in running:
            if (count := len(all_trials[-1])) == len(all_trials[0]) and count >= due:
                due = min(count + count // 1000, trials)
                yield [own.estimate() for own in all_trials]
