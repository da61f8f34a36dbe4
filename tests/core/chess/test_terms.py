"""The tables among the hand-written terms, against python-chess and against cases worked out."""

import chess as python_chess
import numpy as np
import pytest

from tenfold._core.chess import kernel
from tenfold.chess import Position
from tenfold.chess.engine.network import Shape
from tests.core.chess.test_kernel import sample_of
from tests.solvers.chess.games import random_game

STARTS = [*kernel.TERM_STARTS.values(), kernel.TERM_COUNT]
SPANS = dict(zip(kernel.TERM_STARTS, map(slice, STARTS, STARTS[1:]), strict=False))


def counted(position, name, *axes):
    """Return the entries of a table that count, and whether each is the mover's."""
    parameters, gradient = Shape().zeros(), Shape().zeros()
    parameters["terms"][kernel.TERM_STARTS["tempo"]] = 1
    sample, loss = sample_of(position._state), np.zeros(1, np.float32)
    kernel.squared_error(parameters, sample, loss, False, gradient)
    table = gradient["terms"][SPANS[name]].sum(1).reshape(axes)
    return {tuple(entry): bool(table[tuple(entry)] > 0) for entry in np.argwhere(table).tolist()}


def plain_targets(board):
    found = set()
    for square, piece in board.piece_map().items():
        attackers, defenders = (
            [board.piece_type_at(each) for each in board.attackers(side, square)]
            for side in (not piece.color, piece.color)
        )
        if attackers and piece.piece_type != python_chess.KING:
            cheapest = (4, 3, 3, 2, 1, 0)[min(attackers) - 1]
            defence = 3 if python_chess.PAWN in defenders else min(len(defenders), 2)
            on_move = piece.color == board.turn
            found.add((on_move, piece.piece_type - 1, cheapest, defence, len(attackers) > 1))
    return found


def test_attacked_pieces_are_those_of_python_chess():
    seen = set()
    for seed in range(4):
        for position in random_game(seed, 80):
            board = python_chess.Board(str(position))
            # The terms see through batteries, and python-chess does not.
            for square in python_chess.SquareSet(board.queens | board.rooks & ~python_chess.BB_A1):
                board.remove_piece_at(square)
            board.castling_rights, board.ep_square = 0, None
            if board.is_valid():
                expected = plain_targets(board)
                found = counted(Position.parse(board.fen()), "target", 2, 5, 5, 4, 2)
                assert found == {entry: entry[0] for entry in expected}, board.fen()
                seen |= expected
    assert len(seen) > 50


@pytest.mark.parametrize(
    ("fen", "name", "axes", "expected"),
    [
        # Nc7+ would fork king and rook, unless a bishop guards the square.
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "fork", (2,), {(1,): True}),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 b", "fork", (2,), {(0,): False}),
        ("r2bk3/7p/8/3N4/8/8/7P/4K3 w", "fork", (2,), {}),
        # A bishop pins a knight to the king, and a pawn attacks that knight.
        ("4k3/7p/2n5/1B1P4/8/8/8/4K3 w", "pin", (2, 2, 3, 12, 3), {(1, 1, 0, 3, 2): True}),
        ("4k3/3p4/2n5/1B1P4/8/8/8/4K3 w", "pin", (2, 2, 3, 12, 3), {}),
        # A pawn forks the mover's rook and knight.
        ("4k3/8/2r1n3/3P4/8/8/8/4K3 b", "prizes", (2, 6, 6), {(1, 4, 2): True, (0, 0, 0): False}),
        # The mover has a knight and two pawns for a rook.
        ("4k3/5ppn/8/8/8/8/8/R3K3 b", "imbalance", (3, 5, 5, 9, 3), {(1, 1, 3, 6, 0): True}),
        ("4k3/5ppn/8/8/8/8/8/R3K3 b", "armies", (8, 8, 5, 5), {(1, 4, 2, 0): True}),
        # A knight blocks a pawn on the sixth rank.
        ("4k3/1n6/1P6/8/8/8/8/4K3 w", "passer_stop", (2, 8, 16), {(1, 5, 3): True}),
    ],
)
def test_a_table_counts_what_is_on_the_board(fen, name, axes, expected):
    assert counted(Position.parse(fen), name, *axes) == expected
