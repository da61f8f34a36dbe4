"""--scheduler, on a real cluster of worker processes on this machine."""

import itertools
import os
import time

import numpy as np
import pytest

from tenfold import EngineError, InputError
from tenfold.toolkit.system.workers import Workers

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as running:
        yield running


def timeless(value):
    if isinstance(value, dict):
        return {name: timeless(item) for name, item in value.items() if "seconds" not in name}
    return [timeless(item) for item in value] if isinstance(value, list) else value


@pytest.fixture
def both_ways(tenfold, cluster):
    def compare(*arguments, stdin=""):
        here = tenfold(*arguments, "--threads", 2, stdin=stdin)
        there = tenfold(*arguments, "--scheduler", cluster.scheduler_address, stdin=stdin)
        assert here.lines
        assert (there.status, timeless(there.lines)) == (here.status, timeless(here.lines))

    return compare


def test_a_batch_gives_the_same_answers(both_ways):
    both_ways("solve", "tictactoe", "--batch", "-", stdin="x../.../...\nbad\nxo./.../...\n")


def test_a_match_and_its_review_give_the_same_answers(both_ways, tmp_path):
    games = tmp_path / "games.json"
    both_ways("match", "pass-out", "level3", "random", "--games", 4, "--json", "--save", games)
    both_ways("review", games, "--json")


def test_a_rollout_gives_the_same_answer(both_ways):
    both_ways("analyze", "backgammon", "--dice", 31, "--top", 2, "--rollout", 72, "--json")


def test_a_killed_worker_loses_no_unit(cluster, tmp_path):
    killed = tmp_path / "killed"

    def square_or_die(number):
        if number == 5 and not killed.exists():
            killed.touch()
            os._exit(9)
        return number * number

    answers = Workers(scheduler=cluster.scheduler_address).map(square_or_die, range(20))
    assert list(answers) == [number * number for number in range(20)]
    assert killed.exists()


@pytest.mark.parametrize(
    "command",
    [
        ("backgammon", "--games", 48, "--output", "network.npz"),
        ("chess", "--rounds", 1, "--games", 8, "--nodes", 50, "--folder", "run"),
        ("pachisi", "--games", 128, "--output", "network.npz"),
        (
            "checkers",
            "--rounds",
            1,
            "--positions",
            2000,
            "--nodes",
            50,
            "--table-pieces",
            4,
            "--output",
            "run",
        ),
    ],
    ids=lambda command: command[0],
)
def test_self_play_learns_the_same_network(tenfold, cluster, tmp_path, monkeypatch, command):
    def learned(*workers):
        folder = tmp_path / workers[0].strip("-")
        folder.mkdir()
        monkeypatch.chdir(folder)
        assert tenfold("train", *command, "--match-games", 0, *workers).status == 0
        with np.load(max(folder.rglob("network*.npz"))) as arrays:
            return {name: array.tobytes() for name, array in arrays.items()}

    assert learned("--scheduler", cluster.scheduler_address) == learned("--threads", 2)


def test_quick_units_travel_in_groups_and_keep_their_order(cluster):
    def in_task(unit):
        if unit == 2500:
            raise InputError("bad unit")
        return unit, distributed.get_worker().get_current_task()

    answers = []
    with pytest.raises(InputError, match="bad unit"):
        answers.extend(Workers(scheduler=cluster.scheduler_address).map(in_task, range(3000)))
    assert [unit for unit, _ in answers] == list(range(2500))
    assert len({task for _, task in answers}) < 250


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        ("sys.modules['tenfold'].__version__ = '0.0.1'", "has Tenfold 0.0.1"),
        ("sys.modules['tenfold'] = None", "lacks Tenfold"),
    ],
)
def test_a_worker_without_this_tenfold_is_refused(tenfold, cluster, harm, cause):
    keep = "import sys, tenfold; sys.kept = tenfold, tenfold.__version__; "
    with distributed.Client(cluster, set_as_default=False) as client:
        client.run(lambda: exec(keep + harm))
        run = tenfold("perft", "tictactoe", "--depth", 1, "--batch", "-",
                      "--scheduler", cluster.scheduler_address, stdin=".../.../...")  # fmt: skip
        mend = "import sys; t = sys.modules['tenfold'] = sys.kept[0]; t.__version__ = sys.kept[1]"
        client.run(lambda: exec(mend))
    assert cause in run.error


@pytest.fixture
def small_cluster(monkeypatch):
    monkeypatch.setattr("tenfold.toolkit.system.cluster.PATIENCE", 2.0)
    options = {"processes": False, "protocol": "tcp://", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", **options) as running:
        yield running


def test_a_cluster_with_no_workers_is_named(small_cluster):
    with pytest.raises(EngineError, match="has no workers"):
        list(Workers(scheduler=small_cluster.scheduler_address).map(abs, [1]))


def test_a_scheduler_that_dies_is_named_after_the_answers_so_far(small_cluster):
    small_cluster.scale(1)
    small_cluster.wait_for_workers(1)
    answers = Workers(scheduler=small_cluster.scheduler_address).map(abs, itertools.count())
    assert next(answers) == 0
    small_cluster.close()
    with pytest.raises(EngineError, match=r"has gone|no workers"):
        list(answers)


def test_work_that_is_sent_once_still_reaches_every_worker(cluster):
    weights = np.zeros(500_000)

    def where(unit):
        time.sleep(0.2)
        return distributed.get_worker().address, len(weights)

    assert len(set(Workers(scheduler=cluster.scheduler_address).map(where, range(20)))) == 2
