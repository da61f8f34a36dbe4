"""The evaluation's parameters, and the file that holds them."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tenfold._core.chess import kernel
from tenfold.errors import FileFormatError
from tenfold.toolkit.training.arrays import (
    Arrays,
    check_arrays,
    load_arrays,
    save_arrays,
    width_of,
)

# The arrays of a network's file. The kernel's network.pxi says what they mean.
Parameters = Arrays
FilePath = str | os.PathLike[str]

SHIPPED = Path(__file__).with_name("network.npz")
MOST_STAGES = 25  # one for each phase
_KIND, _VERSION = "chess network", 3
_FIRST_TABLE = kernel.TERM_STARTS["target"]


class Shape(NamedTuple):
    width: int = kernel.WIDTH_STEP
    zones: int = 1
    stages: int = 2

    def layout(self) -> dict[str, tuple[int, ...]]:
        return {
            "inputs": (self.zones, 12, 8, 8, self.width),
            "biases": (self.width,),
            "outputs": (self.stages, 2, self.width),
            "terms": (kernel.TERM_COUNT, 2),
        }

    def zeros(self) -> Parameters:
        return {name: np.zeros(shape, np.float32) for name, shape in self.layout().items()}


def shape_of(parameters: Parameters) -> Shape:
    return Shape(len(parameters["biases"]), len(parameters["inputs"]), len(parameters["outputs"]))


def checked(arrays: Arrays) -> Parameters:
    """Check the arrays of a file, of whatever shape the kernel can run."""
    if np.ndim(arrays.get("inputs", 0)) == 4:  # version 1 has no zones
        arrays = arrays | {"inputs": arrays["inputs"][np.newaxis]}
    if np.shape(arrays.get("terms", 0)) == (_FIRST_TABLE, 2):  # versions 1 and 2 have no tables
        tables = np.zeros((kernel.TERM_COUNT - _FIRST_TABLE, 2), arrays["terms"].dtype)
        arrays = arrays | {"terms": np.concatenate([arrays["terms"], tables])}
    zones, stages = ((*np.shape(arrays.get(name, 0)), 0)[0] for name in ("inputs", "outputs"))
    if zones not in (1, kernel.KING_ZONES) or not 2 <= stages <= MOST_STAGES:
        raise FileFormatError(
            f"a chess network has 1 or {kernel.KING_ZONES} zones of inputs, "
            f"and 2 to {MOST_STAGES} stages of outputs"
        )
    width = width_of(arrays, "biases", kernel.WIDTH_STEP, kernel.WIDEST)
    layout = Shape(width, zones, stages).layout()
    check_arrays(arrays, {name: (np.float32, shape) for name, shape in layout.items()})
    return {name: arrays[name] for name in layout}


def handwritten_parameters() -> Parameters:
    """Return the hand-written terms, with a network that adds nothing to them."""
    from tenfold.chess.engine.handwritten import starting_terms

    parameters, groups = Shape().zeros(), starting_terms()
    pairs = [pair for name in kernel.TERM_STARTS for pair in groups.get(name, ())]
    parameters["terms"][:_FIRST_TABLE] = pairs
    return parameters


def load_parameters(path: FilePath = SHIPPED) -> Parameters:
    return checked(load_arrays(path, _KIND, _VERSION))


def save_parameters(path: FilePath, parameters: Parameters) -> None:
    save_arrays(path, _KIND, _VERSION, parameters)


@cache
def shipped_network() -> kernel.Network:
    return kernel.Network(load_parameters())


def load_network(path: FilePath | None) -> kernel.Network:
    return shipped_network() if path is None else kernel.Network(load_parameters(path))
