"""The statistics of a match. The sample is a pair of games, since the two share their luck."""

import math
from dataclasses import dataclass
from typing import Literal

from tenfold.errors import InputError
from tenfold.toolkit.system.ranges import check_range

Interval = tuple[float, float]

_Z_95 = 1.959964
_SPRT_ERROR_RATE = 0.05
_SPRT_BOUND = math.log((1 - _SPRT_ERROR_RATE) / _SPRT_ERROR_RATE)
# Student's t at 97.5%, for the degrees of freedom where its series is poor.
_T_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def student_95(freedom: int) -> float:
    """Return the half-width of a 95% interval, in standard errors."""
    z = _Z_95
    series = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _T_95.get(freedom, series)


@dataclass
class Sample:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / max(1, self.count)

    @property
    def variance(self) -> float:
        return max(0.0, self.squares - self.total * self.mean) / max(1, self.count - 1)

    def interval(self) -> Interval | None:
        """Return the mean's 95% interval, which one value does not give."""
        if self.count < 2:
            return None
        margin = student_95(self.count - 1) * math.sqrt(self.variance / self.count)
        return self.mean - margin, self.mean + margin

    def share_interval(self) -> Interval:
        """Return Wilson's 95% interval for values from 0 to 1. A clean sweep has a width too."""
        if not self.count:
            return 0.0, 1.0
        share, trials = self.mean, float(self.count)
        if (toss := share * (1 - share)) > 1e-12:
            # A few values may agree by luck, so their variance is pooled with a coin toss's.
            variance = ((self.count - 1) * self.variance + toss) / self.count
            # As many coin tosses as would give the same standard error.
            trials = max(trials, trials * toss / variance)
        shift = _Z_95**2 / trials
        margin = math.sqrt(shift * share * (1 - share) + shift**2 / 4)
        low, high = ((share + shift / 2 + side * margin) / (1 + shift) for side in (-1, 1))
        return max(0.0, low), min(1.0, high)


def elo(share: float) -> float | None:
    """Return the rating difference that predicts a share of the points; none predicts 0 or 1."""
    return 400 * math.log10(share / (1 - share)) if 1e-9 < share < 1 - 1e-9 else None


def expected_share(elo_difference: float) -> float:
    return 1 / (1 + math.pow(10, -elo_difference / 400))


@dataclass(frozen=True)
class Sprt:
    """Wald's test of "`elo1` stronger" against "`elo0` stronger", wrong 5% of the time."""

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        check_range("an SPRT bound", self.elo0, -1000.0, 1000.0)
        check_range("an SPRT bound", self.elo1, -1000.0, 1000.0)
        if self.elo0 >= self.elo1:
            raise InputError("the first SPRT bound must be below the second, as in 0,10")

    def log_likelihood_ratio(self, shares: Sample) -> float:
        # A made-up win and loss keep the variance of the first few pairs from being zero.
        padded = Sample(shares.count + 2, shares.total + 1, shares.squares + 1)
        low, high = expected_share(self.elo0), expected_share(self.elo1)
        return shares.count * (high - low) * (shares.mean - (low + high) / 2) / padded.variance

    def verdict(self, shares: Sample) -> Literal["accepted", "rejected", "undecided"]:
        ratio = self.log_likelihood_ratio(shares)
        if abs(ratio) < _SPRT_BOUND:
            return "undecided"
        return "accepted" if ratio > 0 else "rejected"
