"""Self-play games as training samples."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from tenfold._core.chess import kernel
from tenfold._core.deadline import Deadline
from tenfold.chess.engine.margins import USUAL_MARGINS
from tenfold.chess.engine.network import Parameters
from tenfold.chess.fen import USUAL_START, read_fen, start_fen
from tenfold.toolkit.training.arrays import Arrays

# A row of bytes for each: `Sample` in the kernel's selfplay.pxi.
Samples = NDArray[np.uint8]

SAMPLE = np.dtype((np.uint8, kernel.SAMPLE_BYTES))
_TABLE_BYTES = 1 << 18
# Other starts show the pieces on squares where the usual one seldom puts them.
_CHESS960_SHARE = 0.15


@dataclass(frozen=True)
class SelfPlay:
    parameters: Parameters
    nodes: int

    def __call__(self, unit: tuple[int, int]) -> Arrays:
        """Play a number of games from a seed."""
        games, seed = unit
        random, deadline, played = Random(seed), Deadline(), []
        network, table = kernel.Network(self.parameters), kernel.HashTable(_TABLE_BYTES)
        searcher = kernel.Searcher(network, table, USUAL_MARGINS)
        for _ in range(games):
            number = random.randrange(960) if random.random() < _CHESS960_SHARE else USUAL_START
            start = read_fen(start_fen(number)).state
            seed = random.getrandbits(64)
            played.append(kernel.self_play(searcher, start, self.nodes, seed, deadline))
            deadline.raise_if_interrupted()
        return {"samples": np.frombuffer(b"".join(played), SAMPLE)}


def target_columns(samples: Samples) -> NDArray[np.uint16]:
    """Return each sample's own search, outlook and result, as points of 65535."""
    return samples.view(np.uint16)[:, 12:15]
