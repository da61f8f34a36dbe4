"""Starting a network, and changing its shape."""

import numpy as np

from tenfold._core.chess import kernel
from tenfold.chess.engine.network import Parameters, Shape, shape_of
from tenfold.toolkit.training.arrays import copy_into_wider


def has_network(parameters: Parameters) -> bool:
    return bool(parameters["outputs"].any())


def with_new_network(parameters: Parameters, seed: int) -> Parameters:
    """Return the same terms, with a small random network."""
    random, fresh = np.random.default_rng(seed), shape_of(parameters).zeros()
    fresh["inputs"][:] = random.normal(0, 0.02, fresh["inputs"].shape[1:])
    fresh["biases"][:] = 0.25
    # What is good for the mover is bad for the opponent.
    outputs = random.choice([-0.05, 0.05], len(fresh["biases"]))
    fresh["outputs"][:] = [outputs, -outputs]
    return fresh | {"terms": parameters["terms"].copy()}


def _cancelling_pairs(shape: Shape) -> Parameters:
    """A unit's inputs learn as fast as it is loud, so silent ones would hardly learn."""
    random, pairs = np.random.default_rng(shape.width), shape.zeros()
    inputs = random.normal(0, 0.05, pairs["inputs"][0, ..., ::2].shape)
    pairs["inputs"][:] = inputs.repeat(2, axis=-1)
    pairs["biases"][:] = 0.25
    outputs = np.resize([0.5, -0.5], shape.width)
    pairs["outputs"][:] = [outputs, -outputs]
    return pairs


def grown(parameters: Parameters, least: Shape) -> Parameters:
    """Return the evaluation in a shape that is no smaller than `least`, or than its own.

    New units come in pairs that cancel, new zones are copies, and new stages lie between the old.
    """
    old = shape_of(parameters)
    if (new := Shape(*map(max, old, least))) == old:
        return parameters
    places = np.linspace(0, old.stages - 1, new.stages)[:, np.newaxis]
    shares = np.maximum(1 - np.abs(places - np.arange(old.stages)), 0)
    larger = _cancelling_pairs(new) if has_network(parameters) else new.zeros()
    copy_into_wider(
        parameters | {"outputs": np.tensordot(shares, parameters["outputs"], 1)}, larger
    )
    return larger


def without_terms(parameters: Parameters) -> Parameters:
    """Keep only material of the hand-written terms. The search then skips the others."""
    terms = parameters["terms"].copy()
    terms[kernel.TERM_STARTS["placement"] :] = 0
    return parameters | {"terms": terms}
