from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pytest

from tenfold import FileFormatError, InputError, run_match
from tenfold.chess import Position, analyze, solve
from tenfold.chess.engine.search import Engine, Goal
from tenfold.chess.engine.strength import STRONGEST, WEAKEST, strength_at
from tenfold.chess.game import GAME
from tenfold.toolkit.players.standard import make_player
from tenfold.toolkit.players.time_manager import TimeManager, clock_budget
from tenfold.toolkit.protocol.player import PlayerSpec
from tests.solvers.chess.games import KIWIPETE, after, random_game

# Legal's mate: 1. Bxf7+ Ke7 2. Nd5#.
LEGAL = after("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1")


def mates_within(position, moves):
    """The plain definition."""
    return moves > 0 and any(
        is_lost(position.play(move), moves - 1) for move in position.legal_moves()
    )


def is_lost(position, moves):
    if position.outcome:
        return bool(position.outcome.winners)
    return all(mates_within(position.play(move), moves) for move in position.legal_moves())


def test_a_mate_is_found_and_counted_from_both_sides():
    best = analyze(LEGAL, depth=6).best
    assert (best.line, best.uci, best.mate, best.result) == (
        ("Bxf7+", "Ke7", "Nd5#"),
        "c4f7",
        2,
        "win",
    )
    assert analyze(best.position, depth=6).mate == -1


@pytest.mark.parametrize(
    "fen",
    [
        "1R3bk1/4pp1p/3p4/p1p3B1/b1P5/3P1PN1/2q1BKPP/7R w - - 1 23",
        "2r4k/4R3/7p/p6p/2B2Rn1/3p2P1/P2P4/6K1 w - - 0 48",
    ],
)
def test_a_quiet_move_that_threatens_mate_is_not_pruned(fen):
    position = Position.parse(fen)
    assert analyze(position, nodes=30_000, top=1).mate == solve(position, mate=4).mate == 4


def test_every_move_is_ranked_with_a_legal_line():
    position = Position.parse(KIWIPETE)
    analysis = analyze(position, depth=4, top=0)
    assert sorted(ranked.move for ranked in analysis.moves) == sorted(position.legal_moves())
    for ranked in analysis.moves:
        after(" ".join(ranked.line), KIWIPETE)
    assert {ranked.move: ranked.value for ranked in analysis.moves}["Qxf6"] < analysis.value - 3


def test_progress_is_told_of_each_depth():
    depths = []
    analyze(Position.start(), depth=5, progress=lambda analysis: depths.append(analysis.depth))
    assert depths == [1, 2, 3, 4, 5]


def test_a_node_limit_is_kept():
    assert analyze(Position.start(), nodes=5000, top=1).nodes == 5000


def test_a_side_that_is_behind_repeats_the_position_of_the_game():
    fen = "1q4k1/5ppp/8/8/8/8/5PPP/6KN w - - 0 1"
    position = after("Ng3 Qb7 Nf1 Qb8 Ng3 Qb7 Nf1 Qb8", fen)
    best = analyze(position, depth=6, top=1).best
    assert (best.move, best.value) == ("Ng3", 0)
    assert analyze(Position.parse(str(position)), depth=6, top=1).value < -3


def test_the_fifty_move_rule_is_foreseen():
    assert analyze(Position.parse("8/8/8/3k4/8/8/8/KQ6 w - - 98 90"), depth=5, top=1).value == 0


@pytest.mark.parametrize("men", ["KR6", "KQ6", "KBB5", "KBN5"])
def test_a_bare_king_is_mated_within_fifty_moves(men):
    position, player = (
        Position.parse(f"8/8/8/4k3/8/8/8/{men} w"),
        PlayerSpec.parse("engine:nodes=15000"),
    )
    engine = make_player(GAME, player)
    while not (position.outcome or position.claimable_outcome):
        position = position.play(engine.choose(position, Random(0)))
    assert position.outcome.winners == (0,)


def test_searches_at_once_give_the_answers_of_searches_alone():
    def search(position):
        analysis = analyze(position, depth=7, top=2)
        return analysis.nodes, analysis.moves

    positions = list(random_game(1, 40))[::10]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, positions)) == list(map(search, positions))


def test_threads_share_one_search():
    assert analyze(LEGAL, depth=9, threads=3, top=1).mate == 2


def test_an_engine_that_forgets_searches_as_a_new_one():
    engine, goal = Engine(1), Goal(depth=7)
    first = engine.search(Position.start(), goal, TimeManager())
    assert engine.search(Position.start(), goal, TimeManager()).nodes != first.nodes
    engine.forget()
    assert engine.search(Position.start(), goal, TimeManager()) == first


def test_a_search_that_is_stopped_at_once_still_has_a_move():
    crowded = Position.parse("k7/rqqqqqqq/qq1n1b1r/8/8/QQ1N1B1R/RQQQQQQQ/K7 w")
    timer = TimeManager()
    timer.stop()
    assert Engine(1).search(crowded, Goal(), timer).lines[0].moves[0] in crowded._state.moves()


@pytest.mark.parametrize("moves_to_go", [None, 1, 2, 40])
@pytest.mark.parametrize("increment", [0, 0.05, 30])
@pytest.mark.parametrize("remaining", [0.01, 0.2, 5, 7200])
def test_a_move_never_takes_the_whole_clock(remaining, increment, moves_to_go):
    usual, most = clock_budget(remaining, increment, moves_to_go)
    assert 0 < usual <= most <= 0.8 * remaining


