"""What holds for every command."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tenfold import __version__, game_names, load_game
from tenfold.toolkit.system.tables import save_table
from tests.systems import interruptible

COMMAND = [sys.executable, "-m", "tenfold.cli"]
ANALYSIS_FIELDS = {"game", "position", "seconds", "exact", "depth", "nodes", "legal_moves"}
ANALYSIS_FIELDS |= {"value", "result", "moves"}


def test_version(tenfold):
    assert tenfold("--version").out == f"tenfold {__version__}\n"


@pytest.mark.parametrize("spelling", ["Tic-Tac-Toe", "tic tac toe", "noughts_and_crosses"])
def test_games_have_other_spellings(tenfold, spelling):
    assert tenfold("analyse", spelling, "--json").json["game"] == "tictactoe"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "go"], "there is no game 'go'"),
        (["ponder"], "No such command"),
        (["train", "tictactoe"], "no network to train"),
        (["analyze", "mancala", "--depth", "x"], "--depth"),
        (["analyze", "mancala", "--time", "nan"], "time must be from"),
        (["analyze", "mancala", "--top", "-1"], "top must be from"),
        (["analyze", "mancala", "--rules", "mine"], "rules must be one of"),
        (["analyze", "mancala", "--threads", "0"], "--threads"),
        (["analyze", "tictactoe", "--batch", "absent"], "cannot read absent"),
        (["analyze", "tictactoe", "--svg", "absent/board.svg"], "cannot write"),
        (["perft", "tictactoe", "--depth", "1000"], "depth must be from"),
        (["tables", "delete"], "name one game"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(tenfold, arguments, cause):
    assert cause in tenfold(*arguments).error


@pytest.mark.parametrize("name", game_names())
def test_every_game_is_analysed_as_json_and_drawn(tenfold, name, tmp_path):
    game = load_game(name)
    position = game.start(game.settings())
    while not position.legal_moves():
        chances = position.chances()
        position = position.play(chances[len(chances) // 3][0])
    view, svg = position.seen_by(position.to_move), tmp_path / "board.svg"
    arguments = ("analyze", name, "--position", view, "--time", 0.05)
    answer = tenfold(*arguments, "--json", "--svg", svg).json
    assert answer.keys() >= ANALYSIS_FIELDS
    assert answer["moves"][0].keys() >= {"move", "position", "value", "result", "line"}
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    printed = tenfold(*arguments)
    assert (printed.status, printed.err) == (0, "")
    assert "\x1b" not in printed.out


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_goes_on_past_a_bad_line(tenfold, threads):
    typed = "\ufeffx../.../...\r\n\r\nxxx/xxx\r\n.../.X./...\r\n"
    run = tenfold("solve", "tictactoe", "--batch", "-", "--threads", threads, stdin=typed)
    first, bad, last = run.lines
    assert run.status == 2
    assert (first["position"], last["position"]) == ("x../.../...", ".../.x./...")
    assert (bad.keys(), bad["line"]) == ({"line", "error"}, 3)


def test_perft_divides_by_first_move(tenfold):
    answer = tenfold("perft", "tictactoe", "--depth", 3, "--json").json
    assert (answer["nodes"], answer["divide"]["b2"]) == (9 * 8 * 7, 8 * 7)


def test_tables_are_listed_and_deleted(tenfold, tmp_path, monkeypatch):

    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path))
    save_table("mancala", "one", 1, b"abc")
    save_table("checkers", "two", 1, b"abc")
    assert tenfold("tables", "delete", "kalah").status == 0
    assert tenfold("tables", "list", "--json").lines == [
        {"game": "checkers", "table": "two", "bytes": 67}
    ]


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    batch = tmp_path / "batch"
    batch.write_text(".../.../...\n" * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", "tictactoe", "--batch", batch], **pipes) as process:
        assert json.loads(process.stdout.readline())["exact"]
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("threads", ["1", "2"])
def test_ctrl_c_reaches_a_kernel_and_leaves_no_traceback(threads, tmp_path):
    batch = tmp_path / "batch"
    batch.write_text("junk\n" + "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s\n" * 40)
    endless = ["perft", "mancala", "--depth", "40", "--batch", batch, "--threads", threads]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with interruptible(*endless, **pipes) as (process, press_ctrl_c):
        assert b"error" in process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        press_ctrl_c()
        assert process.wait(30) == 130
        assert process.stderr.read().strip() == b""


def test_the_shell_completes_commands_and_games(tenfold, monkeypatch):
    monkeypatch.setenv("_TENFOLD_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "tenfold solve man")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert subprocess.run(COMMAND, capture_output=True, text=True).stdout == "plain,mancala\n"
