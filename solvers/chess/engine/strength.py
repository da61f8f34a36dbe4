"""Playing below full strength: looking less far, and misjudging each move by a normal error."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tenfold.chess.engine.search import Finding, Goal, Line


class Strength(NamedTuple):
    elo: int
    nodes: int
    error: float  # in centipawns

    def weakened(self, goal: Goal) -> Goal:
        """The larger the error, the more moves could be taken for the best."""
        lines = max(goal.lines, 2 + round(self.error / 8))
        return replace(goal, nodes=min(goal.nodes or self.nodes, self.nodes), lines=lines)

    def choice(self, found: Finding, random: Random) -> Line:
        if found.exact:  # the tables' scores differ too little for an error to respect them
            return found.lines[0]
        return max(found.lines, key=lambda line: random.gauss(line.score, self.error))


# Fitted by `python -m benchmarks.chess_levels`, to Stockfish's UCI_Elo.
_LADDER = (
    Strength(600, 100, 330),
    Strength(1000, 200, 200),
    Strength(1400, 600, 120),
    Strength(1800, 1500, 70),
    Strength(2200, 4000, 35),
    Strength(2800, 40_000, 8),
)
WEAKEST, STRONGEST = _LADDER[0].elo, _LADDER[-1].elo


def strength_at(elo: int) -> Strength:
    """Return the settings of a rating from `WEAKEST` to `STRONGEST`."""
    above = next(index for index, rung in enumerate(_LADDER) if index and rung.elo >= elo)
    low, high = _LADDER[above - 1 : above + 1]
    share = (elo - low.elo) / (high.elo - low.elo)
    nodes = low.nodes * math.pow(high.nodes / low.nodes, share)
    return Strength(elo, round(nodes), low.error * math.pow(high.error / low.error, share))
