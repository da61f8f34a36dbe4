"""The order of a first layer's neurons, which changes no value but does change the speed."""

import numpy as np
from numpy.typing import NDArray

from tenfold.backgammon.engine.weights import PHASES, Weights, layers_of
from tenfold.backgammon.training.learner import Boards, PhaseNetwork, rows_by_phase
from tenfold.toolkit.training.arrays import Matrix


def paired(weights: Weights, boards: Boards) -> Weights:
    """Put neurons that are idle on the same boards side by side: the kernel skips idle pairs."""
    ordered = dict(weights)
    for phase, rows in zip(PHASES, rows_by_phase(boards), strict=True):
        layers = layers_of(weights, phase)
        order = _likest_pairs(np.sign(PhaseNetwork(layers).first_layer(boards[rows])))
        ordered[f"{phase}.first"] = layers["first"].take(order, axis=1)
        ordered[f"{phase}.second"] = layers["second"][np.append(order, -1)]
    return ordered


def _likest_pairs(active: Matrix) -> NDArray[np.intp]:
    """Pair the two columns that disagree least often, then the next two, and so on."""
    together = active.T @ active
    alone = together.diagonal()
    apart = alone[:, None] + alone - 2 * together
    np.fill_diagonal(apart, np.inf)
    order = []
    for _ in range(len(apart) // 2):
        pair = list(divmod(int(apart.argmin()), len(apart)))
        apart[pair] = apart[:, pair] = np.inf
        order += pair
    return np.array(order)
