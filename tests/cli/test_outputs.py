"""No output costs the user a file."""

import subprocess
import sys

from tenfold import load_games
from tenfold.backgammon.engine.network import SHIPPED
from tenfold.toolkit.system.atomic import atomic_writer

MATCH = ("match", "tictactoe", "random", "random", "--games", 2)


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_an_output_that_is_an_input_is_refused_under_any_name(tenfold, tmp_path):
    openings, layout = tmp_path / "openings.json", tmp_path / "layout.txt"
    openings.write_text("x../.../...\n")
    layout.write_text("squares 30\n3 12\n")
    link = tmp_path / "link.svg"
    (link.hardlink_to if sys.platform == "win32" else link.symlink_to)(layout)
    before = files(tmp_path)
    assert "--openings reads" in tenfold(*MATCH, "--openings", openings, "--save", openings).error
    run = tenfold("solve", "snakes", "--layout", layout, "--svg", tmp_path / "link.svg")
    assert "--layout reads" in run.error
    assert files(tmp_path) == before


def test_earlier_games_are_kept_under_another_name(tenfold, tmp_path):
    saved = tmp_path / "games.json"
    runs = [tenfold(*MATCH, "--save", saved, "--seed", seed) for seed in range(3)]
    assert [run.err for run in runs] == [
        "",
        f"note: the old {saved} is now games.old.json\n",
        f"note: the old {saved} is now games.old1.json\n",
    ]
    assert len({next(load_games(path)).seed for path in tmp_path.iterdir()}) == 3


def test_only_a_drawing_of_ours_is_simply_replaced(tenfold, tmp_path):
    (tmp_path / "board.svg").write_text("<svg>my own</svg>")
    assert tenfold("solve", "tictactoe", "-p", "bad", "--svg", tmp_path / "board.svg").error
    assert list(files(tmp_path)) == ["board.svg"]
    for _ in range(2):
        assert tenfold("solve", "tictactoe", "--svg", tmp_path / "board.svg").status == 0
    assert sorted(files(tmp_path)) == ["board.old.svg", "board.svg"]
    assert files(tmp_path)["board.old.svg"] == "<svg>my own</svg>"


def test_only_a_page_of_ours_is_simply_replaced(tenfold, tmp_path):
    tenfold(*MATCH, "--save", tmp_path / "games.json")
    (tmp_path / "page.html").write_text("mine")
    for _ in range(2):
        tenfold("review", tmp_path / "games.json", "--html", tmp_path / "page.html")
    assert sorted(files(tmp_path)) == ["games.json", "page.html", "page.old.html"]


def test_a_killed_commands_draft_is_cleared_and_a_live_one_is_not(tmp_path):
    with atomic_writer(tmp_path / "live") as live:
        live.write(b"written")
        live.flush()
        (tmp_path / ".dead.0123abcd.part").write_text("half")
        command = [sys.executable, "-m", "tenfold.cli", "solve", "tictactoe", "--svg", "new.svg"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert sorted(files(tmp_path)) == ["live", "new.svg"]


def test_two_files_that_a_command_makes_need_two_names(tenfold, tmp_path):
    rollout = ("analyze", "backgammon", "--dice", 31, "--rollout", 36)
    new = tmp_path / "new.json"
    assert "--rollout-file reads" in tenfold(*rollout, "--rollout-file", new, "--svg", new).error
    assert not new.exists()


def test_a_network_in_the_way_of_a_new_run_is_kept(tenfold, tmp_path):
    (mine := tmp_path / "mine.npz").write_bytes(SHIPPED.read_bytes())
    for games in (4, 8):
        tenfold("train", "backgammon", "--output", mine, "--games", games, "--match-games", 0)
    kept = {path.name: path.read_bytes() == SHIPPED.read_bytes() for path in tmp_path.glob("*.npz")}
    assert kept == {"mine.npz": False, "mine.old.npz": True}
