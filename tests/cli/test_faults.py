"""Real commands meet a kill, a rival, a full disk and Ctrl-C, and lose nothing."""

import contextlib
import os
import subprocess
import sys
import time

import numpy as np
import pytest

from tenfold import game_names, load_games
from tenfold.chess.engine.network import load_parameters
from tests.systems import KILLED, not_on_windows

COMMAND = [sys.executable, "-m", "tenfold.cli"]
BUILD = ["tables", "build", "checkers", "--pieces", 4, "--threads", 1]
PATIENCE = 120


@contextlib.contextmanager
def running(*arguments, cache=None, **pipes):
    variables = os.environ | ({"TENFOLD_CACHE": str(cache)} if cache else {})
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | pipes
    with subprocess.Popen([*COMMAND, *map(str, arguments)], env=variables, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(*arguments, **options):
    with running(*arguments, **options) as process:
        return process.wait(PATIENCE), process.stderr.read().decode()


def kill_when(process, has_happened):
    while not has_happened() and process.poll() is None:
        time.sleep(0.001)
    process.kill()
    assert process.wait() == KILLED


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    cache = tmp_path_factory.mktemp("undisturbed")
    assert finish(*BUILD, cache=cache) == (0, "")
    return contents(cache)


def test_a_killed_table_build_goes_on_to_the_same_tables(tables, tmp_path):
    with running(*BUILD, cache=tmp_path) as process:
        kill_when(process, lambda: len(list(tmp_path.glob("*/*.table"))) > 5)
    assert finish(*BUILD, cache=tmp_path) == (0, "")
    assert tables.items() <= contents(tmp_path).items()


def test_two_builds_at_once_give_the_same_tables(tables, tmp_path):
    with running(*BUILD, cache=tmp_path) as rival:
        assert finish(*BUILD, cache=tmp_path) == (0, "")
        assert rival.wait(PATIENCE) == 0
    assert contents(tmp_path) == tables


def test_a_killed_training_run_goes_on_to_the_same_network(tmp_path):
    train = ["train", "chess", "--rounds", 3, "--games", 20, "--nodes", 50, "--folder"]
    killed, whole = tmp_path / "killed", tmp_path / "whole"
    with running(*train, killed) as process:
        kill_when(process, (killed / "games-0002-0000.npz").exists)
    assert finish(*train, killed) == finish(*train, whole) == (0, "")
    networks = [load_parameters(folder / "network-0003.npz") for folder in (killed, whole)]
    assert networks[0]
    np.testing.assert_equal(*networks)


def test_a_game_killed_in_mid_play_is_resumed(tmp_path):
    saved = tmp_path / "game.json"
    with running("play", "pachisi", "random", "random", "--save", saved) as process:
        kill_when(process, lambda: saved.exists() and len(next(iter(load_games(saved))).moves) > 9)
    (begun,) = load_games(saved)
    assert finish("play", "--resume", saved) == (0, "")
    (ended,) = load_games(saved)
    assert ended.outcome
    assert ended.moves[: len(begun.moves)] == begun.moves


@not_on_windows("device that is always full")
@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="no device that is always full")
def test_a_full_disk_is_named_in_one_line():
    drawing = finish("solve", "tictactoe", "--svg", "/dev/full")
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        printing = finish("solve", "tictactoe", stdout=full)
    for status, error in (drawing, printing):
        assert (status, error.count("\n")) == (2, 1)
        assert "No space left" in error


def test_a_cache_that_cannot_be_written_stops_only_a_build(tmp_path):
    cache = tmp_path / "a file"
    cache.touch()
    assert finish("solve", "checkers", "--position", "W:WK14,K15:BK1", cache=cache) == (0, "")
    assert finish("analyze", "backgammon", "--dice", 31, cache=cache) == (0, "")
    status, error = finish(*BUILD, cache=cache)
    assert (status, error.count("\n")) == (2, 1)


@pytest.mark.parametrize("name", game_names())
def test_ctrl_c_ends_a_match_without_a_traceback(name):
    script = """import signal, sys, threading
from tenfold import load_game; from tenfold.cli import main
load_game(sys.argv[2])
if sys.platform == "win32":
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
else:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
main.tenfold()"""
    match = ["match", name, "level5", "level5", "--games", "100000000", "--threads", "2"]
    done = subprocess.run(
        [sys.executable, "-c", script, *match], capture_output=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stderr.strip()) == (130, b"")


@not_on_windows("shell that closes a stream")
@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_a_closed_standard_stream_is_no_fault(closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "solve", "tictactoe", "--batch", "-"]
    finished = subprocess.run(command, input=b"x../.../...\n", capture_output=True)
    assert (finished.returncode, finished.stderr) == (0, b"")
