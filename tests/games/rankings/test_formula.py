import random
from datetime import UTC, datetime
from itertools import combinations, product

import pytest

from benchmarks import rating_pools, ratings
from games.rankings import formula, skill
from games.rankings.models import ALL_TIME

SEATS = range(2, 9)
EQUALS = [formula.NEWCOMER, (31, 3), (12, 1.5)]


def patterns_of_ties(seats):
    for level in product([False, True], repeat=seats - 1):
        places = [1]
        for place, is_level in enumerate(level, 2):
            places.append(places[-1] if is_level else place)
        yield places


def gains(skills, places, left_early=()):
    """In the points that players see."""
    players = {seat: skill.new_rating(seat, ALL_TIME) for seat in range(len(places))}
    for rating, (mu, sigma) in zip(players.values(), skills, strict=True):
        rating.mu, rating.sigma, rating.points = mu, sigma, round(1000 + 40 * (mu - 3 * sigma))
    before = [rating.points for rating in players.values()]
    result = skill.Result(datetime(2027, 1, 1, tzinfo=UTC), dict(enumerate(places)), left_early)
    skill.update(players, result, skill.judge(result, (), lambda *pair: 0))
    return [rating.points - old for rating, old in zip(players.values(), before, strict=True)]


@pytest.mark.parametrize("seats", SEATS)
def test_among_equals_a_better_place_never_gains_less_and_the_same_place_gains_the_same(seats):
    chance = random.Random(seats)
    for places, equal in product(patterns_of_ties(seats), EQUALS):
        seated = chance.sample(places, seats)
        by_place = sorted(zip(seated, gains([equal] * seats, seated), strict=True))
        for (better, gain), (worse, other_gain) in combinations(by_place, 2):
            assert gain == other_gain if better == worse else gain >= other_gain, by_place


def test_two_who_share_the_win_gain_more_than_the_third():
    first, also_first, third, fourth = gains([formula.NEWCOMER] * 4, [1, 1, 3, 4])

    assert first == also_first > 0 > third > fourth


@pytest.mark.parametrize("seats", SEATS)
def test_leaving_early_is_never_cheaper_than_staying_to_lose(seats):
    for stayed in range(1, seats):
        gained = gains([formula.NEWCOMER] * seats, range(1, seats + 1), range(stayed, seats))
        assert gained == sorted(gained, reverse=True)
        assert gained[stayed] < 0


@pytest.mark.parametrize("seats", SEATS)
def test_a_winners_rating_never_falls(seats):
    chance = random.Random(seats)
    for places in [*patterns_of_ties(seats)] * (256 >> seats):
        skills = [(chance.uniform(-60, 110), chance.uniform(0.5, 8.4)) for _ in places]
        for place, gain in zip(places, gains(skills, places), strict=True):
            assert place > 1 or gain >= 0, (skills, places)


def test_ratings_beat_a_coin_on_games_that_they_were_not_fitted_to():
    pool = rating_pools.read("trial")
    forecasts = ratings.simulate(pool, formula.MODEL, formula.after_game, 30, 40, "test")

    assert len(forecasts) > 3000
    assert ratings.log_loss(forecasts) < ratings.COIN - 0.02
