import pickle

import pytest

from tenfold import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, InvalidPositionError
from tenfold.checkers import Position, openings
from tenfold.checkers.game import GAME


def played(position, moves):
    for move in GAME.split_moves(moves):
        position = position.play(move)
    return position


@pytest.mark.parametrize(
    "typed",
    [
        "W:W19,27,K31:B5,6,7",
        "w:wk31,27,19:b7,6,5.",
        "W:B5-7:W19, 27, K 31",
        '[FEN "W:W19,27,K31:B5,6,7"]',
        " W : W 19 27 K31 : R 5 – 7 ",
        "W:W19,27,K31:B5,6,7:H0:F1",
    ],
)
def test_a_fen_is_read_as_people_write_it(typed):
    assert str(Position.parse(typed)) == "W:W19,27,K31:B5,6,7"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("W:W19", "not a PDN FEN"),
        ("W:W19:W5", "not a PDN FEN"),
        ("W:W33:B5", "no square 33"),
        ("W:W0:B5", "no square 0"),
        ("W:W5:B5", "square 5 is listed twice"),
        ("W:W2:B5", "write K2"),
        ("W:W20-32:B5", "White has 13 pieces"),
        ("W:W22-20:B5", "backwards"),
        ("W:WQ9:B5", "not a piece"),
        ("W:W19:B", "Black has no piece"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(fen, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Position.parse(fen)


@pytest.mark.parametrize("typed", ["15x31", "15-31", "15X24X31!", "15 × 24 × 31", "15:31"])
def test_a_capture_needs_only_its_ends_when_one_path_fits(typed):
    assert Position.parse("B:W19,27:B15").parse_move(typed) == "15x24x31"


def test_two_paths_between_the_same_squares_need_a_square_between():
    position = Position.parse("B:W6,7,14,15:B2")
    with pytest.raises(AmbiguousMoveError, match="2x9x18 or 2x11x18"):
        position.play("2x18")
    assert str(position.play("2x9x18")) == "W:W7,15:B18"


@pytest.mark.parametrize(
    ("move", "cause"),
    [("15x24", "must be completed"), ("1-5", "must capture"), ("19-16", "no piece on 19")],
)
def test_an_illegal_move_is_explained(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Position.parse("B:W19,27:B1,15").play(move)


@pytest.mark.parametrize("move", ["e2e4", "11", "11-45", "11--15"])
def test_other_notations_are_not_moves(move):
    with pytest.raises(InvalidMoveError):
        Position.start().play(move)


def test_the_booklet_lets_a_capture_be_declined_but_not_cut_short():
    position = Position.parse("B:W19,27:B15", rules="booklet")
    assert position.legal_moves() == ("15-18", "15x24x31")


def test_a_blocked_side_loses():
    outcome = Position.parse("B:W32:B28").outcome
    assert (outcome.winners, outcome.reason) == ((1,), "Black has no move")


def test_a_deadlock_is_a_draw_only_in_the_booklet():
    fen = "B:W17-28:B5-16"
    assert Position.parse(fen).outcome.winners == (1,)
    assert Position.parse(fen, rules="booklet").outcome.reason == "neither side can move"


def test_the_third_occurrence_draws_and_survives_pickling():
    position = played(Position.parse("B:WK32:BK1"), "1-5 32-28 5-1 28-32 1-5 32-28 5-1")
    assert position.outcome is None
    assert (
        pickle.loads(pickle.dumps(position)).play("28-32").outcome.reason == "threefold repetition"
    )


def test_forty_moves_each_by_kings_alone_draw():
    position = Position.parse("B:WK29,K30,K31:BK1,K2,K3", rules="booklet")
    seen = {position}
    for _ in range(80):
        steps = (position.play(move) for move in position.legal_moves() if "-" in move)
        position = next(after for after in steps if after not in seen)
        seen.add(position)
    assert position.outcome.reason.startswith("forty moves")


def test_move_numbers_are_passed_over():
    assert GAME.split_moves("1. 11-15 23-19 2.8-11, 22-17.") == ["11-15", "23-19", "8-11", "22-17"]


def test_the_editor_tolerates_a_board_that_cannot_be_played():
    empty = GAME.edit(str(Position.start()), None, "clear", {}).notation
    assert GAME.edit(empty, "2", "white man", {}).notation == "B:W2:B"


def test_the_openings_are_distinct_and_a_match_uses_each_before_any_repeats():
    deck = openings()
    assert len({played(Position.start(), " ".join(moves)) for moves in deck}) == len(deck)
    assert {GAME.opening(Position.start(), pair, 5) for pair in range(len(deck))} == set(deck)
    later = [GAME.opening(Position.start(), pair * len(deck), 5) for pair in range(1, 9)]
    assert {moves[:3] for moves in later} == {GAME.opening(Position.start(), 0, 5)}
    assert len(set(later)) > 5


def test_the_openings_are_the_federations(data):
    rows = (data / "checkers/three-move-ballots.tsv").read_text().splitlines()[1:]
    ours = {str(played(Position.start(), " ".join(moves))) for moves in openings()}
    assert ours == {row.split("\t")[3] for row in rows}
