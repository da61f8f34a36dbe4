"""The evaluation of many positions at once, without search."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tenfold._core.chess import kernel
from tenfold.chess.engine.margins import USUAL_MARGINS
from tenfold.chess.position import Position
from tenfold.toolkit.protocol.position import each_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def evaluate(
    positions: Iterable[Position], *, network: str | os.PathLike[str] | None = None
) -> "NDArray[np.float32]":
    """Return each mover's lead in pawns. It is blind to captures to come and to the game's end."""
    import numpy as np

    from tenfold.chess.engine.network import load_network

    evaluator = kernel.Searcher(load_network(network), kernel.HashTable(0), USUAL_MARGINS)
    scores = (evaluator.evaluate(position._state) for position in each_of(Position, positions))
    return np.fromiter(scores, np.float32) / np.float32(100)
