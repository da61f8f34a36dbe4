from random import Random

import numpy as np
import pytest
from pytest import approx

from tenfold import FileFormatError
from tenfold._core.backgammon import kernel
from tenfold.backgammon import Position, analyze, engine
from tenfold.backgammon.engine.network import SHIPPED
from tenfold.backgammon.engine.weights import PHASES, layers_of, load_weights, save_weights
from tenfold.backgammon.training.growth import random_weights, widened
from tenfold.backgammon.training.learner import Learner, PhaseNetwork
from tenfold.backgammon.training.pairing import paired
from tenfold.backgammon.training.selfplay import SAMPLE, SelfPlay, check_stored, whole_turns
from tenfold.backgammon.training.starts import KINDS, containment, snake
from tenfold.backgammon.training.trainer import BackgammonTrainer
from tenfold.toolkit.training.samples import SampleFiles
from tenfold.toolkit.training.trainer import Stage
from tests.core.backgammon.reference import kernel_rows

CUBELESS = engine.Stakes(cubeful=False)


@pytest.fixture(scope="module")
def played():
    """The samples and drills of a few games, with labels of one ply alone."""
    arrays = SelfPlay(load_weights(SHIPPED), trace_decay=0)((20, 1))
    return arrays["samples"], arrays["drills"]


def packed(row):
    return row[1:26].tobytes() + row[33:58].tobytes()


def phases_of(boards):
    phases = np.empty(len(boards), np.uint8)
    kernel.find_phases(np.ascontiguousarray(boards), phases)
    return phases


def contact_boards(samples):
    return samples["board"][phases_of(samples["board"]) == PHASES.index("contact")]


def test_a_label_is_the_search_one_ply_deep(played):
    samples = played[0][::10]
    searched = [engine.evaluate(packed(row), CUBELESS, 1).probs for row in samples["board"]]
    assert np.abs(samples["label"] - searched).mean() < 0.0005


def test_integer_evaluation_matches_the_floats_that_were_trained(played):
    boards = contact_boards(played[0])[::5].copy()
    floats = PhaseNetwork(layers_of(load_weights(SHIPPED), "contact")).forward(boards)
    integers = np.array([engine.evaluate(packed(row), CUBELESS, 0).probs for row in boards])
    differences = np.abs(floats[:, 0] - integers[:, 0])
    assert differences.max() < 0.002
    assert differences.mean() < 0.0003


@pytest.mark.parametrize("gain", [1 / 8, 100])
def test_weights_of_any_size_neither_overflow_nor_are_rounded_away(played, tmp_path, gain):
    weights, boards = load_weights(SHIPPED), contact_boards(played[0])[::5].copy()
    weights["contact.first"] *= gain
    weights["contact.second"][-1] *= gain
    weights["contact.third"][:-1] /= gain
    save_weights(tmp_path / "scaled.npz", weights)
    network = engine.load_network(tmp_path / "scaled.npz")
    floats = PhaseNetwork(layers_of(load_weights(network.path), "contact")).forward(boards)
    wins = [engine.evaluate(packed(row), CUBELESS, 0, network=network).probs[0] for row in boards]
    assert np.abs(floats[:, 0] - wins).max() < 0.002


def test_pairing_keeps_the_values_and_leaves_more_pairs_idle(played):
    weights = random_weights(np.random.default_rng(0))
    boards, every_board = contact_boards(played[0]), played[0]["board"].copy()
    before, after = (
        PhaseNetwork(layers_of(own, "contact")) for own in (weights, paired(weights, every_board))
    )

    def busy_pairs(network):
        return network.first_layer(boards).reshape(-1, 2).any(axis=1).sum()

    assert after.forward(boards) == approx(before.forward(boards), abs=1e-5)
    assert busy_pairs(after) < 0.9 * busy_pairs(before)


def test_the_gradient_is_the_slope_of_the_loss(played):
    boards, random = contact_boards(played[0])[:64], np.random.default_rng(0)
    network = PhaseNetwork(layers_of(load_weights(SHIPPED), "contact"))
    labels = random.random((len(boards), 5), np.float32)

    def loss():
        chances = network.forward(boards).astype(float)
        return -(labels * np.log(chances) + (1 - labels) * np.log1p(-chances)).sum()

    network.backward(network.forward(boards) - labels)
    for matrix, gradient in zip(network.matrices, network.gradients, strict=True):
        nudge = 1e-3 * gradient / np.linalg.norm(gradient)
        matrix += nudge
        above = loss()
        matrix -= 2 * nudge
        below = loss()
        matrix += nudge
        assert (above - below) / 2e-3 == approx(np.linalg.norm(gradient), rel=0.02)


def test_random_weights_learn_the_samples_and_the_drills(played):
    samples, drills = played
    races = samples[phases_of(samples["board"]) == 0]
    races["siblings"] = 1
    drills = drills[drills["phase"] == PHASES.index("contact")]
    learner = Learner(random_weights(np.random.default_rng(0)))
    errors = [learner.study(races, 0.02, 1)[0] for _ in range(50)]
    losses = [learner.drill(drills, 0.005) for _ in range(50)]
    assert errors[-1] < errors[0] / 4
    assert losses[-1] < losses[0] / 2


