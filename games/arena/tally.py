"""The results of a series, and how far they can be trusted."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, fmean, variance

_Z = NormalDist().inv_cdf(0.975)
_TICKS_A_MILLISECOND = 100


@dataclass
class Timings:
    """CPU times of moves, counted by hundredths of a millisecond so that memory stays small."""

    ticks: Counter[int] = field(default_factory=Counter)

    def add(self, seconds: float) -> None:
        self.ticks[round(seconds * 1000 * _TICKS_A_MILLISECOND)] += 1

    def mean_ms(self) -> float:
        total = sum(ticks * moves for ticks, moves in self.ticks.items())
        return total / self.ticks.total() / _TICKS_A_MILLISECOND

    def percentile_ms(self, percent: float) -> float:
        wanted = self.ticks.total() * percent / 100
        for ticks in sorted(self.ticks):
            wanted -= self.ticks[ticks]
            if wanted <= 0:
                return ticks / _TICKS_A_MILLISECOND
        raise ValueError("no move was timed")


@dataclass
class Tally:
    """For the first bot. A deal is one seed, played once from each seat."""

    seats: int
    shares: list[float] = field(default_factory=list)  # by deal: the share of its games won
    hands: int = 0
    timings: tuple[Timings, Timings] = field(default_factory=lambda: (Timings(), Timings()))

    def merge(self, other: "Tally") -> None:
        self.shares += other.shares
        self.hands += other.hands
        for mine, theirs in zip(self.timings, other.timings, strict=True):
            mine.ticks.update(theirs.ticks)

    @property
    def games(self) -> int:
        return len(self.shares) * self.seats

    @property
    def win_rate(self) -> float:
        return fmean(self.shares)

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate.

        The games of a deal share their cards, so the deal is the unit: this is Wilson's interval
        for the number of independent games that would vary as much as the deals did. Two deals
        are added to the variance, one won and one lost, so that a short series is not overtrusted.
        """
        rate, deals = self.win_rate, len(self.shares)
        padded = [*self.shares, 0, 1]
        games = deals * fmean(padded) * (1 - fmean(padded)) / variance(padded)
        middle = rate + _Z**2 / (2 * games)
        reach = _Z * sqrt(rate * (1 - rate) / games + _Z**2 / (4 * games**2))
        scale = 1 + _Z**2 / games
        return max(0, (middle - reach) / scale), min(1, (middle + reach) / scale)
