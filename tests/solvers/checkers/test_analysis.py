from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from tenfold import InputError, checkers, review_file
from tenfold._core.deadline import Cancelled, Deadline
from tenfold.checkers import Position
from tenfold.checkers.engine.endgames import shelf
from tenfold.checkers.engine.lookup import DECIDED
from tenfold.checkers.engine.players import SearchingPlayer
from tenfold.checkers.engine.search import Engine, Memory
from tenfold.checkers.game import GAME
from tenfold.toolkit.matches.match import run_match
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.player import Clock, PlayerSpec
from tests.core.checkers import reference


def random_positions(seed, count, own, other, rules="standard", kings=0.4):
    random = Random(seed)
    boards = (reference.random_board(random, own, other, kings) for _ in range(count))
    positions = (Position.parse(board.fen(), rules=rules) for board in boards)
    return [position for position in positions if position.outcome is None]


def test_a_two_for_one_shot_is_found():
    position = Position.parse("W:W19,24,27,28,30,31:B1,2,5,10,11,18")
    analysis = checkers.analyze(position, depth=8)
    assert analysis.best.line[:3] == ("19-15", "10x19", "24x15x8")
    assert analysis.value > 0.7


@pytest.mark.parametrize("rules", ["standard", "booklet"])
def test_what_a_search_proves_without_tables_the_tables_confirm(rules):
    tables, proofs = shelf(rules).endgames(), 0
    for position in random_positions(1, 150, 2, 2, rules):
        score = Engine(table_pieces=0).rank(position, Limits(nodes=8000, top=1)).lines[0].score
        if abs(score) >= DECIDED:
            proofs += 1
            assert tables.probe(position._board) / score >= 1
    assert proofs > 8


@pytest.mark.parametrize("fen", ["B:WK11,31:B1,19", "B:W25,27:B9,10", "W:W15,16:BK14,K30"])
def test_a_search_cut_short_calls_no_position_lost_for_one_losing_move(fen):
    position, engine = Position.parse(fen), Engine(handwritten=True, table_pieces=3)
    assert checkers.solve(position).result != "loss"
    for nodes in range(10, 600, 3):
        assert engine.rank(position, Limits(nodes=nodes, top=1)).lines[0].score > -DECIDED


def test_proofs_that_end_in_small_tables_agree_with_larger_ones():
    tables, proved = shelf("standard").endgames(), {"win": 0, "draw": 0}
    for position in random_positions(2, 400, 2, 2):
        truth = tables.probe(position._board)
        for seat in (0, 1):
            engine, sign = (
                Engine(table_pieces=3, draw_winner=seat),
                (-1) ** (seat != position.to_move),
            )
            score = engine.rank(position, Limits(nodes=4000, top=1)).lines[0].score
            if score * sign >= DECIDED:
                assert truth * sign >= 0
                proved["win" if truth else "draw"] += 1
    assert min(proved.values()) > 10


def test_solve_proves_wins_losses_and_draws_beyond_the_tables():
    results = set()
    for position in random_positions(3, 30, 3, 3) + random_positions(3, 10, 1, 5):
        solution = checkers.solve(position, nodes=300_000, depth=9)
        results.add(solution.result)
        assert solution.exact == (solution.result is not None)
        if solution.result in ("win", "loss") and not solution.from_tables:
            end = position
            for move in solution.best.line:
                end = end.play(move)
            assert end.outcome.winners == (position.to_move ^ (solution.result == "loss"),)
            assert len(solution.best.line) == solution.plies_to_end
    assert results == {"win", "draw", "loss", None}


def test_the_start_is_out_of_reach():
    solution = checkers.solve(Position.start(), nodes=50_000)
    assert (solution.exact, solution.result) == (False, None)


def test_a_lost_side_takes_a_threefold_repetition():
    position = Position.parse("W:WK29,K30,K31,K32,K22:BK1")
    for move in ("22-18", "1-5", "18-22", "5-1", "22-18", "1-5", "18-22"):
        position = position.play(move)
    best = checkers.analyze(position, depth=6).best
    assert (best.move, best.value, best.result) == ("5-1", 0, "draw")


def test_top_0_ranks_every_move_with_a_legal_line():
    analysis = checkers.analyze(Position.start(), depth=9, top=0)
    assert sorted(move.move for move in analysis.moves) == sorted(Position.start().legal_moves())
    for ranked in analysis.moves:
        position = Position.start()
        for move in ranked.line:
            position = position.play(move)
        assert len(ranked.line) > 4


