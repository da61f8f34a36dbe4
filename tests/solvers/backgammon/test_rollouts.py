"""Rollouts as a player asks for them: paired losses, settling, depth 4, and files."""

import json
from dataclasses import replace

import pytest
from pytest import approx

from tenfold import InputError, TenfoldError
from tenfold.backgammon import analyze, engine
from tenfold.backgammon.engine.network import SHIPPED
from tenfold.backgammon.engine.weights import load_weights, save_weights
from tests.solvers.backgammon.setups import setup

# Short enough to roll out at once. With 61, bringing both checkers home is clearly the best.
RACE = ({12: 1, 7: 1, 6: 2, 5: 2, 3: 1}, {9: 1, 6: 2, 4: 2, 2: 2})
PLAY, CUBE = setup(*RACE, "61", cubeless=True), setup(*RACE)


def rolled(position=PLAY, **options):
    return replace(analyze(position, **{"depth": 0, "top": 3, "threads": 1, **options}), seconds=0)


def test_a_loss_is_the_paired_difference_and_has_an_interval_of_its_own():
    best, *others = rolled(rollout=72, play="6/5 12/6").moves
    assert (best.loss, best.loss_interval, best.trials) == (0, 0, 72)
    for play in others:
        assert play.loss == approx(best.value - play.value)
        assert 0 < play.loss_interval <= best.interval + play.interval + 1e-9


def test_the_other_cube_action_has_the_interval_of_what_it_loses():
    doubling, taking = rolled(CUBE, rollout=72), rolled(CUBE.play("double"), rollout=72)
    assert doubling.moves[0].loss_interval == 0 < doubling.moves[1].loss_interval
    assert taking.moves[1].loss_interval == approx(taking.cube.double_take_interval)


def test_settling_stops_early_and_never_passes_the_cap():
    settled = rolled(rollout=20_000, top=2, settle=True, play="7/1 3/2")
    assert settled.settled and settled.rollout < 20_000
    assert settled.moves[-1].trials == 144
    assert all(play.loss > play.loss_interval for play in settled.moves[1:])
    capped = rolled(rollout=50, settle=True)
    assert (capped.settled, capped.rollout) == (False, 50)
    assert rolled(CUBE, rollout=20_000, settle=True).rollout < 20_000


def test_with_nothing_to_compare_nothing_is_called_settled():
    for alone in (
        rolled(rollout=200, settle=True, top=1),
        rolled(setup(*RACE, cubeless=True), rollout=200, settle=True),
    ):
        assert (alone.settled, alone.rollout) == (None, 200)


def test_a_rollout_cut_after_one_ply_is_a_search_of_one():
    (play,) = rolled(rollout=72, truncate=1, top=1).moves
    searched = {each.move: each.value for each in analyze(PLAY, depth=1, top=0).moves}
    assert (play.value, play.interval) == (
        approx(searched[play.move], abs=0.003),
        approx(0, abs=1e-6),
    )


def test_depth_four_rolls_out_the_best_and_the_asked_plays():
    analysis = rolled(depth=4, top=1, play="7/1 3/2")
    assert [play.depth for play in analysis.moves] == [4, 4]
    assert analysis.value == approx(rolled(rollout=360).value, abs=0.01)
    assert rolled(CUBE, depth=4).value == approx(rolled(CUBE, rollout=360).value, abs=0.03)


@pytest.mark.parametrize("position", [PLAY, CUBE])
def test_an_extended_rollout_is_the_unbroken_one(position, tmp_path):
    path = tmp_path / "kept.json"
    rolled(position, rollout=50, top=2, rollout_file=path)
    whole = rolled(position, rollout=100)
    assert rolled(position, rollout=100, rollout_file=path, threads=2) == whole
    assert rolled(position, rollout=10, rollout_file=path) == whole