def stored(folder, samples):
    files = SampleFiles(folder, "backgammon", {"samples": SAMPLE})
    files.save(files.path(1, 0), {"samples": samples})
    return files.window("samples", range(2), 100)


def test_a_study_has_whole_turns_from_its_window(played, tmp_path):
    drawn = next(whole_turns(stored(tmp_path, played[0]), 30, np.random.default_rng(0)))
    assert {row.tobytes() for row in drawn} <= {row.tobytes() for row in played[0][-100:]}
    firsts = np.flatnonzero(drawn["siblings"])
    assert np.array_equal(np.diff([*firsts, len(drawn)]), drawn["siblings"][firsts])


def test_an_impossible_board_in_a_file_reaches_no_kernel(played, tmp_path):
    samples = played[0].copy()
    samples["board"][:, 5] = 200
    with pytest.raises(FileFormatError, match="impossible sample"):
        next(whole_turns(stored(tmp_path, samples), 30, np.random.default_rng(0)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_starting_board_is_possible(kind):
    random = Random(0)
    for board in {kind(random) for _ in range(300)}:
        assert {sum(board[:25]), sum(board[25:])} <= set(range(1, 16))
        assert not any(board[point] and board[48 - point] for point in range(24))


@pytest.mark.parametrize("kind", [containment, snake])
def test_a_blockade_mostly_holds_a_checker_of_a_crashed_side(kind):
    random = Random(0)
    phases = phases_of(kernel_rows([kind(random) for _ in range(100)]))
    assert sum("trapped" in PHASES[phase] for phase in phases) > 50


def test_a_widened_network_gives_the_same_values(played, tmp_path):
    random = np.random.default_rng(0)
    narrow = random_weights(random, 128)
    for name, weights in ("narrow", narrow), ("wide", widened(narrow, 512, random)):
        save_weights(tmp_path / name, weights)
    assert load_weights(tmp_path / "wide")["contact.first"].shape[1] == 512
    networks = [engine.load_network(tmp_path / name) for name in ("narrow", "wide")]
    for row in played[0]["board"][::40]:
        before, after = (engine.evaluate(packed(row), CUBELESS, 0, network=n) for n in networks)
        assert before == after


def test_training_resumes_and_does_not_depend_on_the_threads(tenfold, tmp_path):
    def train(name, games, threads):
        options = ["--from", "shipped", "--games", games, "--threads", threads, "--json"]
        options += ["--round-games", 8, "--match-games", 0, "--passes", 24]
        return tenfold("train", "backgammon", "--output", tmp_path / name, *options)

    assert train("one.npz", 12, 1).json["games"] == train("two.npz", 12, 2).json["games"] == 12
    one, two = (dict(np.load(tmp_path / f"{name}.training/run.npz")) for name in ("one", "two"))
    assert all(np.array_equal(one[name], two[name]) for name in one)
    assert not np.array_equal(one["weights.contact.first"], load_weights(SHIPPED)["contact.first"])
    assert "already has 12 games" in train("one.npz", 12, 1).error
    assert train("one.npz", 16, 1).json["games"] == 16
    written = load_weights(tmp_path / "one.npz")["contact.third"]
    np.testing.assert_allclose(written, one["weights.contact.third"], atol=0.005)
    assert len(list((tmp_path / "one.training").glob("games-0001-*"))) == 2


def test_passes_set_how_much_is_studied(played, tmp_path):
    files = SampleFiles(tmp_path, "backgammon", BackgammonTrainer.kinds)
    files.save(files.path(1, 0), {"samples": played[0], "drills": played[1][:9]})
    trainer = BackgammonTrainer(tmp_path / "out.npz", 20, SHIPPED, passes=2)
    fit = trainer.fit(trainer.begin(files)[0], files, Stage(1, 20), 0)
    assert 2 <= fit.studied / len(played[0]) <= 3


def test_a_network_that_loses_its_match_does_not_replace_the_best(tenfold, tmp_path):
    best = tmp_path / "best.npz"
    best.write_bytes(SHIPPED.read_bytes())
    report = tenfold("train", "backgammon", "--output", best, "--games", 2, "--json").json
    assert report["accepted"] is False
    assert best.read_bytes() == SHIPPED.read_bytes()


@pytest.mark.parametrize("label", [1e30, -1e6, np.nan])
def test_a_sample_with_an_impossible_label_is_refused(label):
    board = np.array([15, *[0] * 31] * 2, np.uint8)
    check_stored(board, np.float32([1.2, -3]))
    with pytest.raises(FileFormatError, match="impossible sample"):
        check_stored(board, np.float32([0.5, label]))


def test_a_damaged_network_is_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:5000])
    with pytest.raises(FileFormatError, match="damaged"):
        engine.load_network(tmp_path / "cut.npz")


def test_the_command_analyses_with_a_trained_network(tenfold, tmp_path):
    save_weights(tmp_path / "own.npz", random_weights(np.random.default_rng(0)))
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10"
    (tmp_path / "lines.txt").write_text(xgid)
    expected = analyze(Position.parse(xgid), depth=0, network=tmp_path / "own.npz").value
    for source in ("-p", xgid, "--json"), ("--batch", tmp_path / "lines.txt"):
        asked = ("analyze", "backgammon", "--depth", 0, *source)
        assert tenfold(*asked, "--network", tmp_path / "own.npz").json["value"] == expected
        assert tenfold(*asked).json["value"] != expected