@pytest.mark.parametrize("limit", [{"depth": 0}, {"nodes": 1}, {"time": 0.001}])
def test_the_least_limit_still_scores_every_move(limit):
    values = [move.value for move in checkers.analyze(Position.start(), top=0, **limit).moves]
    assert len(values) == 7
    assert max(map(abs, values)) < 1


def test_progress_hears_of_each_depth():
    stages = []
    checkers.analyze(Position.start(), depth=5, progress=stages.append)
    assert [stage.depth for stage in stages] == [1, 2, 3, 4, 5]


def test_searches_in_several_threads_answer_as_they_do_alone():
    positions, search = random_positions(4, 8, 7, 7), partial(checkers.analyze, nodes=30_000)
    with ThreadPoolExecutor(4) as pool:
        together = [analysis.moves for analysis in pool.map(search, positions)]
    assert together == [search(position).moves for position in positions]


def test_helper_threads_find_the_same_shot():
    position = Position.parse("W:W19,24,27,28,30,31:B1,2,5,10,11,18")
    assert checkers.analyze(position, depth=12, top=1, threads=3).value > 0.7


def test_cancelling_stops_a_search_and_its_helpers():
    scope = Deadline()
    endless = partial(checkers.analyze, depth=100, threads=2, progress=lambda _: scope.cancel())
    with pytest.raises(Cancelled):
        scope.run(endless, Position.start())


@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_level_beats_the_one_below(level):
    assert run_match(GAME, f"level{level + 1}", f"level{level}", games=12, threads=1).score > 0.7


def test_the_side_that_takes_the_last_piece_wins_a_random_game():
    games = GAME.playouts(Position.parse("W:W18:B15"), 3)
    assert (games.lengths.tolist(), games.scores.tolist()) == ([1] * 3, [[-1, 1]] * 3)


def test_an_opening_is_named_by_its_position_in_any_order_of_moves():
    position = Position.start()
    for move in ("11-15", "22-17", "8-11", "23-19"):
        position = position.play(move)
    names = {
        ranked.move: ranked.opening for ranked in checkers.analyze(position, depth=1, top=0).moves
    }
    assert (names["4-8"], names["11-16"], names["12-16"]) == ("Old Fourteenth", "Glasgow", None)
    assert checkers.analyze(position.play("4-8"), depth=1).opening == "Old Fourteenth"
    (review,) = review_file(b"1. 11-15 22-18 2. 15x22 25x18 *", kind="pdn", depth=1)
    assert review.title.endswith("Single Corner")


def test_a_search_goes_on_from_what_the_last_one_stored():
    engine, kept, fresh = Engine(handwritten=True, table_pieces=0), 0, 0
    for start in map(Position.start().play, Position.start().legal_moves()):
        memory = Memory()
        best, reply = engine.rank(start, Limits(depth=13, top=1), memory=memory).lines[0].moves[:2]
        later, limits = start.play(best).play(reply), Limits(depth=9, top=1)
        kept += engine.rank(later, limits, memory=memory).nodes
        fresh += engine.rank(later, limits).nodes
    assert kept < 0.75 * fresh


def test_the_player_searches_within_its_share_of_the_clock(monkeypatch):
    given, rank = [], Engine.rank
    monkeypatch.setattr(
        Engine, "rank", lambda *all, **named: given.append(all[2].time) or rank(*all, **named)
    )
    player = SearchingPlayer(Engine(), Limits(depth=3), Limits())
    for remaining in (0.5, 60):
        player.choose(Position.start(), Random(0), Clock((remaining, 1000), 0))
    assert 0 < given[0] < 0.25 < given[1] < 30


def test_the_tables_are_opened_before_the_clock_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path))
    monkeypatch.setattr("tenfold.checkers.engine.endgames.FIRST_NEED_PIECES", 2)
    GAME.own_player(PlayerSpec.parse("level4")).new_game()
    assert list(tmp_path.glob("checkers/standard-*"))


@pytest.mark.parametrize(("setting", "megabytes"), [("", 64), ("hash=3", 3)])
def test_a_long_clock_does_not_grow_the_table_past_the_hash(setting, megabytes):
    player = GAME.own_player(PlayerSpec.parse(f"engine:{setting}"))
    player.choose(Position.parse("W:W18,21,22,23,32:B14,15"), Random(0), Clock((600, 600), 0))
    assert memoryview(player._memory.table).nbytes == megabytes << 20
    with pytest.raises(InputError, match="hash"):
        GAME.own_player(PlayerSpec.parse("engine:hash=0"))
