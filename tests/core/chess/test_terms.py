"""The tables among the hand-written terms, against a plain reference and cases worked out."""

from collections import Counter

import chess as python_chess
import numpy as np
import pytest

from tenfold._core.chess import kernel
from tenfold.chess import Position
from tenfold.chess.engine.network import Shape
from tests.core.chess.plain_terms import AXES, Side
from tests.core.chess.test_kernel import sample_of
from tests.solvers.chess.games import random_game

STARTS = [*kernel.TERM_STARTS.values(), kernel.TERM_COUNT]
SPANS = dict(zip(kernel.TERM_STARTS, map(slice, STARTS, STARTS[1:]), strict=False))


def counted(position, name, *axes):
    """Return how often each entry of a table counts for the mover, less for the other side."""
    parameters, gradient = Shape().zeros(), Shape().zeros()
    parameters["terms"][kernel.TERM_STARTS["tempo"]] = 1
    sample, loss = sample_of(position._state), np.zeros(1, np.float32)
    kernel.squared_error(parameters, sample, loss, False, gradient)
    slopes = gradient["terms"].sum(1)
    table = np.rint(slopes[SPANS[name]] / slopes[kernel.TERM_STARTS["tempo"]]).reshape(axes)
    return {tuple(entry): table[tuple(entry)] for entry in np.argwhere(table).tolist()}


@pytest.fixture(scope="module")
def positions_and_sides():
    positions = [each for seed in range(10) for each in list(random_game(seed, 150))[::5]]
    boards = [python_chess.Board(str(position)) for position in positions]
    return [
        (position, Side(board, board.turn), Side(board, not board.turn))
        for position, board in zip(positions, boards, strict=True)
    ]


@pytest.mark.parametrize("entries", AXES)
def test_a_table_agrees_with_the_plain_reference(entries, positions_and_sides):
    seen = set()
    for position, mover, other in positions_and_sides:
        amounts = Counter(entries(mover, other))
        amounts.subtract(entries(other, mover))
        expected = {entry: amount for entry, amount in amounts.items() if amount}
        assert counted(position, entries.__name__, *AXES[entries]) == expected, str(position)
        seen |= set(expected)
    assert len(seen) > 8


@pytest.mark.parametrize(
    ("fen", "name", "axes", "expected"),
    [
        # Nc7+ would fork king and rook, unless a bishop guards the square.
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "fork", (2,), {(1,): 1}),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 b", "fork", (2,), {(0,): -1}),
        ("r2bk3/7p/8/3N4/8/8/7P/4K3 w", "fork", (2,), {}),
        # A bishop pins a knight to the king, and a pawn attacks that knight.
        ("4k3/7p/2n5/1B1P4/8/8/8/4K3 w", "pin", (2, 2, 3, 12, 3), {(1, 1, 0, 3, 2): 1}),
        ("4k3/3p4/2n5/1B1P4/8/8/8/4K3 w", "pin", (2, 2, 3, 12, 3), {}),
        # A pawn forks the mover's rook and knight.
        ("4k3/8/2r1n3/3P4/8/8/8/4K3 b", "prizes", (2, 6, 6), {(1, 4, 2): 1, (0, 0, 0): -1}),
        # The mover has a knight and two pawns for a rook.
        ("4k3/5ppn/8/8/8/8/8/R3K3 b", "imbalance", (3, 5, 5, 9, 3), {(1, 1, 3, 6, 0): 1}),
        ("4k3/5ppn/8/8/8/8/8/R3K3 b", "armies", (8, 8, 5, 5), {(1, 4, 2, 0): 1}),
        # A knight blocks a pawn on the sixth rank.
        ("4k3/1n6/1P6/8/8/8/8/4K3 w", "passer_stop", (2, 8, 16), {(1, 5, 3): 1}),
    ],
)
def test_a_table_counts_what_is_on_the_board(fen, name, axes, expected):
    assert counted(Position.parse(fen), name, *axes) == expected
