"""Intervals hold the truth as often as they claim, and are no wider than that needs."""

from array import array

import numpy as np
import pytest

from tenfold.backgammon import engine
from tenfold.backgammon.engine import Stakes, Trials
from tenfold.backgammon.engine.intervals import mean_of
from tenfold.backgammon.settling import is_cube_clear, looks, still_running
from tenfold.toolkit.system.workers import Workers
from tests.core.backgammon.reference import board_of


@pytest.mark.parametrize("count", [20, 144, 160])
def test_an_interval_covers_95_percent_where_the_first_roll_matters(count):
    random, covered = np.random.default_rng(1), 0
    by_roll = np.linspace(-3, 3, 36) * (count > 72)
    for _ in range(1000):
        mean = mean_of(np.resize(random.permutation(by_roll), count) + random.laplace(size=count))
        covered += abs(mean.value) < mean.interval
    assert 930 < covered < 970


def test_the_interval_of_a_real_paired_loss_covers_95_percent():
    other = {8: 1, 6: 2, 4: 2}
    boards = board_of(other, {10: 1, 6: 1, 5: 2, 3: 1}), board_of(other, {8: 2, 5: 2, 4: 1})
    losses = []
    for seed in range(150):
        pair = [Trials(board, "play") for board in boards]
        rollout = engine.Rollout(Stakes(cubeful=False), engine.load_network(), seed)
        list(rollout.extend(pair, 72, Workers(1)))
        losses.append(pair[0].mean(less=pair[1]))
    truth = np.mean([loss.value for loss in losses])
    assert 0.89 < np.mean([abs(loss.value - truth) < loss.interval for loss in losses]) < 0.995


def test_looking_early_seldom_parts_plays_that_are_equal():
    random, parted = np.random.default_rng(2), 0
    for _ in range(200):
        pair = [Trials(b"", "play", array("d", random.laplace(size=2000))) for _ in range(2)]
        parted += any(len(still_running(pair, count, 2)) == 1 for count in looks(2000))
    # Stopping at a fixed 95% interval would part about a quarter of them.
    assert parted <= 10


def test_a_cube_is_not_settled_while_a_beaver_is_in_doubt():
    noise = np.random.default_rng(3).normal(size=144)
    noise -= noise.mean()
    kept, taken = (Trials(b"", "play", array("d", noise / 2 + mean)) for mean in (0.3, 0.02))
    assert is_cube_clear(kept, taken, 144)
    assert not is_cube_clear(kept, taken, 144, may_beaver=True)
