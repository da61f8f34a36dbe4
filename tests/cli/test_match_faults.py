"""A match outlives its engines, and its games outlive the match."""

import contextlib
import json
import signal
import socket
import subprocess
import sys
import time

import pytest

from tenfold import chess, load_games, run_match
from tenfold.backgammon.gnubg import Connection
from tenfold.toolkit.players import program
from tests.solvers.backgammon.setups import needs_gnubg
from tests.systems import KILLED, not_on_windows, python_program

# It fails in its first life only. It mates in one as White, and as Black is mated.
ENGINE = """import os, sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word == "go" and not os.path.exists(__file__ + ".failed"):
        open(__file__ + ".failed", "w").close()
        {fault}
    if answer := dict(uci="uciok", isready="readyok", go="bestmove a1a8").get(word):
        print(answer, flush=True)
"""
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fault", "limit", "cause"),
    [
        ("sys.exit()", "depth=1", "quit"),
        ("time.sleep(100)", "depth=1", "stopped answering"),
        ("time.sleep(100)", "time=0.01,timeout=2", "stopped answering"),
        ("while True: print('y')", "depth=1", "printed without end"),
        ("while True: print('info')", "depth=1", "printed without end"),
        ("while True: os.write(1, bytes(4096))", "depth=1", "printed without end"),
    ],
)
def test_a_uci_engine_that_fails_forfeits_and_starts_again(
    fault, limit, cause, tmp_path, monkeypatch
):
    monkeypatch.setattr("tenfold.chess.engine.external.PATIENCE", 2.0)
    monkeypatch.setattr(program, "_MOST_LINES", 1000)
    path = python_program(tmp_path, ENGINE.format(fault=fault))
    players = f"uci:path={path},{limit}", "engine:depth=2"
    result = run_match("chess", *players, games=4, openings=[MATE_IN_ONE], threads=1)
    assert (result.wins, result.losses, result.forfeits) == (1, 3, ({cause: 1}, {}))


WITH_OPTIONS = """import sys
for line in sys.stdin:
    if line.strip() == "uci":
        print("option name Skill Level type spin default 20 min -5 max 20")
        print("option name Ponder type check default false")
        print("option name Style type combo default Solid var Solid var Very Wild")
        print("option name Book type string default <empty>")
    if line.strip().endswith("missing.bin"):
        print("info string ERROR: no such book")
    if answer := dict(uci="uciok", isready="readyok", go="bestmove a1a8").get(line.split()[0]):
        print(answer, flush=True)
"""


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("skill level=21", "from -5 to 20"),
        ("skill level=1.5", "from -5 to 20"),
        ("ponder=yes", "true or false"),
        ("style=wild", "one of Solid, Very Wild"),
        ("book=missing.bin", "no such book"),
    ],
)
def test_a_value_that_an_engine_would_not_use_is_refused(setting, cause, tenfold, tmp_path):
    player = f"uci:path={python_program(tmp_path, WITH_OPTIONS)},{setting}"
    assert cause in tenfold("match", "chess", player, "random", "--threads", 1).error


def test_the_values_that_an_engine_offers_are_taken(tmp_path):
    settings = "skill level=-5,ponder=False,style=very wild,book=there.bin"
    player = f"uci:path={python_program(tmp_path, WITH_OPTIONS)},{settings}"
    result = run_match("chess", player, "random", games=2, openings=[MATE_IN_ONE], threads=1)
    assert result.wins >= 1


def test_a_lone_upper_bound_is_refused_with_an_example(tenfold):
    assert "0,10" in tenfold("match", "tictactoe", "random", "random", "--sprt", "10").error


def test_closing_an_engine_ends_what_its_wrapper_script_started(tmp_path):
    source = """import socket, time
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
time.sleep(100)"""
    engine = program.Program([str(python_program(tmp_path, source))], own_group=True)
    port = int(next(filter(None, engine.lines("its port", 60))))
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        engine.close()
        with contextlib.suppress(ConnectionError):
            assert link.recv(1) == b""


@needs_gnubg
@not_on_windows("such signals")
@pytest.mark.parametrize(("name", "cause"), [("SIGKILL", "quit"), ("SIGSTOP", "stopped answering")])
def test_a_gnubg_that_fails_forfeits_and_starts_again(name, cause, monkeypatch):
    ask, asked = Connection.ask, []

    def fail_once(self, position, seconds):
        if not asked:
            asked.append(position)
            self.process.send_signal(getattr(signal, name))
            seconds = 0.3
        return ask(self, position, seconds)

    monkeypatch.setattr(Connection, "ask", fail_once)
    result = run_match("backgammon", "gnubg:plies=0", "random", games=2, threads=1)
    assert (result.wins, result.forfeits) == (1, ({cause: 1}, {}))


@pytest.mark.parametrize(
    ("file", "name", "status"),
    [
        pytest.param("g.json", "terminate", 143, marks=not_on_windows("SIGTERM")),
        ("g.json", "kill", KILLED),
        ("g.pgn", "kill", KILLED),
    ],
)
def test_finished_games_outlive_the_match(file, name, status, tmp_path):
    path = tmp_path / file
    match = ["match", "chess", "level2", "random", "--games", "100000000", "--json", "--save", path]
    command = [sys.executable, "-m", "tenfold.cli", *match]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size > 3000):
            time.sleep(0.01)
        getattr(process, name)()
        printed = process.stdout.read()
    games = list(load_games(path) if file == "g.json" else chess.read_pgn(path))
    assert process.returncode == status
    assert games
    assert not any(isinstance(game, Exception) for game in games)
    if name == "terminate":
        assert 0 <= json.loads(printed)["games"] - len(games) <= 2
