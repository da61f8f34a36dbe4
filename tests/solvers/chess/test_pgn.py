import io

import pytest

from tenfold import FileFormatError
from tenfold.chess import read_pgn
from tenfold.chess.game import GAME
from tenfold.chess.records import pgn_tokens
from tenfold.toolkit.protocol.position import Outcome
from tenfold.toolkit.records.record import Record
from tenfold.toolkit.records.review_files import review_file

ANNOTATED = """\
[Event "A \\"friendly\\" game"]
[White "Zoë"]
[Result "1-0"]

{Before it all} 1.e4! e5 $10 (1... c5 {sharp,
and (long)} 2. Nf3 (2. c3 -- 3. d4) ) (1...e6) 2. Bc4 ; to the end } of the line
% an escaped line
2... Nc6 3. Qh5 Nf6 {natural} 4. Qxf7# 1-0
"""
GOOD = '[Event "good"]\n\n1. d4 d5 *\n\n'


def read(text, encoding="utf-8"):
    return list(read_pgn(text.encode(encoding)))


def test_the_reference_files_are_read_as_expected(data, records):
    expected = records("chess/pgn/expected.jsonl")
    for name in {game["file"] for game in expected}:
        found = [
            {
                "file": name,
                "game": number,
                "white": game.tags.get("White", "?"),
                "result": game.result,
                "plies": len(game.main_line.plies),
                "all_plies": game.main_line.count_all_plies(),
                "final_fen": str(game.main_line.end),
            }
            for number, game in enumerate(read_pgn(data / "chess/pgn" / name), 1)
        ]
        assert found == [game for game in expected if game["file"] == name]


def test_comments_glyphs_and_variations_are_kept_through_writing():
    (game,) = read(ANNOTATED)
    first, second, third, *_ = game.main_line.plies
    assert game.tags["Event"] == 'A "friendly" game'
    assert (game.main_line.comments, first.glyphs, second.glyphs) == (["Before it all"], [1], [10])
    assert second.variations[0].plies[0].comments == ["sharp,\nand (long)"]
    assert third.comments == ["to the end } of the line"]
    assert game.main_line.count_all_plies() == 13
    assert read(str(game))[0].main_line == game.main_line


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_are_read_however_they_were_saved(encoding, line_end):
    assert read(ANNOTATED.replace("\n", line_end), encoding) == read(ANNOTATED)


def test_games_need_neither_tags_nor_results():
    games = read('1. e4 e5 ½-½ 1. d4\n[White "A"]\n1. c4\n[Event "B"]\n[Event "C"]')
    assert [len(game.main_line.plies) for game in games] == [2, 1, 1, 0, 0]
    assert games[0].result == "1/2-1/2"


def plies(text):
    return [" ".join(ply.move for ply in game.main_line.plies) for game in read(text)]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5\n\n1. Nf3 Nf6", ["e4 e5", "Nf3 Nf6"]),
        ("1. e4\n1. ... e5 2. Nf3", ["e4 e5 Nf3"]),
        ('1. e4 1-0[Event "joined"] 1. d4 *', ["e4", "d4"]),
        ('[White "A"]\n\n[White "B"]\n\n1. e4 *', ["", "e4"]),
        (f"My games (2)\n*****\n{GOOD}-----\n{GOOD}Game 3: 1. c4 *\nEnd", ["d4 d5"] * 2 + ["c4"]),
        ("1.e4,Nf6, 2.e5 d5 3.exd6 ep *", ["e4 Nf6 e5 d5 exd6"]),
        ('[Fen "4k3/P7/8/8/8/8/8/4K2R w KQkq e6"] 1. O-O Ke7 2. a8N *', ["O-O Ke7 a8=N"]),
        ('[Result "0-0"]\n\n0-0', [""]),
    ],
)
def test_games_are_read_as_people_write_and_join_them(text, games):
    assert plies(text) == games


@pytest.mark.parametrize(("rights", "kept"), [("KQ", "A"), ("HBkq", "-"), ("Bb", "-"), ("Ah", "A")])
def test_chess960_drops_only_the_castling_rights_that_are_impossible(rights, kept):
    (game,) = read(
        f'[Variant "Chess960"]\n[FEN "4k3/8/8/8/8/8/4P3/R2K4 w {rights} - 0 1"]\n1. e4 *'
    )
    assert str(game.main_line.start).split()[2] == kept


@pytest.mark.parametrize(
    ("reason", "tag"),
    [("quit", "abandoned"), ("loss on time", "time forfeit"), ("Black resigns", "normal")],
)
def test_an_exported_game_says_how_it_ended(reason, tag):
    record = Record(
        game="chess",
        settings=GAME.settings(),
        start=str(GAME.start(GAME.settings())),
        players=("Ann", "Bob"),
        moves=("e4",),
        outcome=Outcome((1.0, -1.0), reason),
    )
    (game,) = read(GAME.export([record]))
    assert (game.result, game.tags["Termination"]) == ("1-0", tag)


