import numpy as np
import pytest

from tenfold import FileFormatError
from tenfold.checkers import Position, evaluate
from tenfold.checkers.engine import network
from tenfold.checkers.training.fitting import layers, quantized, real_weights, widened


def same(left, right):
    return all(np.array_equal(left[name], right[name]) for name in network.BOUNDS)


def test_a_run_that_is_resumed_ends_as_one_that_was_not(tenfold, tmp_path):
    def train(name, rounds, threads):
        small = ("--positions", 3000, "--nodes", 30, "--passes", 40, "--rate", 0.01, "--json")
        new = ("--table-pieces", 4, "--from-scratch", "--width", 256, "--match-games", 0)
        given = ("--output", tmp_path / name, "--rounds", rounds, "--threads", threads)
        return tenfold("train", "checkers", *small, *new, *given).lines

    (first, _), _, _ = train("whole", 2, 2), train("parts", 1, 1), train("parts", 2, 2)
    assert same(*(network.load_network(tmp_path / n / "network.npz") for n in ("whole", "parts")))
    assert first["fitted_error"] < 0.9 * first["new_error"]


def test_a_wider_network_evaluates_alike_wherever_its_blocks_lie(tmp_path):
    shipped = network.load_network()
    wide = widened(real_weights(shipped), len(shipped["input_biases"]) + 128)
    for name, shift in (("input_weights", 128), ("input_biases", 128), ("hidden_weights", 64)):
        layers(wide)[name][:] = np.roll(layers(wide)[name], shift, axis=-1)
    network.save_network(tmp_path / "wide.npz", quantized(wide))
    positions = [Position.start().play(move) for move in Position.start().legal_moves()]
    assert np.array_equal(evaluate(positions, network=tmp_path / "wide.npz"), evaluate(positions))


def test_the_command_analyses_with_a_trained_network(tenfold, tmp_path):
    silent = {name: 0 * array for name, array in network.load_network().items()}
    network.save_network(tmp_path / "material.npz", silent)
    asked = ("analyze", "checkers", "--depth", 1, "--json")
    own, usual = tenfold(*asked, "--network", tmp_path / "material.npz"), tenfold(*asked)
    assert {move["value"] for move in own.json["moves"]} == {0}
    assert any(move["value"] for move in usual.json["moves"])


def test_training_goes_on_from_exactly_the_shipped_network():
    shipped = network.load_network()
    assert same(quantized(real_weights(shipped)), shipped)


def test_weights_that_could_overflow_the_kernel_are_refused(tmp_path):
    arrays = network.load_network()
    arrays["input_weights"] = np.full_like(arrays["input_weights"], -32768)
    network.save_network(tmp_path / "wild.npz", arrays)
    with pytest.raises(FileFormatError, match="out of range"):
        network.load_network(tmp_path / "wild.npz")
