"""Gradient descent for the networks and their pruners."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tenfold._core.backgammon import kernel
from tenfold.backgammon.engine.weights import PHASES, Weights, layers_of
from tenfold.toolkit.training.arrays import Matrix
from tenfold.toolkit.training.soap import Soap

Boards = NDArray[np.uint8]

_BOARD_INPUTS = kernel.LAYOUT["board_inputs"]
_EQUITY_BY_OUTPUT = np.array([2, 1, 1, -1, -1], np.float32)
# A play is chosen by its difference from its siblings, so errors in those count extra.
# Their labels are also far less noisy. Much more weight would spoil the values themselves.
_SIBLING_WEIGHT = 14.0
_SIBLING_CLIP = 0.025
_NEGLIGIBLE = 1e-6
# Without decay, noise piles up in the weights that only rare positions use.
_WEIGHT_DECAY = {
    "first": 0.1,
    "second": 0.1,
    "third": 0.05,
    "output": 0.004,
    "pruner_first": 0.01,
    "pruner_output": 0.004,
}
# The pruner learns the softmax of the network's equities at this temperature.
_PRUNER_TEMPERATURE = 0.03


def rows_by_phase(boards: Boards) -> list[NDArray[np.intp]]:
    phases = np.empty(len(boards), np.uint8)
    kernel.find_phases(boards, phases)
    return [np.flatnonzero(phases == phase) for phase in range(len(PHASES))]


class _Model:
    """Some matrices, and the gradient that they have gathered since their last step."""

    def __init__(self, layers: Weights, names: Sequence[str]) -> None:
        self.matrices = [layers[name] for name in names]
        self.gradients = [np.zeros_like(matrix) for matrix in self.matrices]
        self.examples = 0
        self._optimisers = [Soap(layers[name], _WEIGHT_DECAY[name]) for name in names]

    def step(self, rate: float) -> None:
        for optimiser, gradient in zip(self._optimisers, self.gradients, strict=True):
            optimiser.step(gradient / np.float32(self.examples), rate)
            gradient.fill(0)
        self.examples = 0


class PhaseNetwork(_Model):
    def __init__(self, layers: Weights) -> None:
        super().__init__(layers, ("first", "second", "third", "output"))

    def first_layer(self, boards: Boards) -> Matrix:
        first = self.matrices[0]
        features = np.empty((len(boards), len(first) - _BOARD_INPUTS), np.float32)
        kernel.find_features(boards, features)
        neurons: Matrix = features @ first[_BOARD_INPUTS:]
        kernel.activate(boards, first, neurons)
        self._boards, self._inputs = boards, [features]
        return neurons

    def forward(self, boards: Boards) -> Matrix:
        """Return the five chances of each board."""
        neurons, later = self.first_layer(boards), self.matrices[1:]
        for matrix in later:
            self._inputs.append(neurons)
            neurons = neurons @ matrix[:-1]
            neurons += matrix[-1]
            if matrix is not later[-1]:
                np.maximum(neurons, 0, out=neurons)
        chances: Matrix = 1 / (1 + np.exp(-np.clip(neurons, -20, 20)))
        return chances

    def backward(self, errors: Matrix) -> None:
        """Gather the gradient of the last `forward`, given that of its logits."""
        ones = np.ones(len(errors), np.float32)
        for layer in (3, 2, 1):
            self.gradients[layer][:-1] += self._inputs[layer].T @ errors
            self.gradients[layer][-1] += ones @ errors
            errors = errors @ self.matrices[layer][:-1].T
            if layer > 1:
                errors *= self._inputs[layer] > 0
        kernel.add_gradient(self._boards, self._inputs[1], errors, self.gradients[0])
        self.gradients[0][_BOARD_INPUTS:] += self._inputs[0].T @ errors
        self.examples += len(errors)


class Pruner(_Model):
    def __init__(self, layers: Weights) -> None:
        super().__init__(layers, ("pruner_first", "pruner_output"))

    def study(self, drills: NDArray[np.void]) -> float:
        """Gather a gradient. Return the equity lost, in all, by the pruner's favourites."""
        first, output = self.matrices
        boards = drills["boards"].reshape(-1, 64)
        neurons = np.zeros((len(boards), first.shape[1]), np.float32)
        kernel.activate(boards, first, neurons)
        real = np.arange(kernel.LAYOUT["ranked"]) < drills["count"][:, None]
        guesses = np.where(real, (neurons @ output).reshape(real.shape), -100)
        equities = np.where(real, drills["equities"], -100)
        errors = (_softmax(guesses) - _softmax(equities)).reshape(-1, 1)
        self.gradients[1] += neurons.T @ errors
        kernel.add_gradient(boards, neurons, errors * output.T, self.gradients[0])
        self.examples += len(drills)
        chosen = equities[np.arange(len(drills)), guesses.argmax(axis=1)]
        return float((equities.max(axis=1) - chosen).sum())


