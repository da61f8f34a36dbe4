"""The compact form, on a few small balances: here all but those of three pieces or fewer."""

import shutil
from contextlib import nullcontext
from random import Random

import numpy as np
import pytest

from tenfold import InputError, checkers
from tenfold._core.checkers import kernel
from tenfold._core.deadline import Cancelled, Deadline
from tenfold.checkers import Position
from tenfold.checkers.engine import building, endgames
from tenfold.checkers.engine.endgames import COMPACT, attach_full, compact_materials, shelf
from tenfold.checkers.engine.lookup import WIN, known_lines, plies_to_end
from tenfold.checkers.engine.materials import Material, materials, sources_of
from tenfold.checkers.engine.packing import packed
from tenfold.checkers.engine.players import SearchingPlayer
from tenfold.checkers.engine.search import Engine
from tenfold.checkers.game import GAME
from tenfold.checkers.training.fitting import SAMPLE
from tenfold.toolkit.players.time_manager import Budget, TimeManager
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.system.tables import stored_tables
from tests.core.checkers import reference

# First Position, which takes long and exact play.
LONG_WIN = "W:WK19,K23:B12,K28"
TWO_KINGS_EACH = Material(0, 2, 0, 2)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Return the folders of a full build and of a compact one."""
    folders = [tmp_path_factory.mktemp(name) for name in ("full", "compact")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(endgames, "FIRST_NEED_PIECES", 3)
        for folder, compact in zip(folders, (False, True), strict=True):
            patch.setenv("TENFOLD_CACHE", str(folder))
            checkers.build_tables(4, threads=1, compact=compact)
    return folders


@pytest.fixture
def use(built, tmp_path, monkeypatch):
    """Return a function that fills the test's cache with those forms."""
    monkeypatch.setattr(endgames, "FIRST_NEED_PIECES", 3)
    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path))

    def copy(*forms):
        for form in forms:
            # Both forms have the small tables, and Windows overwrites none that is mapped.
            there = shutil.ignore_patterns(*(path.name for path in stored_tables()))
            shutil.copytree(built[form == "compact"], tmp_path, ignore=there, dirs_exist_ok=True)
        shelf("standard").close()
        return shelf("standard")

    return copy


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "checkers").iterdir()}


def random_boards(count, pieces=4):
    random = Random(2)
    owns = (random.randint(1, pieces - 1) for _ in range(count))
    return [reference.random_board(random, own, pieces - own) for own in owns]


def position_of(board):
    return Position._of(tuple(board), False)


@pytest.mark.parametrize("rules", ["standard", "booklet"])
def test_the_compact_form_has_the_results_of_the_full_one(use, rules):
    use("full", "compact")
    checkers.build_tables(4, rules=rules, threads=1)
    checkers.build_tables(4, rules=rules, threads=1, compact=True)
    full, compact = shelf(rules).endgames(), shelf(rules).endgames(full=False, compact=True)
    for board in random_boards(6000):
        assert np.sign(compact.probe(board)) == np.sign(full.probe(board))


def test_converting_gives_the_same_files_and_deletes_the_full_ones_only_if_asked(
    use, built, tmp_path
):
    use("full")
    assert checkers.build_tables(4, threads=2, compact=True) == len(compact_materials(4))
    assert contents(tmp_path) == contents(built[0]) | contents(built[1])
    assert checkers.build_tables(4, compact=True, delete_full=True) == 0
    assert contents(tmp_path) == contents(built[1])
    with pytest.raises(InputError, match="only in a build of compact"):
        checkers.build_tables(4, delete_full=True)


def test_a_stopped_build_solves_nothing_twice(use, built, tmp_path, monkeypatch):
    tables, scope, solved = use(), Deadline(), []
    solve = tables.solve
    monkeypatch.setattr(tables, "solve", lambda *given: solved.append(given[0]) or solve(*given))

    def stop_halfway(_):
        if len(list(tmp_path.glob(f"checkers/*{COMPACT}.table"))) == 7:
            scope.cancel()

    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(building, "progress_bar", lambda *_: nullcontext(stop_halfway))
        scope.run(lambda: checkers.build_tables(4, threads=1, compact=True))
    assert 0 < len([path for path in stored_tables("checkers") if "scaffold" in path.name]) < 7
    solved.pop()
    assert checkers.build_tables(4, threads=1, compact=True) == len(compact_materials(4)) - 7
    assert sorted(solved) == sorted(materials(4))
    assert contents(tmp_path) == contents(built[1])


