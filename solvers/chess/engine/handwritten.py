"""The weights that training starts from: chess lore, in centipawns.

Each is a pair, for the middlegame and the ending. terms.pxi in the kernel says what they count.
Lore has no figures for its larger tables, which start at zero.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

Pair = tuple[float, float]

# By rank: how much more a pawn's virtues count as it advances.
_ADVANCE = (0, 0.05, 0.08, 0.2, 0.4, 0.7, 1.0, 0)
# By officer: its usual number of safe squares, and the worth of the next one.
_MOBILITY = ((4, 7, 7), (6, 6, 7), (7, 3, 6), (13, 2, 4))


def _by_rank(middlegame: float, ending: float) -> list[Pair]:
    return [(middlegame * share, ending * share) for share in _ADVANCE]


def _placement(kind: str, file: int, rank: int) -> Pair:
    inward, forward = min(file, 7 - file), min(rank, 7 - rank)
    central = inward + forward - 3
    if kind == "P":
        return (inward - 1) * (0, 0, 3, 8, 9, 9, 9, 0)[rank], (0, 0, 0, 2, 8, 20, 35, 0)[rank]
    if kind == "N":
        return 8 * central + 3 * min(rank, 5) - 9, 7 * central
    if kind == "B":
        return 3 * central - 10 * (rank == 0), 3 * central
    if kind == "R":
        return 4 * inward - 6 + 15 * (rank == 6), 12 * (rank == 6)
    if kind == "Q":
        return central, 6 * central
    return (20, 35, -5, -10)[inward] - 22 * min(rank, 4), 12 * central + 3 * rank


def _mobility() -> Iterator[Pair]:
    for usual, middlegame, ending in _MOBILITY:
        for squares in range(28):
            gain = 2 * sqrt(usual + 1) * (sqrt(squares + 1) - sqrt(usual + 1))
            yield middlegame * gain, ending * gain


def _threats(factor: float) -> list[Pair]:
    by_pawn, by_minor = (0, 55, 55, 65, 55), (6, 22, 25, 50, 45)
    by_rook, undefended = (4, 18, 18, 0, 50), (14, 22, 22, 18, 10)
    sizes = (*by_pawn, *by_minor, *by_rook, *undefended)
    return [(size * factor, size * factor * 0.8) for size in sizes]


def starting_terms() -> dict[str, Sequence[Pair]]:
    return {
        "material": [(80, 115), (335, 350), (345, 370), (460, 630), (1000, 1150)],
        "placement": [
            _placement(kind, square % 8, square // 8) for kind in "PNBRQK" for square in range(64)
        ],
        "tempo": [(18, 12)],
        "isolated": [(-5, -9), (-14, -13)],
        "backward": [(-3, -5), (-14, -11)],
        "doubled": [(-8, -20)],
        "supported": [(8 + size, 6 + size) for size, _ in _by_rank(25, 0)],
        "phalanx": _by_rank(55, 70),
        "candidate": _by_rank(25, 55),
        "passed": _by_rank(70, 70),
        "passer_blocked": _by_rank(-10, -25),
        "passer_can_step": _by_rank(15, 35),
        "passer_can_run": _by_rank(20, 70),
        "passer_escorted": _by_rank(20, 30),
        "passer_own_king": _by_rank(0, -20),
        "passer_enemy_king": _by_rank(0, 36),
        "passer_unstoppable": [(0, 250)],
        "shelter": [(size, 0) for size in (0, 18, 10, -4, -6, -6, -6, -18)] * 4,
        "storm": [(size, 0) for size in (0, 0, -28, -12, -3, 0, 0, -5, 0, 0, -18, 0, 0, 0, 0, 0)],
        "mobility": list(_mobility()),
        "bishop_pair": [(30, 65)],
        "bishop_pawns": [(-1, -3), (-2, -5)],
        "outpost": [(25, 18), (20, 8)],
        "minor_behind_pawn": [(6, 4)],
        "rook_file": [(12, 8), (20, 0)],
        "king_attack": [(size, 0) for size in (0, 1, 3, 5, 6, 0, 2, 7, 12, 16)],
        "king_holes": [(size, 0) for size in (0, 2, 5, 8, 8, 3, 6, 14, 22, 28)],
        "safe_check": [(size, 5) for size in (35, 15, 40, 20, 60, 25, 65, 35)],
        "risky_check": [(7, 0)],
        "threat": [*_threats(0.7), *_threats(1.0)],
        "push_threat": [(15, 12)],
        "contested": [(3, 1)],
        "space": [(3, 0)],
    }
