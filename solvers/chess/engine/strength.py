"""Playing below full strength: looking less far, and misjudging each move by a normal error."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tenfold.chess.engine.search import Finding, Goal, Line
from tenfold.chess.position import Position
from tenfold.chess.squares import EMPTY

_NODES_TO_MATE = 3000


class Strength(NamedTuple):
    elo: int
    nodes: int
    error: float  # in centipawns

    def facing(self, position: Position) -> "Strength":
        """Errors would swamp the small steps that win an ending, so they fade while play drifts."""
        state = position._state
        rivals = sum(piece != EMPTY and piece & 1 != state.side for piece in state.pieces)
        if rivals == 1:
            return self._replace(nodes=max(self.nodes, _NODES_TO_MATE), error=0)
        return self._replace(error=self.error * min(1, max(0, 1.5 - state.quiet_plies / 40)))

    def weakened(self, goal: Goal) -> Goal:
        """The larger the error, the more moves could be taken for the best."""
        lines = max(goal.lines, 2 + round(self.error / 8))
        return replace(goal, nodes=min(goal.nodes or self.nodes, self.nodes), lines=lines)

    def choice(self, found: Finding, random: Random) -> Line:
        # Proved results differ too little in their scores for an error to respect them.
        if found.exact or found.lines[0].result == "win":
            return found.lines[0]
        return max(found.lines, key=lambda line: random.gauss(line.score, self.error))


# Fitted by `python -m benchmarks.chess_levels`, to Stockfish's UCI_Elo. The last is a guess.
_LADDER = (
    Strength(600, 170, 222),
    Strength(1000, 450, 140),
    Strength(1400, 950, 93),
    Strength(1800, 2350, 51),
    Strength(2200, 25_000, 9),
    Strength(2800, 1_000_000, 1),
)
WEAKEST, STRONGEST = _LADDER[0].elo, _LADDER[-1].elo


def strength_at(elo: int) -> Strength:
    """Return the settings of a rating from `WEAKEST` to `STRONGEST`."""
    above = next(index for index, rung in enumerate(_LADDER) if index and rung.elo >= elo)
    low, high = _LADDER[above - 1 : above + 1]
    share = (elo - low.elo) / (high.elo - low.elo)
    nodes = low.nodes * math.pow(high.nodes / low.nodes, share)
    return Strength(elo, round(nodes), low.error * math.pow(high.error / low.error, share))