def _softmax(equities: Matrix) -> Matrix:
    behind = (equities - equities.max(axis=1, keepdims=True)) / _PRUNER_TEMPERATURE
    odds = np.exp(np.maximum(behind, -25))
    shares: Matrix = odds / odds.sum(axis=1, keepdims=True)
    return shares


class Learner:
    """Trains a copy of `weights`. A network steps once it has seen a batch of its own phase."""

    def __init__(self, weights: Weights) -> None:
        weights = self._weights = {name: matrix.copy() for name, matrix in weights.items()}
        self._networks = [PhaseNetwork(layers_of(weights, phase)) for phase in PHASES]
        self._pruners = [Pruner(layers_of(weights, phase)) for phase in PHASES]

    def study(self, samples: NDArray[np.void], rate: float, batch: int) -> tuple[float, float]:
        """Learn from whole turns. Return the mean square equity error, and that among siblings."""
        boards = np.ascontiguousarray(samples["board"])
        members = rows_by_phase(boards)
        chances = np.empty((len(boards), len(_EQUITY_BY_OUTPUT)), np.float32)
        for network, rows in zip(self._networks, members, strict=True):
            chances[rows] = network.forward(boards[rows])
        errors = chances - samples["label"]
        # A side that has borne a checker off cannot be gammoned, whatever the network says.
        for outputs, off in ((slice(1, 3), boards[:, 32:33]), (slice(3, 5), boards[:, 0:1])):
            chances[:, outputs] *= off == 0
            errors[:, outputs] *= off == 0
        # Noise can put a label outside 0 to 1; it must not drive a logit away for ever.
        errors[(chances < _NEGLIGIBLE) & (errors > 0)] = 0
        errors[(chances > 1 - _NEGLIGIBLE) & (errors < 0)] = 0
        misses = errors @ _EQUITY_BY_OUTPUT
        turns = np.cumsum(samples["siblings"] > 0) - 1
        means = (np.bincount(turns, misses) / np.bincount(turns)).astype(np.float32)
        differences = misses - means[turns]
        pull = _SIBLING_WEIGHT * np.clip(differences, -_SIBLING_CLIP, _SIBLING_CLIP)
        errors += pull[:, None] * _EQUITY_BY_OUTPUT * chances * (1 - chances)
        for network, rows in zip(self._networks, members, strict=True):
            network.backward(errors[rows])
            if network.examples >= batch:
                network.step(rate)
        return float(np.mean(misses**2)), float(np.mean(differences**2))

    def blend_into(self, mean: Weights, share: float) -> None:
        """Move a running mean of the weights towards the present ones."""
        for name, matrix in mean.items():
            matrix += share * (self._weights[name] - matrix)

    def drill(self, drills: NDArray[np.void], rate: float) -> float:
        """Train the pruners. Return the mean equity lost by their favourites."""
        lost = 0.0
        for phase, pruner in enumerate(self._pruners):
            own = drills[drills["phase"] == phase]
            lost += pruner.study(own) if len(own) else 0
            if pruner.examples >= 200:
                pruner.step(rate)
        return lost / len(drills)
