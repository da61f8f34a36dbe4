"""Networks, checkpoints and sample folders of version 1 still open.

The networks are the released files themselves, from the history. The rest is written here as that
release wrote it, with numpy alone: never change these writers, but add others for a new version.
"""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from tenfold import backgammon, checkers, chess, pachisi

RELEASE = "cad859e"
CHESS_SAMPLE = "000010002090a0011a0b1106000000000000000000000000f010710900000100"
NETWORKS = {
    "backgammon": "solvers/backgammon/engine/network.npz",
    "chess": "solvers/chess/network.npz",
    "checkers": "solvers/checkers/network.npz",
    "pachisi": "solvers/pachisi/networks/2-players-2-dice.npz",
}


@pytest.fixture
def released(tmp_path):
    def network(game):
        command = ["git", "-C", Path(__file__).parent, "show", f"{RELEASE}:{NETWORKS[game]}"]
        try:
            content = subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("the released networks are in the git history")
        path = tmp_path / f"released-{game}.npz"
        path.write_bytes(content)
        return path

    return network


def weights_in(path):
    with np.load(path) as archive:
        return {name: archive[name] for name in archive if not name.startswith("_")}


def write_version_1(path, kind, **arrays):
    np.savez(path, **arrays, _kind=np.array(kind), _version=np.array(1))


def test_the_released_networks_give_the_released_values(released):
    after = backgammon.Position.start().play("31").play("8/5 6/5")
    chances = backgammon.evaluate([after], network=released("backgammon"))
    # The release rounded its weights more coarsely.
    assert chances[0].tolist() == pytest.approx(
        [0.44546, 0.11287, 0.00512, 0.16643, 0.00749], abs=3e-4
    )
    opened = chess.Position.start().play("e4")
    assert chess.evaluate([opened], network=released("chess"))[0] == pytest.approx(-0.08, abs=1e-4)
    opened = checkers.Position.start().play("11-15")
    lead = checkers.evaluate([opened], network=released("checkers"))[0]
    assert lead == pytest.approx(-0.01, abs=1e-4)
    rolled = pachisi.Position.parse("0,0,12,84/0,5,5,30 s 63")
    analysis = pachisi.analyze(rolled, depth=0, network=pachisi.Network.load(released("pachisi")))
    assert analysis.value == pytest.approx(0.66895, abs=1e-4)


def test_backgammon_goes_on_from_a_released_checkpoint(tenfold, released, tmp_path):
    weights = {name: m.astype(np.float32) for name, m in weights_in(released("backgammon")).items()}
    games = np.array([200_000, 0], np.uint32)
    write_version_1(
        tmp_path / "own.checkpoint.npz", "backgammon checkpoint", **weights, games=games
    )
    output = tmp_path / "own.npz"
    report = tenfold("train", "backgammon", "--games", 200_016, "--output", output, "--json").json
    assert report["games"] == 200_016
    rolled = backgammon.Position.start().play("31")
    assert backgammon.analyze(rolled, depth=0, network=output).best.move == "8/5 6/5"


def test_chess_learns_from_the_games_of_a_released_folder(tenfold, released, tmp_path):
    folder = tmp_path / "run"
    folder.mkdir()
    for number in (0, 1):
        (folder / f"network-{number:04}.npz").write_bytes(released("chess").read_bytes())
    samples = np.frombuffer(bytes.fromhex(CHESS_SAMPLE) * 5000, np.uint8).reshape(-1, 32)
    write_version_1(folder / "games-0001-0000.npz", "chess self-play", samples=samples)
    for own in ("train.log", "candidate.npz"):
        (folder / own).write_text("mine")
    small = ("--rounds", 2, "--games", 2, "--nodes", 30, "--epochs", 1)
    (report,) = tenfold("train", "chess", "--folder", folder, *small, "--json").lines
    assert report["round"] == 2
    assert 5000 < report["positions"] < 6000
    assert (folder / "candidate.npz").read_text() == "mine"


def test_checkers_goes_on_from_a_released_checkpoint_and_its_window(tenfold, tmp_path):
    write_version_1(
        tmp_path / "checkpoint.npz",
        "checkers training",
        weights=np.random.default_rng(0).normal(0, 0.05, 20_800).astype(np.float32),
        own=np.full(700, 0x200000010810, np.uint64),
        other=np.full(700, 0x4C000, np.uint64),
        targets=np.full(700, 0.98, np.float32),
        rounds=np.array(3, np.int64),
    )
    small = ("--rounds", 4, "--positions", 200, "--nodes", 20, "--table-pieces", 4)
    (report,) = tenfold("train", "checkers", "--output", tmp_path, *small, "--json").lines
    assert (report["round"], report["window"]) == (4, 900)


def test_pachisi_goes_on_from_a_released_network(tenfold, released):
    path = released("pachisi")
    games = int(weights_in(path)["facts"][2])
    report = tenfold("train", "pachisi", "--output", path, "--games", games + 1, "--json").json
    assert games < report["games"] < games + 10_000
    assert report["score"] > 0.5
