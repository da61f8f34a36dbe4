import json
from dataclasses import dataclass

import pytest

import tenfold
from tenfold import FileFormatError
from tenfold.tictactoe.game import GAME as TICTACTOE
from tenfold.toolkit.players.margin_file import load_tuning
from tenfold.toolkit.protocol.margins import Margin, Tunable
from tenfold.toolkit.protocol.player import Player, PlayerSpec
from tenfold.toolkit.system.workers import Workers
from tenfold.toolkit.training.tuning import Tuner

TUNABLE = [
    game.name for game in map(tenfold.load_game, tenfold.game_names()) if isinstance(game, Tunable)
]
BEST_CARE = 70


@dataclass
class Careless(Player):
    slips: float

    def choose(self, position, random, clock=None):
        if random.random() < self.slips:
            return random.choice(position.legal_moves())
        return TICTACTOE.analyze(position, tenfold.Limits(top=1)).best.move


class Toy(type(TICTACTOE), Tunable):
    """Its players slip the more, the further their `care` is from the best."""

    def margins(self):
        return Margin("care", 30, 0, 100, 20), Margin("haste", 5, 0, 9, 1, needs_clock=True)

    def tuned_player(self, spec, margins):
        return Careless(min(1, abs(margins["care"] - BEST_CARE) / 60))


def tuned(path, games, threads=1):
    *_, last = Tuner(Toy(), path, games, "engine").rounds(Workers(threads))
    return last


def test_a_margin_finds_its_best_value_and_those_of_the_clock_wait_for_one(tmp_path):
    margins = tuned(tmp_path / "toy.json", 640).rounded()
    assert margins["care"] == pytest.approx(BEST_CARE, abs=10)
    assert margins["haste"] == 5


def test_a_run_that_is_taken_up_on_more_threads_ends_as_an_unbroken_one(tmp_path):
    assert (
        next(Tuner(Toy(), tmp_path / "broken.json", 100, "engine").rounds(Workers(1))).games < 100
    )
    assert tuned(tmp_path / "broken.json", 100, 2) == tuned(tmp_path / "whole.json", 100)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a file from"),
        ({"version": 2}, "version"),
        ({"game": "chess"}, "is for 'chess'"),
        ({"games": -1}, "count of games"),
        ({"margins": {"cure": 3}}, "no margin 'cure'"),
        *(({"margins": {"care": bad}}, "0 to 100") for bad in (101, "7", True, float("nan"))),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, change, cause):
    sound = {"format": "tenfold-margins", "version": 1, "game": "tictactoe", "games": 0}
    (path := tmp_path / "m.json").write_text(json.dumps(sound | {"margins": {}} | change))
    with pytest.raises(FileFormatError, match=cause):
        load_tuning(path, "tictactoe", Toy().margins())


@pytest.mark.parametrize("name", TUNABLE)
def test_the_match_that_tune_suggests_plays_with_its_file(tenfold, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    said = tenfold("tune", name, "--games", 2, "--nodes", 50).out
    _, *words = said.partition("Try it: ")[2].split()
    assert f"engine:nodes=50,margins={name}-margins.json" in words
    assert tenfold(*words, "--games", 2, "--json").json["games"] == 2


@pytest.mark.parametrize("name", TUNABLE)
def test_a_search_is_safe_at_the_bounds_and_heeds_its_margins(name):
    game, played = tenfold.load_game(name), set()
    for end in ("low", "value", "high"):
        margins = {margin.name: getattr(margin, end) for margin in game.margins()}
        player = game.tuned_player(PlayerSpec("engine", {"nodes": "3000"}), margins)
        position = game.start(game.settings())
        for _ in range(40):  # in the opening, other margins may well choose the same moves
            if position.outcome is None:
                position = position.play(player.choose(position, None))
        played.add(str(position))
    assert len(played) == 3


def test_tune_leaves_a_foreign_file_alone(tenfold, tmp_path):
    (mine := tmp_path / "notes.json").write_text("{}")
    assert "not a file from" in tenfold("tune", "chess", "--output", mine).error
    assert mine.read_text() == "{}"
    assert "no margins" in tenfold("tune", "mancala").error
    assert "with --clock" in tenfold("tune", "chess", "--only", "longest-move").error


def test_a_stopped_run_says_how_far_it_came(tenfold, tmp_path, monkeypatch):
    rounds = Tuner.rounds

    def interrupted(*arguments):
        yield next(rounds(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(Tuner, "rounds", interrupted)
    run = tenfold("tune", "checkers", "--nodes", 10, "--output", tmp_path / "margins.json")
    assert run.status == 130
    assert "Stopped after 64 games" in run.err
