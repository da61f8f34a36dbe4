"""The kernel's scores, in centipawns, and what they mean."""

import math

from tenfold._core.chess import kernel
from tenfold.toolkit.protocol.reports import Result

# A lead of three pawns is worth about 0.5. It is flatter than self-play's curve, as people's is.
_STANDING_PER_PAWN = 0.18
# With no men and with all 32: the centipawns that win half the games, and the curve's spread. From
# `python -m benchmarks.chess_wdl`, which is to be run again for a new network.
_LEADS, _SPREADS = (215, 79), (34, 134)


def mate_score(moves: int) -> int:
    """Return the score of giving mate in `moves`, or, from 0 down, of being mated."""
    return kernel.MATE_SCORE - (2 * moves - 1) if moves > 0 else -kernel.MATE_SCORE - 2 * moves


def mate_in(score: int) -> int | None:
    """Return the moves to mate: negative when the mover is the one mated."""
    plies = kernel.MATE_SCORE - abs(score)
    if plies > kernel.MAX_DEPTH + 1:
        return None
    return (plies + 1) // 2 if score > 0 else -(plies // 2)


def result_of(score: int) -> Result | None:
    if abs(score) < kernel.DECISIVE_SCORE:
        return None
    return "win" if score > 0 else "loss"


def wins_draws_losses(score: int, men: int) -> tuple[int, int, int]:
    """Return how 1,000 quick games of self-play end, from a score with so many men on the board."""
    lead, spread = (bare + (full - bare) * men / 32 for bare, full in (_LEADS, _SPREADS))
    wins, losses = (
        round(500 + 500 * math.tanh((side * score - lead) / (2 * spread))) for side in (1, -1)
    )
    return wins, 1000 - wins - losses, losses


def standing(pawns: float) -> float:
    return math.tanh(_STANDING_PER_PAWN * pawns)


def show_value(pawns: float) -> str:
    score = round(100 * pawns)
    if (moves := mate_in(score)) is not None:
        return f"#{moves}"
    return {"win": "won", "loss": "lost", None: f"{score / 100:+.2f}"}[result_of(score)]
