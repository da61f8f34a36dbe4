"""Fitting the evaluation to samples, with Adam.

Samples are few for a network, so it is held back in two ways. Its weights decay towards zero,
where the hand-written terms alone speak. And a piece's input weights also move together, as a
whole, by rank, by file and across the king's zones, so that a square seldom seen learns from
the others.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenfold._core.chess import kernel
from tenfold._core.deadline import Deadline
from tenfold.chess.engine.network import Parameters, handwritten_parameters
from tenfold.chess.training.growth import has_network
from tenfold.chess.training.selfplay import Samples, target_columns
from tenfold.toolkit.training.adam import Adam, rate_share
from tenfold.toolkit.training.arrays import aligned_copy

BATCH = 8192
# The most that the kernel's integers hold.
_WEIGHT_LIMIT = 1.98
# Of the inputs' axes: piece, rank, file, unit.
_SHARED_AXES = ((1, 2), (1,), (2,))


@dataclass(frozen=True)
class Recipe:
    """Rates and decays are for each batch. Chosen by the error on games that were held out."""

    # The weights of a sample's own search, its outlook and its game's result.
    blend: tuple[float, float, float] = (0.45, 0.5, 0.05)
    term_rate: float = 0.3
    term_decay: float = 0.002
    network_rate: float = 0.001
    shared_rate: float = 1.0
    zone_rate: float = 0.5
    # These two are for a million samples; twice as many halve them.
    input_decay: float = 8.0
    zone_decay: float = 16.0  # towards the mean of the zones
    output_decay: float = 0.05


class _Optimiser:
    def __init__(self, parameters: Parameters, recipe: Recipe, samples: int) -> None:
        self._weights, self._recipe = parameters, recipe
        self._scarcity = 1 / max(1.0, samples / 1e6)
        self._prior = handwritten_parameters()["terms"]
        self._prior[~parameters["terms"].any(1)] = 0  # dropped terms stay so
        self._adams = {name: Adam(floor=1e-3) for name in (*parameters, "zones")}
        self._shared_adams = {axes: Adam(floor=1e-4) for axes in _SHARED_AXES}

    def step_terms(self, gradient: Parameters, share: float) -> None:
        terms, recipe = self._weights["terms"], self._recipe
        direction = self._adams["terms"].direction(gradient["terms"])
        terms -= share * recipe.term_rate * (direction + recipe.term_decay * (terms - self._prior))

    def step_network(self, gradient: Parameters, share: float) -> None:
        rate = share * self._recipe.network_rate
        self._step_inputs(gradient["inputs"], rate)
        self._weights["outputs"] *= 1 - rate * self._recipe.output_decay
        for name in ("biases", "outputs"):
            self._weights[name] -= rate * self._adams[name].direction(gradient[name])
        for name in ("inputs", "biases", "outputs"):
            np.clip(self._weights[name], -_WEIGHT_LIMIT, _WEIGHT_LIMIT, out=self._weights[name])

    def _step_inputs(self, gradient: NDArray[np.float32], rate: float) -> None:
        inputs, recipe = self._weights["inputs"], self._recipe
        pooled, common = gradient.sum(0), inputs.mean(0)
        step = self._adams["inputs"].direction(pooled)
        step += recipe.input_decay * self._scarcity * common
        for axes, adam in self._shared_adams.items():
            step += recipe.shared_rate * adam.direction(pooled.sum(axes, keepdims=True))
        if len(inputs) > 1:
            decay = recipe.zone_decay * self._scarcity
            step -= decay * common
            inputs *= 1 - rate * decay
            inputs -= rate * recipe.zone_rate * self._adams["zones"].direction(gradient)
        inputs -= rate * step


def _targets(samples: Samples, recipe: Recipe) -> NDArray[np.float32]:
    return (target_columns(samples) @ recipe.blend / 65535).astype(np.float32)


def mean_error(parameters: Parameters, pools: Iterable[Samples], recipe: Recipe) -> float:
    """Return the mean squared error of the expected points."""
    total, count, networked = 0.0, 0, has_network(parameters)
    for pool in pools:
        total += kernel.squared_error(parameters, pool.ravel(), _targets(pool, recipe), networked)
        count += len(pool)
    return total / max(1, count)


def fit(
    start: Parameters,
    batches: Iterable[Samples],
    steps: int,
    samples: int,
    recipe: Recipe,
    advance: Callable[[int], object] = lambda amount: None,
) -> tuple[Parameters, int]:
    """Learn from `steps` batches out of so many `samples`. Give the samples studied too."""
    parameters, gradient = ({name: aligned_copy(start[name]) for name in start} for _ in range(2))
    deadline, studied = Deadline(), 0
    optimiser, networked = _Optimiser(parameters, recipe, samples), has_network(parameters)
    for step, batch in enumerate(batches):
        deadline.raise_if_interrupted()
        for sums in gradient.values():
            sums.fill(0)
        kernel.squared_error(
            parameters, batch.ravel(), _targets(batch, recipe), networked, gradient
        )
        share = rate_share(step, steps, warm_up=20)
        optimiser.step_terms(gradient, share)
        if networked:
            optimiser.step_network(gradient, share)
        studied += len(batch)
        advance(1)
    return parameters, studied