def test_an_exported_game_has_its_date_and_its_extra_tags_in_order():
    record = Record(
        game="chess",
        settings=GAME.settings(rules="chess960"),
        start="7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
        players=("Ann", "Bob"),
        moves=("Qg7#",),
        date="2024-03-17",
    )
    (game,) = read(GAME.export([record]))
    assert list(game.tags)[7:] == ["FEN", "SetUp", "Termination", "Variant"]
    assert game.tags["Date"] == "2024.03.17"


def test_a_title_is_kept_as_a_comment():
    assert read(f"My games\n{GOOD}")[0].main_line.comments == ["My games"]


def test_an_open_comment_does_not_swallow_the_next_game():
    error, game = read('1. e4 {open\n\n[White "B"]\n1. d4 {closed} d5 *')
    assert (error.line, len(game.main_line.plies)) == (1, 2)


def test_signs_may_touch_their_moves():
    (game,) = read("1. e4± e5= 2. Nf3N Nc6(?!) 3. Bb5+\u2212 a6 →")
    assert [ply.glyphs for ply in game.main_line.plies] == [[16], [10], [146], [6], [18], [40]]


@pytest.mark.parametrize(
    ("written", "result"),
    [("1 - 0", "1-0"), ("0:1", "0-1"), ("1—0", "1-0"), ("1/2", "1/2-1/2"), ("0.5-0.5", "1/2-1/2")],
)
def test_a_result_has_many_spellings(written, result):
    games = read(f'1. e4 {written}\n[Result "{written}"]\n1. e4')
    assert [game.result for game in games] == [result, result]


def test_moves_may_be_pasted_from_a_pgn_file():
    pasted = "1 e4 $1 {best by test} 1…e5!? 2.Nf3= ½-½"
    assert GAME.split_moves(pasted) == ["e4", "e5", "Nf3"]


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        ("\n1. e4 e5\n2. Ke3 Nf6 1-0", 8, "Ke3 is not a legal move"),
        ("\n1. e4 hello *", 7, "no chess move"),
        ("\n1. e4 {open\nfor ever *", 7, "never closed"),
        ("\n1. e4 (1. d4 *", 7, "inside a variation"),
        ("\n1. e4 ) e5 *", 7, "closes no variation"),
        ("\n(1. e4) *", 7, "must follow"),
        ("\n1. e4 " + "(1. d4 " * 200, 7, "nested"),
        ('[FEN "8/8/8/8/8/8/8/8 w"]\n\n1. e4 *', 6, "no king"),
        ("\n1. e4 e5\n[1... c5] 2. Nf3 *", 8, "a tag is written"),
        ("\n1. e4 " + "$1 " * pgn_tokens.MAX_TOKENS + "\ne5 *", 7, "more than 200,000"),
        ("\n1. e4 {" + "long\n" * 200_001 + "} e5 *", 7, "over 1,000,000"),
        ('[Variant "Atomic"]\n\n1. e4 *', 6, "Atomic"),
        ('[White "cut\n[Black "B"]\n\n1. e4 *', 6, "a tag is written"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_game_is_reported_with_its_line_and_the_others_go_on(bad, line, cause):
    before, error, after = read(f'{GOOD}[Event "bad"]\n{bad}\n\n{GOOD}')
    assert isinstance(error, FileFormatError)
    assert (error.line, cause in str(error)) == (line, True)
    assert before == after == read(GOOD)[0]


def test_a_review_marks_the_move_that_allows_mate(oracle):
    (review,) = review_file(ANNOTATED.encode(), kind="pgn", depth=6)
    worst = review.errors[0]
    assert (worst.label, worst.move, worst.mark) == ("3...", "Nf6", "blunder")
    assert review.moves[-1].standing == 1
    written = oracle.pgn.read_game(io.StringIO(review.annotated))
    blunder = list(written.mainline())[5]
    assert not written.errors
    assert (blunder.nags, blunder.eval().white().mate()) == ({4}, 1)
    assert "natural" in str(blunder)
    assert blunder.parent.variations[1].san() == worst.best
    assert len(written.next().variations) == 3


def test_reviewing_twice_adds_nothing():
    (once,) = review_file(ANNOTATED.encode(), kind="pgn", depth=4)
    (twice,) = review_file(once.annotated.encode(), kind="pgn", depth=4)
    assert twice.annotated == once.annotated


def test_stalemating_a_lost_king_is_a_blunder():
    game = b'[FEN "7k/8/5K2/8/8/8/8/6Q1 w"]\n1. Qg6 1/2-1/2'
    (review,) = review_file(game, kind="pgn", depth=4)
    assert (review.moves[0].mark, review.moves[0].best) == ("blunder", "Qg7#")
