"""Backgammon beside Open Sage (`pip install bgsage`): cubeless plays and rollouts, from Python.

Both get a position that is ready in their own form, and answer with ranked plays. They take turns.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

from benchmarks.measure import Comparison, MissingError
from benchmarks.versus_backgammon import (
    ROLLOUT_GAMES,
    ROLLOUT_WORK,
    our_rollout_speed,
    rollout_starts,
    scoring_set,
)
from tenfold import backgammon
from tenfold.backgammon.board import BAR, Board, opponents_on, turned

# By depth, one decision in how many is timed.
STRIDES = {0: 1, 1: 5, 2: 25}
TURNS = 5


def sage_board(board: Board) -> list[int]:
    points = [board[point - 1] - opponents_on(board, point) for point in range(1, BAR)]
    return [board[-1], *points, board[BAR - 1]]


def _seconds(decisions: list[Callable[[], object]]) -> float:
    started = time.process_time()
    for decide in decisions:
        decide()
    return time.process_time() - started


def compare() -> Iterator[Comparison]:
    if find_spec("bgsage") is None:
        raise MissingError("bgsage is not installed")
    import bgsage

    records = scoring_set("checker_plays")
    for depth, stride in STRIDES.items():
        sage = bgsage.BgBotAnalyzer(eval_level=f"{depth + 1}ply", cubeful=False, parallel_threads=1)
        positions = [
            backgammon.Position.parse(each["xgid"], cubeless=True) for each in records[::stride]
        ]
        sides = (
            [partial(backgammon.analyze, each, depth=depth, threads=1) for each in positions],
            [
                partial(sage.checker_play, sage_board(each.board), *each.dice, jacoby=False)
                for each in positions
            ],
        )
        for decisions in sides:
            decisions.pop()()  # loads the networks and the tables
        turns = [[_seconds(side[turn::TURNS]) for side in sides] for turn in range(TURNS)]
        own, other = (len(sides[0]) / sum(seconds) for seconds in zip(*turns, strict=True))
        work = f"backgammon at depth {depth}, from Python"
        yield Comparison(work, "decisions/s", own, "Open Sage", other)

    sage = bgsage.BgBotAnalyzer(
        eval_level="rollout", cubeful=False, parallel_threads=1, n_trials=ROLLOUT_GAMES
    )
    starts = rollout_starts()
    # Sage takes the board as the side that has just played sees it.
    boards = [sage_board(turned(start.board)) for start in starts]
    rollouts = [partial(sage.post_move_analytics, board, jacoby=False) for board in boards]
    other = len(starts) * ROLLOUT_GAMES / _seconds(rollouts)
    yield Comparison(ROLLOUT_WORK, "games/s", our_rollout_speed(starts), "Open Sage", other)
