import random

import pytest

from games.arena.tally import Tally, Timings


def width(shares):
    low, high = Tally(2, shares).interval()
    return high - low


def test_the_interval_counts_deals_and_not_games():
    twins = [0, 1] * 500  # both games of a deal always end alike, so they are as good as one
    independent = [0, 0.5, 0.5, 1] * 250
    assert width(twins) == pytest.approx(2 * 1.96 * 0.5 / 1000**0.5, rel=0.01)
    assert width(independent) == pytest.approx(2 * 1.96 * 0.5 / 2000**0.5, rel=0.01)


@pytest.mark.parametrize("deals", [10, 100])
def test_the_interval_holds_the_true_rate_19_times_in_20(deals):
    rng, covered = random.Random(deals), 0
    for _ in range(400):
        low, high = Tally(2, rng.choices([0, 0.5, 1], [10, 50, 40], k=deals)).interval()
        covered += low <= 0.65 <= high
    assert 0.92 <= covered / 400 <= 0.995


def test_a_short_clean_sweep_proves_little():
    low, high = Tally(2, [1.0]).interval()
    assert low < 0.5
    assert high == pytest.approx(1)


def test_timings():
    timings = Timings()
    for milliseconds in range(1, 201):
        timings.add(milliseconds / 1000)
    assert (timings.mean_ms(), timings.percentile_ms(99)) == (100.5, 198)