def test_six_pieces_are_built_after_their_sources():
    order = [*endgames.always_full(6), *sorted(compact_materials(6), key=building._turn)]
    assert all(set(sources_of(material)) <= set(order[:at]) for at, material in enumerate(order))


def test_a_long_win_is_won_against_the_longest_defence(use):
    full, limits = use("full", "compact").endgames(), Limits(nodes=300)
    wins = sorted(random_boards(3000), key=lambda board: full.probe(board) % WIN or WIN)
    longest = [board for board in wins if full.probe(board) > 0][:6]
    assert WIN - full.probe(longest[-1]) > 50
    for position in map(position_of, longest):
        winner, defender = position.to_move, SearchingPlayer(Engine(), limits, limits)
        attacker = SearchingPlayer(Engine(full_tables=False), limits, limits)
        while position.outcome is None:
            player = attacker if position.to_move == winner else defender
            position = position.play(player.choose(position, Random(0)))
        assert position.outcome.winners == (winner,)


@pytest.mark.parametrize("pieces", [4, 5])
def test_what_an_analysis_claims_is_true(use, pieces):
    """With five pieces the search reaches the tables, and a search with the full ones judges."""
    full, untimed = use("full", "compact").endgames(), 0
    for position in map(position_of, random_boards(120, pieces)):
        if position.outcome is not None:
            continue
        limits = Limits(depth=5, top=0)
        truth = {line.moves[0]: line for line in Engine().rank(position, limits).lines}
        for line in Engine(full_tables=False).rank(position, limits).lines:
            true = truth[line.moves[0]]
            if line.proved and true.proved:
                assert np.sign(line.score) == np.sign(true.score)
                assert abs(line.score) <= abs(true.score) or pieces == 5
                untimed += abs(line.score) < abs(true.score)
            if pieces == 4:
                assert line.proved
                after, result = position, np.sign(line.score)
                for move in line.moves:
                    after, result = after.play(move), -result
                    assert after.outcome or np.sign(full.probe(after._state)) == result
    assert untimed > 20


def test_asking_for_one_move_gives_the_longest_defence_that_the_search_sees(use):
    full, longest = use("full", "compact").endgames(), []
    engine = Engine(full_tables=False)
    for board in random_boards(1500):
        if (position := position_of(board)).outcome is None and full.probe(board) < 0:
            every, one = (engine.rank(position, Limits(depth=7, top=top)).lines for top in (0, 1))
            if all(plies_to_end(line.score) for line in every) and len(every) > 1:
                # A narrower search now and then misses a distance.
                longest.append(
                    full.probe(position.play(one[0].moves[0])._state) == 1 - full.probe(board)
                )
    assert len(longest) > 20
    assert np.mean(longest) > 0.9


def test_with_one_move_that_holds_the_player_does_not_think(use):
    full, depths = use("full", "compact").endgames(), []
    for position in map(position_of, random_boards(600)):
        known = known_lines(position, full) if position.outcome is None else []
        if len(known) > 1 and known[0].score == 0 > known[1].score:
            timer, limits = TimeManager().begin(Budget(usual=60)), Limits(depth=6, top=1)
            depths.append(Engine(full_tables=False).rank(position, limits, timer=timer).depth)
    assert max(depths) == 1


def test_solve_does_not_spend_its_time_on_a_known_draw(use, monkeypatch):
    use("compact")
    monkeypatch.setattr("tenfold.checkers.solver._SOLVED_ON_DEMAND", 3)
    solution = checkers.solve(Position.parse(LONG_WIN.replace("W:", "B:", 1)), nodes=10**7)
    assert (solution.result, solution.from_compact_tables) == ("draw", True)
    assert solution.nodes < 10**6


