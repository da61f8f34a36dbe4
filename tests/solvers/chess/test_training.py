import numpy as np
import pytest

from tenfold import FileFormatError
from tenfold.chess import Position, analyze, evaluate
from tenfold.chess.engine.network import (
    SHIPPED,
    Shape,
    handwritten_parameters,
    load_parameters,
    save_parameters,
    shape_of,
)
from tenfold.chess.training import fitting, growth
from tenfold.chess.training.selfplay import SelfPlay


def test_a_run_that_is_taken_up_again_ends_as_an_unbroken_one(tenfold, tmp_path):
    def train(name, rounds, threads):
        small = ("--games", 30, "--nodes", 10, "--epochs", 1, "--match-games", 0, "--json")
        given = ("--folder", tmp_path / name, "--rounds", rounds, "--threads", threads)
        return tenfold("train", "chess", *small, *given).lines

    whole, _, (rest,) = train("whole", 2, 1), train("broken", 1, 2), train("broken", 2, 2)
    assert rest["round"] == 2
    np.testing.assert_equal(load_parameters(rest["network"]), load_parameters(whole[1]["network"]))
    assert not np.array_equal(
        load_parameters(rest["network"])["biases"], load_parameters()["biases"]
    )
    assert analyze(Position.start(), depth=3, network=tmp_path / "broken/network.npz").moves


def test_a_run_that_goes_on_says_that_it_does_not_use_a_new_start(tenfold, tmp_path):
    small = ("--folder", tmp_path, "--games", 2, "--nodes", 10, "--match-games", 0, "--fresh")
    first, second = (tenfold("train", "chess", *small, "--rounds", rounds) for rounds in (1, 2))
    assert "--fresh" not in first.err
    assert "--fresh only starts a new one" in second.err


def test_fitting_mends_a_wrong_weight_and_teaches_a_new_network():
    samples = SelfPlay(handwritten_parameters(), 30)((20, 0))["samples"]
    start, recipe = growth.with_new_network(handwritten_parameters(), 0), fitting.Recipe()
    start["terms"][1] = 0  # the knight's worth
    fitted, _ = fitting.fit(start, [samples] * 50, 50, len(samples), recipe)
    assert fitted["terms"][1].min() > 0
    errors = [fitting.mean_error(each, [samples], recipe) for each in (start, fitted)]
    assert errors[1] < errors[0] / 2


def test_a_wider_network_searches_alike_wherever_its_units_lie(tmp_path):
    wide = growth.grown(load_parameters(), Shape(shape_of(load_parameters()).width + 256, 4))
    for name in ("inputs", "biases", "outputs"):
        wide[name][:] = np.roll(wide[name], 192, axis=-1)
    save_parameters(tmp_path / "wide.npz", wide)
    opened = Position.start().play("e4")
    assert evaluate([opened], network=tmp_path / "wide.npz") == evaluate([opened])
    usual, widened = (analyze(opened, depth=6, network=n) for n in (None, tmp_path / "wide.npz"))
    assert (usual.nodes, usual.value) == (widened.nodes, widened.value)
    samples, recipe = SelfPlay(wide, 30)((1, 0))["samples"], fitting.Recipe()
    errors = [fitting.mean_error(each, [samples], recipe) for each in (wide, load_parameters())]
    assert errors[0] == pytest.approx(errors[1], rel=1e-3)


def test_more_stages_leave_the_evaluation_as_it_was():
    few = growth.with_new_network(handwritten_parameters(), 0)
    few["outputs"][1] *= -3
    samples, recipe = SelfPlay(few, 30)((2, 0))["samples"], fitting.Recipe()
    many = growth.grown(few, Shape(stages=9))
    assert shape_of(many).stages == 9
    errors = [fitting.mean_error(each, [samples], recipe) for each in (few, many)]
    assert errors[0] == pytest.approx(errors[1], rel=1e-4)


def test_new_units_change_nothing_at_first_and_then_learn():
    narrow, recipe = load_parameters(SHIPPED), fitting.Recipe(term_rate=0)
    width, samples = shape_of(narrow).width, SelfPlay(narrow, 10)((10, 0))["samples"]
    wide = growth.grown(narrow, Shape(width=width + 128))
    before = [fitting.mean_error(each, [samples], recipe) for each in (narrow, wide)]
    assert before[0] == pytest.approx(before[1], rel=1e-4)
    fitted = (fitting.fit(each, [samples] * 20, 20, 10**7, recipe)[0] for each in (narrow, wide))
    after = [fitting.mean_error(each, [samples], recipe) for each in fitted]
    assert after[1] < 0.9 * after[0]


def test_a_run_can_add_zones_and_stages_and_drop_the_terms(tenfold, tmp_path):
    small = ("--rounds", 1, "--games", 10, "--nodes", 10, "--match-games", 0, "--json")
    shape = ("--king-zones", "--stages", 13, "--drop-terms")
    save_parameters(tmp_path / "plain.npz", growth.with_new_network(handwritten_parameters(), 0))
    start = ("--folder", tmp_path / "run", "--network", tmp_path / "plain.npz")
    (report,) = tenfold("train", "chess", *start, *small, *shape).lines
    trained = load_parameters(report["network"])
    assert shape_of(trained)[1:] == (4, 13)
    assert not np.array_equal(*trained["inputs"][:2])
    assert np.flatnonzero(trained["terms"].any(1)).tolist() == [0, 1, 2, 3, 4]


def test_a_damaged_network_is_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:2000])
    with pytest.raises(FileFormatError, match="damaged"):
        analyze(Position.start(), network=tmp_path / "cut.npz")
