"""Scaling neurons so that they fill the kernel's integers, whatever the size of their weights."""

import numpy as np

from tenfold._core.backgammon import kernel
from tenfold.backgammon.board import CHECKERS
from tenfold.toolkit.training.arrays import Matrix

_BIAS = kernel.LAYOUT["bias_input"]
# The share of a place's inputs that one checker can set: one, two, three or more, and the excess.
_PER_CHECKER = np.array([1, 1 / 2, 1 / 3, 1 / 2], np.float32)[:, None]
# What the integers hold, less a little for rounding.
_ROOM = 0.98
_FIRST_SUM = _ROOM * 2**15 / kernel.LAYOUT["first_scale"]
_SECOND_WEIGHT = _ROOM * 2**15 / kernel.LAYOUT["second_scale"]
_SECOND_SUM = _ROOM * 2**31 / kernel.LAYOUT["first_scale"] / kernel.LAYOUT["second_scale"]
_MOST_GAIN = 64


def scaled_to_fit(layers: dict[str, Matrix]) -> dict[str, Matrix]:
    """Return a network of the same values, whose sums are as large as can never overflow.

    A rectified neuron may be multiplied by any gain, if the next layer divides by it.
    """
    first, second, third = layers["first"], layers["second"].copy(), layers["third"].copy()
    gains = _gains(_largest_sums(first) / _FIRST_SUM)
    first = first * gains
    second[:-1] /= gains[:, None]

    weights = second[:-1]
    one_way = np.maximum(weights.clip(min=0).sum(axis=0), -weights.clip(max=0).sum(axis=0))
    gains = _gains(
        np.maximum(_FIRST_SUM * one_way / _SECOND_SUM, np.abs(weights).max(axis=0) / _SECOND_WEIGHT)
    )
    second *= gains
    third[:-1] /= gains[:, None]
    return layers | {"first": first, "second": second, "third": third}


def _largest_sums(first: Matrix) -> Matrix:
    """Bound each neuron's sum over all boards. No feature is larger than 1."""
    sizes = np.abs(first)
    places = sizes[:_BIAS].reshape(2, -1, len(_PER_CHECKER), first.shape[1]) * _PER_CHECKER
    bounds: Matrix = CHECKERS * places.max(axis=(1, 2)).sum(axis=0) + sizes[_BIAS:].sum(axis=0)
    return bounds


def _gains(shares_of_room: Matrix) -> Matrix:
    return np.reciprocal(np.maximum(shares_of_room, np.float32(1 / _MOST_GAIN)))
