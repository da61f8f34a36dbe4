from random import Random

import pytest

from tenfold.toolkit.matches.scoring import Sample, Sprt, elo, expected_share


def sample_of(values):
    sample = Sample()
    for value in values:
        sample.add(value)
    return sample


def pair(random, share):
    return ((random.random() < share) + (random.random() < share)) / 2


@pytest.mark.parametrize("count", [2, 3, 5, 6, 12, 200])
def test_the_interval_is_students(count):
    stats = pytest.importorskip("scipy.stats")
    values = [Random(index).gauss(0, 1) for index in range(count)]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert sample_of(values).interval() == pytest.approx(tuple(expected), rel=0.02)


def test_a_clean_sweep_has_wilsons_interval():
    assert sample_of([1] * 10).share_interval() == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_share_interval_covers_the_truth_95_times_in_100():
    random = Random(0)
    samples = (sample_of(pair(random, 0.7) for _ in range(50)) for _ in range(1000))
    covered = sum(low <= 0.7 <= high for low, high in map(Sample.share_interval, samples))
    assert 930 <= covered <= 970


@pytest.mark.parametrize("pairs", [2, 3, 5, 10, 30])
@pytest.mark.parametrize("draws", [0.0, 0.5, 0.9])
def test_a_short_match_has_an_interval_that_is_wide_enough(pairs, draws):
    random, weights = Random(0), (0.3 * (1 - draws), draws, 0.7 * (1 - draws))
    truth, covered = draws / 2 + weights[2], 0
    for _ in range(500):
        shares = (sum(random.choices((0, 0.25, 0.5), weights, k=2)) for _ in range(pairs))
        low, high = sample_of(shares).share_interval()
        covered += low <= truth <= high
    assert covered >= 465


def test_three_points_in_four_are_191_elo():
    assert elo(0.75) == pytest.approx(190.85, abs=0.01)
    assert elo(1) is None


@pytest.mark.parametrize(("truth", "right"), [(0, "rejected"), (60, "accepted")])
def test_the_sequential_test_errs_about_one_time_in_twenty(truth, right):
    random, test, verdicts = Random(1), Sprt(0, 60), []
    for _ in range(300):
        shares = Sample()
        while test.verdict(shares) == "undecided":
            shares.add(pair(random, expected_share(truth)))
        verdicts.append(test.verdict(shares))
    assert 0.92 <= verdicts.count(right) / len(verdicts) < 1
