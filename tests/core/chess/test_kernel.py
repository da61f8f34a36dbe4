from random import Random

import numpy as np
import pytest

from tenfold._core.chess import kernel
from tenfold._core.deadline import Deadline
from tenfold._core.dispatch import load_kernel, vector_paths
from tenfold.chess import Position
from tenfold.chess.engine.margins import USUAL_MARGINS
from tenfold.chess.engine.network import Shape, handwritten_parameters, load_parameters, shape_of
from tenfold.chess.training.growth import grown, without_terms
from tests.solvers.chess.games import KIWIPETE, random_game


def searcher_for(parameters, build=kernel):
    return build.Searcher(build.Network(parameters), build.HashTable(1 << 18), USUAL_MARGINS)


def rebuilt(state, build=kernel):
    fields = (state.side, state.castlers, state.en_passant, state.quiet_plies)
    return build.State.set_up(state.pieces, *fields)


def sample_of(state):
    squares = [square for square, piece in enumerate(state.pieces) if piece != 12]
    nibbles = sum(state.pieces[square] << 4 * index for index, square in enumerate(squares))
    words = sum(1 << square for square in squares) | nibbles << 64 | state.side << 240
    return np.frombuffer(words.to_bytes(32, "little"), np.uint8)


@pytest.fixture(scope="module", params=["small", "large"])
def loud(request):
    """Parameters whose network says far more than a trained one, so that faults show."""
    parameters, random = handwritten_parameters(), np.random.default_rng(0)
    tables = parameters["terms"][kernel.TERM_STARTS["target"] :]
    tables[:] = random.integers(-9, 10, tables.shape)
    if request.param == "large":
        parameters = without_terms(grown(parameters, Shape(256, kernel.KING_ZONES, 7)))
    for name, spread, one in (("inputs", 25, 255), ("biases", 80, 255), ("outputs", 20, 64)):
        weights = parameters[name]
        weights[:] = random.normal(0, spread, weights.shape).round() / one
    return parameters


@pytest.mark.parametrize("path", vector_paths())
def test_every_vector_path_counts_and_searches_as_the_portable_one(path):
    def work(build):
        state = rebuilt(Position.parse(KIWIPETE)._state, build)
        searcher = searcher_for(load_parameters(), build)
        searcher.start(state, [], state.moves(), Deadline(), 10**9)
        for depth in range(1, 9):
            searcher.deepen(depth, 2)
        return state.perft(3, Deadline()), searcher.lines(2), searcher.nodes

    builds = (load_kernel("tenfold._core.chess.kernel", name) for name in (path, "portable"))
    assert work(next(builds)) == work(next(builds))


def test_updated_keys_and_sums_equal_fresh_ones(loud):
    searcher, specials = searcher_for(loud), set()
    for seed in range(12):
        start = state = Position.parse(KIWIPETE)._state
        random, moves = Random(seed), []
        while len(moves) < 60 and state.count_moves():
            rare = [move for move in state.moves() if move >> 12 > 1]
            moves.append(random.choice(rare if rare and seed % 2 else state.moves()))
            state = state.play(moves[-1])
            specials.add(moves[-1] >> 12)
            assert state.key == rebuilt(state).key
            assert searcher.evaluate(start, moves) == searcher.evaluate(state)
    assert specials == set(range(8))


@pytest.mark.parametrize(("king", "zone"), [("d1", 0), ("f1", 0), ("b1", 1), ("h2", 2), ("e3", 3)])
def test_a_side_uses_the_weights_of_its_kings_zone(king, zone):
    pieces = bytearray(Position.parse("6k1/p7/8/8/8/8/P7/6K1 w - - 0 1")._state.pieces)
    square = "abcdefgh".index(king[0]) + 8 * (int(king[1]) - 1)
    pieces[6], pieces[square] = pieces[square], pieces[6]
    state, heard = kernel.State.set_up(bytes(pieces), 0, 0, 0, 0), []
    for spoken in range(kernel.KING_ZONES):
        parameters = Shape(zones=kernel.KING_ZONES).zeros()
        parameters["inputs"][spoken], parameters["outputs"][:, 0] = 0.2, 0.1
        heard += [spoken] if searcher_for(parameters).evaluate(state) else []
    assert heard == [zone]


def test_the_evaluation_knows_neither_colour_nor_wing(loud):
    searcher = searcher_for(loud)
    two_queens = Position.parse("q5k1/5pp1/2n2q2/3N4/8/2B2B2/5PP1/3R2K1 w")
    for position in (two_queens, *random_game(2, 200)):
        pieces, side = position._state.pieces, position.to_move
        turned = bytes(pieces[s ^ 56] ^ (pieces[s ^ 56] != 12) for s in range(64))
        mirrored = bytes(pieces[square ^ 7] for square in range(64))
        boards = ((pieces, side), (turned, 1 - side), (mirrored, side))
        assert len({searcher.evaluate(kernel.State.set_up(*b, 0, 0, 0)) for b in boards}) == 1


def test_the_integer_evaluation_is_the_one_that_is_trained(loud):
    parameters = loud | {"terms": loud["terms"].round()}
    searcher = searcher_for(parameters)
    for position in random_game(3, 80):
        state, zero = position._state, np.zeros(1, np.float32)
        points = kernel.squared_error(parameters, sample_of(state), zero, True) ** 0.5
        expected = 1 / (1 + np.exp(-searcher.evaluate(state) / kernel.LOGIT_CENTIPAWNS))
        assert points == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(
    ("name", "step"), [("inputs", 1e-3), ("biases", 1e-3), ("outputs", 1e-3), ("terms", 0.3)]
)
def test_the_gradient_is_the_slope_of_the_error(loud, name, step):
    samples = np.concatenate([sample_of(position._state) for position in random_game(4, 50)])
    targets = np.full(len(samples) // 32, 0.3, np.float32)
    gradient = shape_of(loud).zeros()
    kernel.squared_error(loud, samples, targets, True, gradient)
    change = np.sign(gradient[name]) * step / 10
    up, down = (
        kernel.squared_error(loud | {name: loud[name] + c}, samples, targets, True)
        for c in (change, -change)
    )
    assert up > down
    assert (up - down) / 2 == pytest.approx(np.vdot(gradient[name], change), rel=0.02)


def test_of_all_sixteen_bit_moves_only_the_legal_ones_are_taken():
    state = Position.parse("r3k3/1P6/8/3pP3/1b6/8/3N4/4K2R w Kq d6 0 1")._state
    taken = []
    for move in range(1 << 16):
        try:
            state.play(move)
        except ValueError:
            continue
        taken.append(move)
    assert taken == sorted(state.moves())


def test_damaged_samples_are_passed_over(loud):
    noise = np.random.default_rng(0).integers(0, 256, 32 * 2000, np.uint8)
    assert kernel.squared_error(loud, noise, np.zeros(2000, np.float32), True) < 10
