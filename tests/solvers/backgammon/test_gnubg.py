"""GNU Backgammon as a player."""

import contextlib
import re
from dataclasses import replace
from random import Random

import pytest

from tenfold import EngineError, InputError
from tenfold.backgammon import Position
from tenfold.backgammon.game import GAME
from tenfold.toolkit.matches.match import run_match
from tenfold.toolkit.players.standard import make_player
from tenfold.toolkit.protocol.player import PlayerSpec
from tests.solvers.backgammon.setups import START, ask_gnubg, needs_gnubg, random_game
from tests.systems import python_program


def choices(positions, plies):
    with contextlib.closing(make_player(GAME, PlayerSpec.parse(f"gnubg:plies={plies}"))) as player:
        return [position.parse_move(player.choose(position, Random(0))) for position in positions]


@needs_gnubg
def test_it_is_told_the_cube_and_the_score_rightly(records):
    # Its own labels, where the decision is no toss-up.
    labelled = [
        record
        for record in records("backgammon/cube_decisions.jsonl")[::12]
        if abs(record["no_double"] - min(record["double_take"], 1)) > 0.01
    ]
    positions = [Position.parse(record["xgid"]) for record in labelled]
    doubles = ["double" if record["action"].startswith("double") else "roll" for record in labelled]
    takes = ["take" if record["double_take"] < 1 else "pass" for record in labelled]
    offered = [position.play("double") for position in positions]
    assert choices(positions + offered, plies=2) == doubles + takes


@needs_gnubg
def test_it_plays_to_the_score_as_its_own_hint_does():
    games = random_game(0, match_length=7)
    rolled = [position for position, _ in games if len(position.legal_moves()) > 2][:25]
    gammon_go = Position.parse(f"{START}:0:0:1:00:5:6:1:7:10").terms
    positions = [replace(position, terms=gammon_go) for position in rolled]
    said = ask_gnubg(
        "set evaluation chequerplay evaluation plies 0",
        *(f"set xgid {position.xgid}\nhint 1" for position in positions),
    )
    hints = re.findall(r" 1\. Cubeful \d-ply +(.*?) +Eq", said)
    assert choices(positions, plies=0) == list(map(Position.parse_move, positions, hints))


@needs_gnubg
@pytest.mark.parametrize("options", [{}, {"match_length": 3}, {"rules": "booklet"}], ids=str)
def test_it_plays_whole_games_legally(options):
    result = run_match(GAME, "gnubg:plies=0", "random", games=2, settings=options, threads=1)
    assert (result.wins, result.forfeits) == (2, ({}, {}))


@pytest.mark.parametrize(
    ("spec", "error", "reason"),
    [
        ("gnubg:plies=9", InputError, "from 0 to 4"),
        ("gnubg:speed=1", InputError, "no setting"),
        ("gnubg:path=no-such-program", EngineError, "install GNU Backgammon"),
        ("gnubg:path={other}", EngineError, "does not answer as GNU Backgammon does"),
    ],
)
def test_a_bad_setting_is_refused(spec, error, reason, tmp_path):
    spec = spec.format(other=python_program(tmp_path, ""))
    with pytest.raises(error, match=reason):
        make_player(GAME, PlayerSpec.parse(spec)).choose(Position.start().play("31"), Random(0))
