"""The weights of the networks, and their files."""

import os

import numpy as np

from tenfold._core.backgammon import kernel
from tenfold.backgammon.engine.scaling import scaled_to_fit
from tenfold.backgammon.engine.tables import bearoff_tables
from tenfold.toolkit.training.arrays import (
    Arrays,
    Matrix,
    check_arrays,
    load_arrays,
    save_arrays,
    width_of,
)

# A matrix for each "phase.layer".
Weights = dict[str, Matrix]

# In the kernel's order.
PHASES = (
    *("race", "crashed", "mover_past", "rival_past", "contact"),
    *("mover_trapped", "rival_trapped"),
)
LAYERS = ("first", "second", "third", "output", "pruner_first", "pruner_output")
WIDTH_STEP, MAX_WIDTH = kernel.LAYOUT["width_step"], kernel.LAYOUT["max_width"]

_KIND = "backgammon network"
_VERSION = 1
_INPUTS = kernel.LAYOUT["board_inputs"] + kernel.LAYOUT["features"]
# A file may have no inputs for the walls, and leave trapped checkers to the crashed network.
_INPUTS_WITHOUT_WALLS = 252
_STAND_INS = {"mover_trapped": "crashed", "rival_trapped": "crashed"}


def layer_shapes(width: int, inputs: int = _INPUTS) -> dict[str, tuple[int, int]]:
    sizes = kernel.LAYOUT
    return {
        "first": (inputs, width),
        "second": (width + 1, sizes["second"]),
        "third": (sizes["second"] + 1, sizes["third"]),
        "output": (sizes["third"] + 1, sizes["outputs"]),
        "pruner_first": (sizes["board_inputs"], sizes["pruner"]),
        "pruner_output": (sizes["pruner"], 1),
    }


def layers_of(weights: Weights, phase: str) -> Weights:
    """Return one phase's matrices, by layer."""
    return {layer: weights[f"{phase}.{layer}"] for layer in LAYERS}


def make_evaluator(weights: Weights) -> kernel.Evaluator:
    networks = [scaled_to_fit(layers_of(weights, phase)) for phase in PHASES]
    return kernel.Evaluator(networks, *bearoff_tables())


def weights_in(arrays: Arrays, dtype: type) -> Weights:
    """Check the arrays of a file, whose sizes are its own, and return them as the kernel needs."""
    weights = {}
    for phase in PHASES:
        source = phase if f"{phase}.first" in arrays else _STAND_INS.get(phase, phase)
        width = width_of(arrays, f"{source}.first", WIDTH_STEP, MAX_WIDTH)
        has_walls = len(arrays[f"{source}.first"]) != _INPUTS_WITHOUT_WALLS
        stored = layer_shapes(width, _INPUTS if has_walls else _INPUTS_WITHOUT_WALLS)
        check_arrays(arrays, {f"{source}.{name}": (dtype, shape) for name, shape in stored.items()})
        for name, shape in layer_shapes(width).items():
            matrix = weights[f"{phase}.{name}"] = np.zeros(shape, np.float32)
            matrix[: stored[name][0]] = arrays[f"{source}.{name}"]
    return weights


def load_weights(path: str | os.PathLike[str]) -> Weights:
    return weights_in(load_arrays(path, _KIND, _VERSION), np.float16)


def save_weights(path: str | os.PathLike[str], weights: Weights) -> None:
    halved: Arrays = {name: matrix.astype(np.float16) for name, matrix in weights.items()}
    save_arrays(path, _KIND, _VERSION, halved)
