"""A set of networks, ready to evaluate."""

import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).with_name("network.npz")


class Network:
    """The networks of a file that `tenfold train backgammon` wrote. Threads may share one."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        from tenfold.backgammon.engine.weights import load_weights, make_evaluator

        self.path = Path(path).absolute()
        self._weights = load_weights(path)
        self.evaluator = make_evaluator(self._weights)

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the weights as they were read: training may have replaced the file."""
        from hashlib import sha256

        return sha256(b"".join(matrix.tobytes() for matrix in self._weights.values())).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return (shipped_network, ()) if self.path == SHIPPED.absolute() else (Network, (self.path,))


@cache
def shipped_network() -> Network:
    return Network(SHIPPED)


def load_network(path: str | os.PathLike[str] | None = None) -> Network:
    """Read a network file; by default, the one in the package."""
    return shipped_network() if path is None else Network(path)
