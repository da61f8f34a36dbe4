"""`analyze backgammon` and `review`, as typed."""

import pytest

from tenfold.backgammon import engine
from tests.solvers.backgammon.setups import START, random_game, xgid
from tests.solvers.backgammon.test_records import MAT

ANALYZE = ("analyze", "backgammon", "--depth", "0")
LAST_ROLL = xgid({2: 2}, {1: 1})


def test_plays_come_with_their_ids_and_chances(tenfold):
    answer = tenfold(*ANALYZE, "-p", "4HPwATDgc/ABMA", "--dice", "1-3", "--cubeless", "--json").json
    best = answer["moves"][0]
    assert answer["position"] == f"{START}:0:0:1:31:0:0:0:0:10"
    assert (answer["legal_moves"], len(answer["moves"]), answer["cubeless"]) == (16, 5, True)
    assert (best["move"], best["position_id"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    win, gammon, backgammon, lose_gammon, lose_backgammon = best["probs"]
    equity = 2 * win - 1 + gammon + backgammon - lose_gammon - lose_backgammon
    assert best["value"] == answer["value"] == pytest.approx(equity, abs=1e-4)


def test_without_dice_the_cube_is_judged(tenfold):
    cube = tenfold(*ANALYZE, "-p", LAST_ROLL, "--json").json["cube"]
    assert (cube["action"], cube["double_pass"]) == ("double_take", 1)
    assert "\nDouble, take\n" in tenfold(*ANALYZE, "-p", LAST_ROLL).out


def test_people_get_a_board_and_a_table(tenfold):
    shown = tenfold(*ANALYZE, "--moves", "31: 8/5, 6/5", "--dice", "42", "--cubeless").out
    assert "Black to play 42" in shown
    assert "cubeless equity" in shown
    assert "1  8/4 6/4" in shown


def test_a_bad_line_does_not_stop_a_batch(tenfold):
    run = tenfold(*ANALYZE, "--batch", "-", stdin=f"{xgid({6: 16}, {6: 1})}\n{LAST_ROLL}\n")
    bad, good = run.lines
    assert (run.status, bad["line"], good["position"]) == (2, 1, LAST_ROLL)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--dice", "71"), "two numbers from 1 to 6"),
        (("--dice", "31", "--depth", "5"), "depth must be from 0 to 4"),
        (("--moves", "31 8/5 6/5 double", "--dice", "31"), "a double awaits its answer"),
        (("--moves", "31 13/12 13/10"), "the 12 point is blocked"),
    ],
)
def test_bad_input_gets_one_line(tenfold, arguments, reason):
    assert reason in tenfold(*ANALYZE, *arguments).error


def test_ctrl_c_prints_the_games_of_a_rollout_so_far(tenfold, monkeypatch):
    extend = engine.Rollout.extend

    def interrupted(*arguments, **options):
        yield next(extend(*arguments, **options))
        raise KeyboardInterrupt

    monkeypatch.setattr(engine.Rollout, "extend", interrupted)
    run = tenfold(*ANALYZE, "--dice", "31", "--top", "1", "--rollout", "100000", "--json")
    (answer,) = run.lines
    assert (run.status, answer["interrupted"]) == (130, True)
    assert 0 < answer["rollout"] < 100000


@pytest.mark.parametrize(
    "flags", [(), ("--top", 1), ("--top", 0, "--cubeless"), ("--dice", "66", "--away", "2,4")]
)
@pytest.mark.parametrize("depth", [0, 1])
def test_the_kernel_writes_a_batch_just_as_the_library_would(tenfold, monkeypatch, flags, depth):
    positions = [
        each for seed in (1, 2) for each, _ in random_game(seed, match_length=2 * seed - 2)
    ]
    lines = [*map(str, positions[:250]), *(each.gnubg_id for each in positions[:9]), "", START]
    rolled = xgid({2: 2}, {1: 1}, "66")
    closed = {25: 1, **dict.fromkeys(range(1, 7), 2)}
    lines += [rolled, rolled.replace("B", "P"), rolled.replace("a", "-"), rolled.replace("B", "é")]
    lines += [xgid(closed, closed, "66"), xgid({25: 1}, {1: 1}, "66").replace("A", "a")]

    def answers():
        run = tenfold(*ANALYZE, *flags, "--depth", depth, "--batch", "-", stdin="\n".join(lines))
        return [answer | {"seconds": 0} for answer in run.lines]

    quick = answers()
    monkeypatch.setattr("tenfold.cli.games.backgammon._shortcut", lambda *_: None)
    assert quick == answers()
    assert len(quick) == len(lines) - 1


def test_a_study_is_shown_with_its_figures_and_drawn(tenfold, tmp_path):
    asked = ("--away", "3,5", "--scores", "--rolls", "--play", "nd", "--svg", tmp_path / "map.svg")
    shown = tenfold(*ANALYZE, "-p", LAST_ROLL, *asked).out
    for part in ("wins match", "take point", "Gammon values", "Market losers: 936 of", "7-away"):
        assert part in shown
    assert "White 10.4 (6.4 wasted)" in shown
    assert "* Your move, no double, ranks 2" in shown
    assert "rolls: " in (tmp_path / "map.svg").read_text()


def test_review_lists_errors_with_their_xgids(tenfold, tmp_path):
    (tmp_path / "match.txt").write_text(MAT.replace("8/7(2) 6/5(2)", "4/2(2)"), "utf-8")
    review = tenfold("review", tmp_path / "match.txt", "--depth", "0", "--json").json
    assert (review["players"], review["score"]) == (["Zoë", "Al Bo"], [2, 1])
    worst = max(review["moves"], key=lambda move: move["loss"])
    shown = tenfold("review", tmp_path / "match.txt", "--depth", "0").out
    assert shown.count(worst["xgid"]) == 1
