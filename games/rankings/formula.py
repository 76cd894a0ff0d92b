"""The rating formula. It does not use Django, so that a benchmark can tune its constants."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull

# The luck of one game, in units of skill. benchmarks/ratings.py fits it.
BETA = 24.0
# How far skill may drift from one game to the next, so that a veteran's rating still moves.
TAU = 0.25


class Skill(NamedTuple):
    mu: float
    sigma: float


def model_with(beta: float) -> ThurstoneMostellerFull:
    # OpenSkill's own gamma slows the fall of sigma, which here would keep ratings swinging.
    return ThurstoneMostellerFull(beta=beta, tau=TAU, gamma=lambda *_: 1.0)


MODEL = model_with(BETA)
NEWCOMER = Skill(MODEL.mu, MODEL.sigma)


def after_game(
    skills: Sequence[Skill], places: Sequence[int], model: ThurstoneMostellerFull = MODEL
) -> list[Skill]:
    """Each player is compared with each other, so among equals a better place gains more."""
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=[*places])
    # One player's comparisons are correlated, since they share that player's luck. Scale them down.
    weight = 3 / (len(skills) + 1)
    results = []
    for old, [new], place in zip(skills, rated, places, strict=True):
        mu = old.mu + weight * (new.mu - old.mu)
        sigma = sqrt(old.sigma**2 + weight * (new.sigma**2 - old.sigma**2))
        if place == min(places):
            # Drift, or sharing the win with someone weaker, would otherwise cost the winner.
            mu, sigma = max(mu, old.mu), min(sigma, old.sigma)
        results.append(Skill(mu, sigma))
    return results
