"""Weights to begin with: random ones, or trained ones with more neurons."""

import numpy as np

from tenfold._core.backgammon import kernel
from tenfold.backgammon.engine.weights import PHASES, WIDTH_STEP, Weights, layer_shapes

_USUAL_WIDTH = 384


def _widths(contact: int) -> dict[str, int]:
    """Return the neurons of each first layer. The simpler phases need fewer."""
    others = dict.fromkeys(PHASES, max(contact - WIDTH_STEP, WIDTH_STEP))
    return others | {"race": WIDTH_STEP, "crashed": min(contact, 256), "contact": contact}


def random_weights(random: np.random.Generator, contact: int | None = None) -> Weights:
    weights = {}
    for phase, width in _widths(contact or _USUAL_WIDTH).items():
        for layer, shape in layer_shapes(width).items():
            spread = 0.08 if layer.endswith("first") else shape[0] ** -0.5
            spread *= 0.1 if layer.endswith("output") else 1
            weights[f"{phase}.{layer}"] = random.normal(0, spread, shape).astype(np.float32)
        # Most neurons start idle: the fewer are active, the faster the next layer runs.
        weights[f"{phase}.first"][kernel.LAYOUT["bias_input"]] = -0.4
        weights[f"{phase}.output"][-1] = 0, -2, -4, -2, -4
    return weights


def widened(weights: Weights, contact: int, random: np.random.Generator) -> Weights:
    """Return networks that give the same values, with at least `contact` neurons for contact.

    A new neuron is a rough copy of an old one, to which the next layer does not listen yet.
    """
    grown = dict(weights)
    for phase, width in _widths(contact).items():
        first, second = weights[f"{phase}.first"], weights[f"{phase}.second"]
        added = width - first.shape[1]
        if added > 0:
            copies = first[:, np.resize(random.permutation(first.shape[1]), added)]
            copies += random.normal(0, first.std() / 3, copies.shape)
            grown[f"{phase}.first"] = np.ascontiguousarray(np.hstack([first, copies]))
            silent = np.zeros((added, second.shape[1]), np.float32)
            grown[f"{phase}.second"] = np.vstack([second[:-1], silent, second[-1:]])
    return grown
