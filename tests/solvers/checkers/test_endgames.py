import csv
from contextlib import nullcontext
from random import Random

import numpy as np
import pytest

from tenfold import InputError, StorageError, checkers
from tenfold._core.checkers import kernel
from tenfold._core.deadline import Cancelled, Deadline
from tenfold.checkers import Position
from tenfold.checkers.engine import endgames
from tenfold.checkers.engine.endgames import VERSION, shelf
from tenfold.checkers.engine.lookup import WIN
from tenfold.checkers.engine.materials import Material, materials
from tenfold.toolkit.system.tables import open_table, stored_tables, table_path
from tests.core.checkers import reference


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path))


@pytest.fixture(scope="module")
def five_pieces(data, tmp_path_factory):
    """A cache of their own, so that no other test depends on whether these were built."""
    folder = str(tmp_path_factory.mktemp("five"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENFOLD_CACHE", folder)
        checkers.build_tables(5, threads=2)
    return folder


def census(material):
    first = material.halves[0]
    content = open_table("checkers", shelf("standard").name(first), VERSION, verify=False)
    start = 0 if material == first else kernel.table_bytes(first)
    entries = np.frombuffer(content, np.uint8)[start:][
        : kernel.table_bytes(material) // 4104 * 4096
    ]
    counts = np.bincount(entries, minlength=256)
    wins, losses = counts[1:128], counts[:128:-1]
    return {
        "positions": counts[1:].sum(),
        "wins": wins.sum(),
        "losses": losses.sum(),
        "draws": counts[128],
        "longest_win_plies": 2 * np.flatnonzero(wins).max() + 1,
        "longest_loss_plies": 2 * np.flatnonzero(losses).max(initial=0),
    }


def test_counts_and_longest_endings_match_the_reference(data, five_pieces, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", five_pieces)
    lines = (data / "checkers/endgame-counts.tsv").read_text().splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    assert len(rows) == sum(len(material.halves) for material in materials(5))
    for row in rows:
        counted = census(Material(*map(int, list(row.values())[:4])))
        assert counted == {name: int(row[name]) for name in counted}


def test_every_exact_problem_comes_out_right(records, five_pieces, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", five_pieces)
    problems = [row for row in records("checkers/problems.jsonl") if "exact_result" in row]
    assert len(problems) == 183
    for problem in problems:
        position = Position.parse(problem["fen"])
        solution = checkers.solve(position, top=0)
        winner = position.seats[position.to_move ^ (solution.result == "loss")].lower()
        assert problem["exact_result"] == (
            "draw" if solution.result == "draw" else f"{winner} wins"
        )
        assert solution.plies_to_end == problem["plies_to_end"]
        keeping = {move.move for move in solution.moves if move.result == solution.result}
        assert keeping == set(map(position.parse_move, problem["moves_keeping_result"]))


@pytest.mark.parametrize("rules", ["standard", "booklet"])
def test_each_entry_follows_from_its_successors_by_the_plain_rules(rules):
    tables, random = shelf(rules).endgames(), Random(1)
    for _ in range(1500):
        own = random.randint(1, 3)
        board = reference.random_board(random, own, random.randint(1, 4 - own))
        replies = map(tables.probe, reference.successors(board, rules == "booklet").values())
        values = [-reply + (reply > 0) - (reply < 0) for reply in replies]
        assert tables.probe(board) == max(values, default=-WIN)


def test_the_best_line_of_a_won_ending_wins_in_the_stated_plies():
    position = Position.parse("W:WK14,K15:BK1")
    solution = checkers.solve(position)
    for move in solution.best.line:
        position = position.play(move)
    assert position.outcome.winners == (1,)
    assert len(solution.best.line) == solution.plies_to_end


@pytest.mark.usefixtures("empty_cache")
def test_a_build_does_only_what_is_missing_and_threads_change_nothing(monkeypatch):
    assert checkers.build_tables(4, threads=1) == len(materials(4))
    lost = {path: path.read_bytes() for path in stored_tables("checkers")[::2]}
    for path in lost:
        path.unlink()
    monkeypatch.setattr(endgames, "_SHARED_BYTES", 0)
    assert checkers.build_tables(4, threads=3) == len(lost)
    assert all(path.read_bytes() == content for path, content in lost.items())


@pytest.mark.usefixtures("empty_cache")
def test_a_damaged_page_is_noticed_when_read_and_its_table_is_rebuilt():
    position = Position.parse("W:WK14,K15:BK1")
    checkers.build_tables(4)
    path = table_path("checkers", shelf("standard").name(Material(0, 2, 0, 1)))
    sound = path.read_bytes()
    path.write_bytes(sound[:64] + bytes([128]) * (len(sound) - 64))
    assert checkers.analyze(position, depth=2).result == "win"
    assert path.read_bytes() == sound


def test_a_cache_that_cannot_be_written_stops_a_build_but_no_analysis(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path / "file"))
    assert checkers.analyze(Position.parse("W:WK14,K15:BK1")).from_tables
    with pytest.raises(StorageError):
        checkers.build_tables(4)


@pytest.mark.usefixtures("empty_cache")
def test_a_cancelled_build_saves_no_unfinished_table(monkeypatch):
    scope = Deadline()
    monkeypatch.setattr(endgames, "progress_bar", lambda *_: nullcontext(lambda _: scope.cancel()))
    with pytest.raises(Cancelled):
        scope.run(checkers.build_tables, 3)
    assert [path.stem for path in stored_tables("checkers")] == ["standard-0m1k-0m1k"]


def test_seven_pieces_are_refused():
    with pytest.raises(InputError, match="from 2 to 6"):
        checkers.build_tables(7)
