"""Targets for backgammon's kept rollouts, and for the kernel's own reader of XGIDs."""

from functools import cache

from tenfold import TenfoldError, backgammon
from tenfold.backgammon.glance import Glancer
from tests.fuzz.games import some_game
from tests.fuzz.mutation import mutated
from tests.fuzz.stored import scratch

RACE = "XGID=---A-BBA---------a-b-b-b--:0:0:1:{}:0:0:0:0:10"


def _rolled(dice, path, games):
    position = backgammon.Position.parse(RACE.format(dice))
    return backgammon.analyze(position, depth=0, top=2, rollout=games, rollout_file=path, threads=1)


@cache
def _kept(dice):
    _rolled(dice, scratch() / f"rollout{dice}.json", 3)
    return (scratch() / f"rollout{dice}.json").read_text()


def rollout_files(random, note):
    dice, path = random.choice(["00", "21"]), scratch() / "rollout.json"
    path.write_text(note(mutated(_kept(dice), random)), errors="replace")
    try:
        _rolled(dice, path, 5).to_json()
    except TenfoldError:
        return False
    return True


def batch_lines(random, note):
    """The sound line comes first, so that the kernel reads the damaged one itself."""
    line = str(random.choice(some_game(random, ["backgammon"]).positions))
    depth, top = random.choice([0, 1]), random.choice([None, 0, 1])
    glance = Glancer(backgammon.Position.parse, depth, top, is_plain=True)
    glance(line)
    try:
        return glance(note(mutated(line[:31], random) + line[31:])) is not None
    except TenfoldError:
        return False
