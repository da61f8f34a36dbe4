"""Real commands on real pipes, where systems differ most."""

import os
import subprocess
import sys

import pytest

from tests.systems import WINDOWS

COMMAND = [sys.executable, "-m", "tenfold.cli"]


def test_the_timer_breaks_off_a_wait_for_a_move(tmp_path):
    play = ["play", "rummikub", "human", "random", "--rules", "sackson", "--timer", "0.5"]
    command = [*COMMAND, *play, "--save", tmp_path / "game.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"draw\n")
        process.stdin.flush()
        assert any(line.startswith(b"Time is up") for line in process.stdout)
        process.communicate(b"quit\n", timeout=60)
    assert process.returncode == 0


def test_a_name_reaches_a_pipe_as_utf_8(tmp_path):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    command = [*COMMAND, "review", tmp_path / "Łódź ♞.pgn"]
    done = subprocess.run(command, capture_output=True, env=variables)
    assert "Łódź ♞.pgn" in (done.stdout + done.stderr).decode()


def test_a_star_in_an_argument_is_no_pattern_of_file_names(tmp_path):
    (tmp_path / "a file").touch()
    done = subprocess.run([*COMMAND, "solve", "*"], capture_output=True, cwd=tmp_path)
    assert b"'*'" in done.stderr


@pytest.mark.skipif(not WINDOWS, reason="elsewhere the shell does it")
def test_review_expands_a_pattern_of_file_names(tenfold, tmp_path):
    for name in ("a.pgn", "b.pgn"):
        (tmp_path / name).write_text("1. e4 *\n")
    assert len(tenfold("review", tmp_path / "*.pgn", "--depth", 1, "--json").lines) == 2
