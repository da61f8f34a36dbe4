from itertools import product

import pytest
from pytest import approx

from tenfold import InputError
from tenfold.backgammon import engine
from tenfold.backgammon.engine import Stakes
from tenfold.backgammon.engine.match_equity import chance_after
from tests.core.backgammon.reference import START, board_of

CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


def race(lead):
    """The opponent has 107 pips, and the mover `lead` fewer."""
    behind = {12: 2, 10: 2, 8: 2, 6: 4, 5: 3, 4: 2}
    ahead = dict(behind)
    for _ in range(lead):
        point = max(point for point, count in ahead.items() if count and point > 6)
        ahead[point] -= 1
        ahead[point - 1] = ahead.get(point - 1, 0) + 1
    return board_of(ahead, behind)


@pytest.mark.parametrize(
    ("lead", "action"), [(3, "no_double"), (10, "double_take"), (17, "double_pass")]
)
def test_a_long_race_is_doubled_at_8_percent_and_passed_beyond_12(lead, action):
    assert engine.cube_decision(race(lead), Stakes(), 2).action == action


def test_three_checkers_closed_out_are_too_good_unless_jacoby_holds():
    board = board_of(CLOSED_BOARD | {8: 3}, {25: 3, 6: 4, 5: 4, 4: 4})
    assert engine.cube_decision(board, Stakes(), 1).action == "too_good"
    assert engine.cube_decision(board, Stakes(jacoby=True), 1).action == "double_pass"


def test_owning_the_cube_is_worth_something():
    owned, centred, theirs = (
        engine.evaluate(START, Stakes(owner=owner), 1).value
        for owner in ("mover", "centre", "opponent")
    )
    assert owned > centred + 0.1 > theirs + 0.2


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    assert engine.cube_decision(START, Stakes(away=(3, 1)), 1).action == "double_take"


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_a_small_edge_after_the_crawford_game_is_a_free_drop_and_not_too_good(depth):
    assert engine.cube_decision(START, Stakes(away=(2, 1)), depth).action == "double_pass"


def test_a_likely_gammon_after_the_crawford_game_is_too_good():
    board = board_of(CLOSED_BOARD | {8: 3}, {25: 3, 6: 4, 5: 4, 4: 4})
    assert engine.cube_decision(board, Stakes(away=(2, 1)), 1).action == "too_good"


def test_at_double_match_point_only_winning_counts():
    value, probs, _ = engine.evaluate(START, Stakes(away=(1, 1)), 1)
    assert value == approx(2 * probs[0] - 1, abs=1e-6)


def test_in_the_crawford_game_only_the_trailers_gammons_count():
    value, probs, _ = engine.evaluate(START, Stakes(away=(2, 1), crawford=True), 0)
    assert engine.match_chance(value, Stakes(away=(2, 1))) == approx((probs[0] + probs[1]) / 2)


def test_a_recube_that_risks_the_match_is_not_taken_for_a_perfect_one():
    stakes = Stakes(away=(3, 3))
    cube = engine.cube_decision(race(9), stakes, 0)
    # The taker ends at 25% or 75% in the match; a perfect recube cashes at 75% in the game.
    ahead, chance = 0.75076, 1 - cube.probs[0]
    dead, live = (ahead - (2 * ahead - 1) * chance / top for top in (1, ahead))
    assert 0.6 <= (engine.match_chance(cube.double_take, stakes) - dead) / (live - dead) <= 0.7


def test_a_last_roll_in_a_match_is_valued_by_the_table():
    stakes = Stakes(away=(3, 4))
    cube = engine.cube_decision(board_of({5: 1, 2: 1}, {1: 1}), stakes, 2)
    # Afterwards: 2-away 4-away or level; with the cube, 1-away 4-away or 3-away 2-away.
    assert engine.match_chance(cube.no_double, stakes) == approx((19 * 0.6687 + 17 * 0.5) / 36)
    # The taker cannot use the cube once he is sure to win.
    doubled = (19 * 0.81436 + 17 * 0.40053) / 36
    assert engine.match_chance(cube.double_take, stakes) == approx(doubled)


@pytest.mark.parametrize(
    "stakes",
    [
        Stakes(2, "opponent"),
        Stakes(away=(3, 1), crawford=True),
        Stakes(2, "mover", (2, 5)),
        Stakes(cubeful=False),
        Stakes(gammons=False),
    ],
)
def test_a_cube_that_is_dead_or_absent_has_no_decision(stakes):
    assert not stakes.may_double
    with pytest.raises(InputError, match="cannot double"):
        engine.cube_decision(START, stakes, 0)


def test_match_equities_rise_with_every_point_and_add_up():
    for away in product(range(1, 65), repeat=2):
        chances = [chance_after(away, points) for points in (-8, -4, -3, -2, -1, 1, 2, 3, 4, 8)]
        assert chances == sorted(chances)
        assert chance_after(away, 2) + chance_after(away[::-1], -2) == approx(1)


def test_the_model_for_long_matches_meets_the_published_table():
    for leader in range(2, 26):
        assert chance_after((26, leader), 2) == approx(chance_after((25, leader), 1), abs=0.015)


def test_values_stay_sane_at_every_kind_of_score():
    for own, other, cube in product((1, 2, 7, 25, 26, 64), (1, 2, 7, 25, 64), (1, 4, 64)):
        stakes = Stakes(cube, "centre" if cube == 1 else "mover", (own, other))
        value = engine.evaluate(START, stakes, 0).value
        assert -4 < value < 4
        assert 0 <= engine.match_chance(value, stakes) <= 1