def test_an_unknown_distance_is_reported_as_unknown(use):
    use("compact")
    found = checkers.analyze(Position.parse(LONG_WIN), depth=4)
    assert (found.exact, found.result, found.plies_to_end) == (True, "win", None)
    assert (found.from_tables, found.from_compact_tables) == (False, True)
    assert (found.value, GAME.show_value(found.value), GAME.show_value(-500)) == (
        500,
        "win",
        "loss",
    )
    use("full")
    assert checkers.analyze(Position.parse(LONG_WIN), depth=4).plies_to_end > 20


def test_solve_says_that_compact_tables_gave_the_result(use, tenfold, monkeypatch):
    use("compact")
    monkeypatch.setattr("tenfold.checkers.solver._SOLVED_ON_DEMAND", 3)
    said = tenfold("solve", "checkers", "-p", LONG_WIN, "--depth", 4).out
    assert "White wins (from the compact endgame tables)" in said and "is unknown" in said


def test_a_damaged_file_is_left_out_with_a_warning_until_a_build_mends_it(use, caplog):
    tables, position = use("compact"), Position.parse(LONG_WIN)
    path = tables.path(Material(1, 1, 0, 2), COMPACT)
    sound = path.read_bytes()
    other = tables.path(Material(1, 1, 1, 1), COMPACT).read_bytes()
    flipped = sound[:5000] + bytes(byte ^ 1 for byte in sound[5000:])
    for damaged in (b"", sound[:-8], sound[:100] + b"x" + sound[101:], flipped, other):
        tables.close()
        path.write_bytes(damaged)
        assert checkers.analyze(position, depth=3).result is None
        assert checkers.build_tables(4, threads=1, compact=True) == 1
        assert path.read_bytes() == sound
        assert checkers.analyze(position, depth=3).result == "win"
    assert [f"{path} is damaged" in record.message for record in caplog.records] == [True]


def test_no_damage_is_misread(use):
    sources, random = kernel.Endgames(), Random(4)
    attach_full(sources, TWO_KINGS_EACH, use("full").full(TWO_KINGS_EACH))
    sound = packed(kernel.Packer(TWO_KINGS_EACH, sources, False), 1, lambda _: None)
    boards = [reference.random_board(random, 2, 2, 1.0) for _ in range(30)]
    for at in range(0, len(sound) - 8, 7):
        damaged, tables = bytearray(sound), kernel.Endgames()
        damaged[at] ^= 1 << at % 8
        tables.attach_compact(TWO_KINGS_EACH, damaged, False)
        assert not any(tables.probe(board) == 0 for board in boards)
    assert tables.attach_compact(TWO_KINGS_EACH, sound, True) == 0  # the other rules
    assert tables.attach_compact(TWO_KINGS_EACH, sound, False) == len(sound)
    assert any(tables.probe(board) == 0 for board in boards)


def test_phrases_that_end_before_their_span_are_refused_whatever_the_checksum(use):
    sources, tables = kernel.Endgames(), kernel.Endgames()
    attach_full(sources, TWO_KINGS_EACH, use("full").full(TWO_KINGS_EACH))
    packer = kernel.Packer(TWO_KINGS_EACH, sources, False)
    starts = np.arange(packer.spans + 1, dtype=np.uint32).view(np.uint8)
    short = packer.sealed(0, [(1, 0, 0)] * 256, starts, bytes(packer.spans))
    assert tables.attach_compact(TWO_KINGS_EACH, bytes(short), False)
    assert tables.probe(Position.parse("W:WK1,K2:BK30,K31")._state) is None
    assert tables.damaged_compact == [TWO_KINGS_EACH]


def test_self_play_takes_its_results_from_compact_tables(use, tenfold, tmp_path_factory):
    use("compact")
    small = ("--rounds", 1, "--positions", 2000, "--nodes", 20, "--match-games", 0, "--json")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tenfold.checkers.training.trainer.MOST_PIECES", 4)
        run = tmp_path_factory.mktemp("run")
        assert tenfold("train", "checkers", "-o", run, *small).json["window"] == 2000
    assert not any(shelf("standard").path(material).exists() for material in compact_materials(4))
    samples = np.load(next(run.glob("games-*.npz")))["samples"].reshape(-1).view(SAMPLE)
    assert np.isclose(np.abs(samples["target"]), 0.998 ** (50 / 4)).any()