def test_a_play_that_is_added_later_does_not_reorder_the_others(tmp_path):
    path = tmp_path / "kept.json"
    first, second = (play.move for play in rolled(rollout=72, top=2, rollout_file=path).moves)
    kept = json.loads(path.read_text())
    # The second leads in the games that a third will share, and trails over all.
    kept["candidates"][first]["values"] = [5.0] * 72
    kept["candidates"][second]["values"] = [6.0] * 36 + [3.0] * 36
    path.write_text(json.dumps(kept))
    one, two, _ = rolled(rollout=36, rollout_file=path).moves
    assert (one.move, two.move, two.loss) == (first, second, approx(0.5))


def test_two_runs_on_one_file_keep_each_others_games(tmp_path, monkeypatch):
    path, extend = tmp_path / "kept.json", engine.Rollout.extend

    def overtaken(*arguments):
        monkeypatch.undo()
        rolled(rollout=72, top=1, play="7/1 3/2", rollout_file=path)
        yield from extend(*arguments)

    monkeypatch.setattr(engine.Rollout, "extend", overtaken)
    rolled(rollout=36, top=2, rollout_file=path)
    candidates = json.loads(path.read_text())["candidates"].values()
    assert sorted(len(kept["values"]) for kept in candidates) == [36, 72, 72]


def test_a_file_names_the_network_that_played_even_if_that_was_replaced(tmp_path):
    path, weights = tmp_path / "kept.json", load_weights(SHIPPED)
    weights["race.output"] *= 1.1
    save_weights(tmp_path / "own.npz", weights)
    network = engine.load_network(tmp_path / "own.npz")
    network.path.write_bytes(SHIPPED.read_bytes())
    rolled(rollout=2, rollout_file=path, network=network)
    with pytest.raises(InputError, match="another network"):
        rolled(rollout=4, rollout_file=path)


def test_more_games_than_a_file_holds_are_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="15,000,000 games in all, not 18,000,000"):
        rolled(rollout=6_000_000, rollout_file=tmp_path / "kept.json")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"position": CUBE}, "another position"),
        ({"position": setup(*RACE, "61")}, "rules 'cubeless'"),
        ({"seed": 1}, "seed"),
        ({"truncate": 3}, "with no --truncate, but this one has --truncate 3"),
        ({"rollout_depth": 1}, "--rollout-depth 0"),
        ({"network": "other"}, "another network"),
    ],
)
def test_the_file_of_another_rollout_is_refused_and_left_whole(change, reason, tmp_path):
    path = tmp_path / "kept.json"
    rolled(rollout=2, rollout_file=path)
    if "network" in change:
        change = {"network": SHIPPED}
        path.write_text(json.dumps(json.loads(path.read_text()) | {"network": "0" * 64}))
    before = path.read_bytes()
    with pytest.raises(InputError, match=reason):
        rolled(rollout=4, rollout_file=path, **change)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [
        "my notes",
        "[]",
        '{"format": "tenfold-rollout", "version": 2}',
        '{"format": "tenfold-rollout", "version": 1}',
    ],
)
def test_any_other_file_is_left_alone(content, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(content)
    with pytest.raises(TenfoldError, match="notes"):
        rolled(rollout=4, rollout_file=path)
    assert path.read_text() == content


def test_the_file_is_written_while_the_rollout_runs(tmp_path, monkeypatch):
    path, extend, seen = tmp_path / "kept.json", engine.Rollout.extend, []

    def watched(*arguments):
        for games in extend(*arguments):
            yield games
            seen.append(json.loads(path.read_text())["candidates"])

    monkeypatch.setattr(engine.Rollout, "extend", watched)
    rolled(rollout=72, top=1, rollout_file=path)
    assert [len(kept["values"]) for kept in seen[0].values()] == [36]


def test_the_manner_of_a_rollout_needs_a_rollout():
    with pytest.raises(InputError, match="--rollout"):
        rolled(truncate=5)


def test_the_verdict_on_your_play_is_its_paired_loss(tenfold):
    asked = ("analyze", "backgammon", "-p", PLAY.xgid, "--rollout", 72, "--play", "7/1 3/2")
    own = tenfold(*asked, "--json").json["moves"][-1]
    assert f"loses {own['loss']:.3f} ±{own['loss_interval']:.3f} against" in tenfold(*asked).out
