from random import Random

import numpy as np
import pytest

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold._core.dispatch import load_kernel, vector_paths
from tenfold.checkers.board import START
from tenfold.checkers.engine import network
from tenfold.checkers.engine.margins import USUAL_MARGINS
from tenfold.checkers.engine.materials import materials
from tenfold.checkers.engine.search import ALL_FEATURES, MAN
from tenfold.checkers.training import fitting as training
from tests.core.checkers import reference

NAME = "tenfold._core.checkers.kernel"
FASTER_PATHS = [path for path in vector_paths() if path != "portable"]


def boards(count):
    random = Random(3)
    sizes = [random.randint(2, 11) for _ in range(count)]
    return [reference.random_board(random, n, n + random.randint(-1, 1), 0.2) for n in sizes]


def searched(build):
    evaluator = network.evaluator_of(network.load_network(), build)
    table = build.Pages(1 << 18)
    search = build.Search(
        evaluator, build.Endgames(), table, Deadline(), False, ALL_FEATURES, USUAL_MARGINS
    )
    search.start(START, ())
    for depth in range(1, 12):
        search.deepen(depth, 3, 10**9)
    return search.nodes, search.ranking(3), [evaluator.evaluate(board) for board in boards(200)]


def tables(build):
    endgames, contents = build.Endgames(), []
    for material in materials(3):
        job = build.Retrograde(material, endgames, False)
        for level in reversed(range(job.levels)):
            job.solve(level, 0, 1, Deadline())
        job.seal()
        content = bytes(job.content)
        contents.append(content)
        for half in material.halves:
            endgames.attach(half, content[: build.table_bytes(half)])
            content = content[build.table_bytes(half) :]
    return contents


@pytest.mark.parametrize("work", [searched, tables])
@pytest.mark.parametrize("path", FASTER_PATHS)
def test_every_path_gives_what_the_portable_one_gives(path, work):
    assert work(load_kernel(NAME, path)) == work(load_kernel(NAME, "portable"))


def sample_of(board, target):
    black, white, kings, _ = reference.turned(board) if board.side else board
    inputs = [pieces & ~kings | (pieces & kings) << 32 for pieces in (black, white)]
    return np.array([(*inputs, target)], training.SAMPLE)


def test_the_evaluation_is_the_same_for_either_colour():
    evaluator = network.load_evaluator()
    for board in boards(100):
        assert evaluator.evaluate(board) == evaluator.evaluate(reference.turned(board))


def test_the_integer_network_computes_what_the_trainer_computes():
    arrays = network.load_network()
    evaluator, weights = network.evaluator_of(arrays), training.real_weights(arrays)
    samples = [sample_of(board, np.tanh(evaluator.evaluate(board) / MAN)) for board in boards(300)]
    error, _ = training.error_and_gradient(weights, np.concatenate(samples))
    assert np.sqrt(error / len(samples)) < 0.02


@pytest.mark.parametrize("path", vector_paths())
def test_the_gradient_is_the_slope_of_the_error(path, monkeypatch):
    monkeypatch.setattr(training, "kernel", load_kernel(NAME, path))
    samples = np.concatenate([sample_of(board, 0.3) for board in boards(50)])
    weights = training.random_weights(256, 0)
    _, gradient = training.error_and_gradient(weights, samples)
    for name, slopes in training.layers(gradient).items():
        step = np.zeros_like(weights)
        training.layers(step)[name][...] = 1e-3 * slopes / np.linalg.norm(slopes)
        higher, lower = (
            training.error_and_gradient(weights + s, samples)[0] for s in (step, -step)
        )
        assert (higher - lower) / 4 == pytest.approx(step @ gradient, rel=0.05)


def test_a_network_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="wrong size"):
        kernel.Evaluator(bytes(100))
