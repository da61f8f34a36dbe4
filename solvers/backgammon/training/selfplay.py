"""Games of the network against itself, and the samples that they give."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from tenfold._core.backgammon import kernel
from tenfold._core.deadline import Deadline
from tenfold.backgammon.board import CHECKERS
from tenfold.backgammon.engine.weights import Weights, make_evaluator
from tenfold.backgammon.training.starts import starting_board
from tenfold.errors import FileFormatError
from tenfold.toolkit.training.arrays import Arrays
from tenfold.toolkit.training.samples import Window

_RANKED = kernel.LAYOUT["ranked"]
# The kernel's `Sample` and `Drill`.
SAMPLE = np.dtype([("board", "u1", 64), ("label", "f4", 5), ("siblings", "i4")])
DRILL = np.dtype(
    [("boards", "u1", (_RANKED, 64)), ("equities", "f4", _RANKED), ("count", "i4"), ("phase", "i4")]
)
# Far beyond an equity, or a chance with the noise of its label.
_LARGEST_VALUE = 100
_MOST_SIBLINGS = 3
_PLACES = 26
# A drill takes six times the room of a sample, and the pruners are small.
_TURNS_PER_DRILL = 3


@dataclass
class SelfPlay:
    """The work of a round: called with a number of games and a seed."""

    weights: Weights
    trace_decay: float

    @cached_property
    def _evaluator(self) -> kernel.Evaluator:
        return make_evaluator(self.weights)

    def __reduce__(self) -> tuple[type, tuple[Weights, float]]:
        return SelfPlay, (self.weights, self.trace_decay)

    def __call__(self, unit: tuple[int, int]) -> Arrays:
        games, seed = unit
        random, deadline = Random(seed), Deadline()
        starts = [starting_board(random) for _ in range(games)]
        samples, drills = kernel.self_play(
            self._evaluator, starts, self.trace_decay, seed, deadline
        )
        deadline.raise_if_interrupted()
        return {
            "samples": np.frombuffer(samples, SAMPLE),
            "drills": np.frombuffer(drills, DRILL)[::_TURNS_PER_DRILL],
        }


def check_stored(boards: NDArray[np.uint8], values: NDArray[np.float32]) -> None:
    """Refuse boards that a kernel could not take, and values that would spoil the weights."""
    sides = boards.reshape(-1, 32)
    counts = np.einsum("ij->i", sides, dtype=np.uint16)
    are_sound = (np.abs(values) <= _LARGEST_VALUE).all()
    if (counts != CHECKERS).any() or sides[:, _PLACES:].any() or not are_sound:
        raise FileFormatError("a file of self-play is damaged: it holds an impossible sample")


def whole_turns(
    window: Window, turns: int, random: np.random.Generator
) -> Iterator[NDArray[np.void]]:
    """Yield the samples of `turns` turns at a time, each beside its siblings, pass after pass."""
    while True:
        is_empty = True
        for pool in window.pools(random):
            siblings = pool["siblings"].clip(0, _MOST_SIBLINGS)
            firsts = random.permutation(np.flatnonzero(siblings))
            for places in np.array_split(firsts, len(firsts) // turns + 1) if len(firsts) else ():
                sizes = siblings[places]
                offsets = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
                samples = pool.take(np.repeat(places, sizes) + offsets, mode="clip")
                check_stored(samples["board"], samples["label"])
                is_empty = False
                yield samples
        if is_empty:
            return