def test_mates_are_those_of_the_plain_definition():
    lengths = set()
    for seed in range(6):
        start = Position.parse("7k/5p2/5K2/8/1n6/8/2P5/3RR3 w")
        for position in list(random_game(seed, 9, start))[::2]:
            if not position.outcome:
                expected = next((n for n in (1, 2) if mates_within(position, n)), None)
                assert solve(position, mate=2).mate == expected, position
                lengths.add(expected)
    assert lengths == {None, 1, 2}


def test_all_the_keys_of_a_problem_are_listed():
    position = Position.parse("7k/8/5K2/8/8/8/8/R7 w")
    keys = {move for move in position.legal_moves() if is_lost(position.play(move), 1)}
    assert {key.move for key in solve(position, mate=2, top=0).moves} == keys != set()


def test_the_reference_mates_have_the_right_length(data):
    lines = (data / "chess/mates.epd").read_text().splitlines()
    for line in (line for line in lines if "dm 5" not in line):
        length = int(line.split("dm ")[1].partition(";")[0])
        solution = solve(Position.parse(line), mate=length)
        assert (solution.mate, len(solution.best.line)) == (length, 2 * length - 1), line
        assert solution.best.line[-1].endswith("#")


def test_no_mate_is_an_exact_answer():
    solution = solve(LEGAL, mate=1)
    assert (solution.exact, solution.mate, solution.result, solution.moves) == (
        True,
        None,
        None,
        (),
    )


def test_a_mate_that_the_fifty_move_rule_forestalls_is_none():
    fen = "7k/8/5K2/8/8/8/8/R7 w - - {} 90"
    assert solve(Position.parse(fen.format(97)), mate=2).mate == 2
    assert solve(Position.parse(fen.format(98)), mate=2).mate is None


def test_solve_sees_the_opponents_mate_and_refuses_what_it_cannot_settle():
    assert solve(LEGAL.play("Bxf7+")).mate == -1
    with pytest.raises(InputError, match="out of reach"):
        solve(Position.start(), time=0.01)


def test_endgame_tables_agree_with_python_chess(oracle, syzygy):
    results = {2: "win", 0: "draw", -2: "loss"}
    with oracle.syzygy.open_tablebase(syzygy) as tables:
        for fen in ("8/8/3k4/4p3/8/2K5/1P6/8 w", "8/4r3/3k4/8/8/2K5/8/Q7 w"):
            for position in random_game(0, 16, Position.parse(fen)):
                for ranked in solve(position, syzygy=syzygy, top=0).moves:
                    board = oracle.Board(str(ranked.position))
                    assert ranked.result == results[-tables.probe_wdl(board)]


def test_a_search_reaches_into_the_endgame_tables(syzygy):
    position = Position.parse("8/8/8/3k4/8/8/1n6/KBN5 w")
    analysis = analyze(position, depth=4, syzygy=syzygy)
    assert (analysis.best.move, analysis.result, analysis.exact) == ("Kxb2", "win", False)


def test_a_folder_without_sound_tables_is_refused(tmp_path):
    with pytest.raises(InputError, match="no Syzygy table"):
        analyze(Position.start(), syzygy=tmp_path)
    (tmp_path / "KQvK.rtbw").write_bytes(b"x" * 80)
    with pytest.raises(FileFormatError, match="damaged"):
        analyze(Position.start(), syzygy=tmp_path)


def test_moves_that_no_time_was_left_for_still_have_their_own_values():
    crowded = Position.parse("1QQqQqq1/q6Q/Q6q/q6Q/Q6q/q6Q/nn4NN/k1bqQB1K w")
    values = [ranked.value for ranked in analyze(crowded, nodes=1, top=0).moves]
    assert values == sorted(values, reverse=True)
    assert values.count(0) < len(values) / 4


def test_a_weak_player_errs_by_judgement_and_so_never_misses_a_mate_in_one():
    player = make_player(GAME, PlayerSpec("level1"))
    mate = Position.parse("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    assert {player.choose(mate, Random(seed)) for seed in range(40)} == {"Ra8#"}
    assert len({player.choose(Position.start(), Random(seed)) for seed in range(40)}) > 8


@pytest.mark.parametrize("level", ["level1", "level3", "level4"])
def test_a_weak_player_takes_the_quickest_mate_and_wins_with_a_queen(level):
    player = make_player(GAME, PlayerSpec(level))
    many = Position.parse("7k/p7/5K2/8/8/8/8/6Q1 w - - 0 1")
    assert {player.choose(many, Random(seed)) for seed in range(10)} == {"Qg7#"}
    ending = ["8/8/8/4k3/8/8/8/3QK3 w - - 0 1"]
    assert run_match(GAME, level, "engine:nodes=500", games=2, openings=ending).wins == 1


def test_a_higher_rating_wins():
    assert run_match(GAME, "engine:elo=1400", "engine:elo=600", games=8, threads=1).score > 0.8


def test_the_settings_rise_steadily_with_the_rating():
    ladder = [strength_at(elo) for elo in range(WEAKEST, STRONGEST + 1, 50)]
    assert all(a.nodes <= b.nodes and a.error > b.error for a, b in pairwise(ladder))
    with pytest.raises(InputError, match="600"):
        make_player(GAME, PlayerSpec.parse("engine:elo=100"))
