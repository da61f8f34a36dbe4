"""Fitting the evaluation to samples, with Adam.

Samples are few for a network, so it is held back in two ways. Its weights decay towards those
that it began with, which hold what earlier samples taught. And a piece's input weights also move
together, as a whole, by rank, by file and across the king's zones, so that a square seldom seen
learns from the others.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenfold._core.chess import kernel
from tenfold._core.deadline import Deadline
from tenfold.chess.engine.network import Parameters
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
    blend: tuple[float, float, float] = (0.6, 0.37, 0.03)
    term_rate: float = 1.5
    network_rate: float = 0.001
    shared_rate: float = 1.0
    zone_rate: float = 0.5
    # These three are for a million samples; twice as many halve them.
    term_decay: float = 0.0015
    input_decay: float = 30.0
    zone_decay: float = 40.0  # towards the change that the zones have in common
    output_decay: float = 0.05  # towards zero


class _Optimiser:
    def __init__(self, parameters: Parameters, recipe: Recipe, samples: int) -> None:
        self._weights, self._recipe = parameters, recipe
        self._scarcity = 1 / max(1.0, samples / 1e6)
        self._start = {name: parameters[name].copy() for name in ("terms", "inputs")}
        self._adams = {name: Adam(floor=1e-3) for name in ("inputs", "zones", "biases", "outputs")}
        self._adams["terms"] = Adam(floor=2e-4)
        self._shared_adams = {axes: Adam(floor=1e-4) for axes in _SHARED_AXES}

    def step_terms(self, gradient: Parameters, share: float) -> None:
        terms, recipe = self._weights["terms"], self._recipe
        direction = self._adams["terms"].direction(gradient["terms"])
        direction += recipe.term_decay * self._scarcity * (terms - self._start["terms"])
        terms -= share * recipe.term_rate * direction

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
        change = inputs - self._start["inputs"]
        pooled, common = gradient.sum(0), change.mean(0)
        step = self._adams["inputs"].direction(pooled)
        step += recipe.input_decay * self._scarcity * common
        for axes, adam in self._shared_adams.items():
            step += recipe.shared_rate * adam.direction(pooled.sum(axes, keepdims=True))
        if len(inputs) > 1:
            change -= common
            inputs -= min(1.0, rate * recipe.zone_decay * self._scarcity) * change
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
