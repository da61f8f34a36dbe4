import sys

import pytest

from tenfold.chess import read_pgn
from tests.systems import python_program

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6"
FAKE_ENGINE = """import sys
for line in sys.stdin:
    word = line.split()[0]
    if word == "go":
        {on_go}
    print({{"uci": "uciok", "isready": "readyok"}}.get(word, "info"), flush=True)
"""


@pytest.fixture
def fake_engine(tmp_path):
    def make(on_go):
        return f"uci:path={python_program(tmp_path, FAKE_ENGINE.format(on_go=on_go))}"

    return make


def test_analyze_gives_each_move_its_uci_and_mate(tenfold):
    answer = tenfold("analyze", "chess", "--moves", SCHOLAR, "--depth", 3, "--json").json
    first, second, *_ = answer["moves"]
    assert (first["move"], first["uci"], first["mate"]) == ("Qxf7#", "h5f7", 1)
    assert (second["mate"], answer["result"]) == (None, "win")


def test_analyze_shows_lines_as_they_deepen_on_a_terminal(tenfold, monkeypatch):
    monkeypatch.setattr("tenfold.cli.games.chess._SECONDS_BEFORE_SHOWING", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = tenfold("analyze", "chess", "--depth", 3)
    assert "depth 2," in run.err
    assert "depth 2," not in run.out
    assert "depth 3," in run.out


def test_solve_says_whether_there_is_a_mate(tenfold):
    assert "White mates in 1" in tenfold("solve", "chess", "--moves", SCHOLAR, "--mate", 3).out
    assert "White has no mate in 2" in tenfold("solve", "chess", "--mate", 2).out
    assert "from 1 to 60" in tenfold("solve", "chess", "--mate", 0).error


def test_perft_divides_a_chess960_start(tenfold):
    answer = tenfold("perft", "chess", "--start", 0, "--depth", 2, "--json").json
    assert answer["position"].startswith("bbqnnrkr/")
    assert answer["nodes"] == sum(answer["divide"].values()) == 400


def test_training_goes_on_where_it_stopped(tenfold, tmp_path):
    train = ("train", "chess", "--folder", tmp_path, "--games", 2, "--nodes", 20, "--json")
    assert [line["round"] for line in tenfold(*train, "--rounds", 1, "--fresh").lines] == [1]
    assert [line["round"] for line in tenfold(*train, "--rounds", 2).lines] == [2]


def test_a_match_is_saved_as_pgn_that_reads_back(tenfold, tmp_path):
    players, saved = ("engine:depth=3", "random"), tmp_path / "games.pgn"
    run = tenfold("match", "chess", *players, "--games", 2, "--start", 7, "--save", saved, "--json")
    assert run.json["wins"] == 2
    games = list(read_pgn(saved))
    assert [game.result for game in games] == ["1-0", "0-1"]
    assert [game.main_line.end.outcome.reason for game in games] == ["checkmate"] * 2
    assert games[0].tags["Variant"] == "Chess960"


def test_a_match_plays_a_uci_engine(tenfold, tmp_path):
    path = python_program(tmp_path, "from tenfold.cli.main import uci; uci()")
    player = f"uci:path={path},depth=3,hash=1"
    answer = tenfold("match", "chess", player, "random", "--games", 2, "--start", 7, "--json").json
    assert (answer["wins"], answer["forfeits"]) == (2, [{}, {}])


def test_an_engine_that_plays_an_illegal_move_forfeits(tenfold, fake_engine):
    cheat = fake_engine("print('bestmove a1a1')")
    answer = tenfold("match", "chess", "random", cheat, "--games", 2, "--json").json
    assert answer["forfeits"] == [{}, {"illegal move": 2}]


def test_an_engine_that_is_missing_quits_or_lacks_an_option_is_reported(
    tenfold, fake_engine, tmp_path
):
    def error(player):
        return tenfold("match", "chess", "random", player, "--games", 2).error

    assert "no program" in error("uci:path=/nowhere/engine")
    assert "uci:path=" in error("uci")
    assert "quit" in error(f"uci:path={python_program(tmp_path, '')}")
    assert "no option 'skill'" in error(fake_engine("pass") + ",skill=3")


def test_review_goes_on_after_a_bad_game(tenfold, tmp_path):
    (tmp_path / "games.pgn").write_text(f"1. e5 *\n\n{SCHOLAR} 4. Qxf7# 1-0\n")
    run = tenfold("review", tmp_path / "games.pgn", "--depth", 3, "--json")
    bad, good = run.lines
    assert (run.status, bad["line"], good["plies"], good["result"]) == (2, 1, 7, "1-0")
