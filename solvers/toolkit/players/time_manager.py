"""Time management: how long one search may take."""

from time import perf_counter
from typing import NamedTuple

from tenfold._core.deadline import Deadline
from tenfold.toolkit.protocol.margins import Margin, Margins, usual_values

# What a move may lose on its way to the clock.
OVERHEAD = 0.02
# By the number of iterations for which the best move has stood: how much longer to think.
_DOUBT = (0.9, 0.5, 0.3, 0.15, 0.05, 0.0)
# All but the first are percentages.
TIME_MARGINS = (
    Margin("moves_to_plan_for", 24, 8, 60, 4, needs_clock=True),
    Margin("increment_share", 55, 0, 100, 12, needs_clock=True),
    Margin("longest_move", 450, 100, 1000, 100, needs_clock=True),
    Margin("doubt_weight", 100, 0, 300, 30, needs_clock=True),
    Margin("effort_weight", 135, 0, 190, 20, needs_clock=True),
    Margin("drop_weight", 77, 0, 300, 30, needs_clock=True),
)
_USUAL = usual_values(TIME_MARGINS)


class Budget(NamedTuple):
    """A search ends at `most` seconds, and starts no iteration after about `usual`."""

    usual: float | None = None
    most: float | None = None


def clock_budget(
    remaining: float,
    increment: float,
    moves_to_go: int | None = None,
    overhead: float = OVERHEAD,
    margins: Margins = _USUAL,
) -> Budget:
    planned = margins["moves_to_plan_for"]
    moves = min(moves_to_go or planned, planned)
    # Each of the next few moves will also pay the overhead.
    spare = max(remaining - overhead * min(moves, 4), remaining / 10, 0.001)
    usual = spare / moves * (0.7 if moves_to_go else 1.0)
    usual += margins["increment_share"] / 100 * increment
    most = min(margins["longest_move"] / 100 * usual, spare * (0.8 if moves == 1 else 0.4))
    return Budget(min(usual, most), most)


class TimeManager:
    """The time of one search. Another thread may `begin` it late, as in pondering, or `stop` it."""

    def __init__(self, margins: Margins = _USUAL) -> None:
        self.deadline, self._margins = Deadline(), margins
        self._usual: float | None = None
        self._began = 0.0
        self._best: object = None
        self._stable, self._score = 0, 0

    def begin(self, budget: Budget) -> "TimeManager":
        self._began, self._usual = perf_counter(), budget.usual
        self.deadline.reset(budget.most)
        return self

    def stop(self) -> None:
        self.deadline.stop()

    def is_spent(self, best: object, score: int, effort: float, is_settled: bool) -> bool:
        """Judge after an iteration. `effort` is the best move's share of all the nodes.

        `score` is in hundredths of a pawn or of a man.
        """
        self._stable = self._stable + 1 if best == self._best else 0
        drop = min(max(self._score - score, -20), 60) if self._best else 0
        self._best, self._score = best, score
        if self._usual is None:
            return False
        margins = self._margins
        factor = 0.8 + margins["doubt_weight"] / 100 * _DOUBT[min(self._stable, len(_DOUBT) - 1)]
        factor *= 2.0 - margins["effort_weight"] / 100 * effort
        factor *= 1 + margins["drop_weight"] / 100 * drop / 100
        return is_settled or perf_counter() - self._began >= self._usual * factor
