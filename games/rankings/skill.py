"""How one game changes ratings. It makes no queries, so that a recomputation can share it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations

from games.rankings.formula import NEWCOMER, Skill, after_game
from games.rankings.models import Rating, Verdict

FIRST_POINTS = 1000
POINTS_A_UNIT = 40
GAMES_TO_SETTLE = 10
OPPONENTS_TO_SETTLE = 3
GAMES_A_PAIR = 7
PAIR_WINDOW = timedelta(days=7)
# Far more than any rating, so that one number orders settled players ahead of provisional ones.
SETTLED = 1_000_000


@dataclass(frozen=True)
class Result:
    """A finished rated game. Players are user ids."""

    at: datetime
    places: Mapping[int, int]
    left_early: Collection[int]


def new_rating(user_id: int, period: str) -> Rating:
    rating = Rating(user_id=user_id, period=period, mu=NEWCOMER.mu, sigma=NEWCOMER.sigma)
    _derive(rating)
    return rating


def judge(
    result: Result, excluded: Collection[int], recent_games: Callable[[int, int], int]
) -> dict[int, Verdict]:
    """Each player's verdict. `recent_games` counts a pair's games within PAIR_WINDOW."""
    if any(player in excluded for player in result.places):
        return dict.fromkeys(result.places, Verdict.EXCLUDED)
    stayed = sorted(set(result.places) - set(result.left_early))
    verdict = Verdict.COUNTED
    if len(stayed) < 2:
        verdict = Verdict.NO_CONTEST
    elif any(recent_games(*pair) >= GAMES_A_PAIR for pair in combinations(stayed, 2)):
        verdict = Verdict.CAPPED
    return dict.fromkeys(result.left_early, Verdict.LEFT_EARLY) | dict.fromkeys(stayed, verdict)


def update(ratings: Mapping[int, Rating], result: Result, verdicts: Mapping[int, Verdict]) -> None:
    """Changes the ratings, all of one period, in place."""
    counted = {
        player: place
        for player, place in result.places.items()
        if verdicts[player] == Verdict.COUNTED
    }
    skills = _rate(ratings, counted) if counted else {}
    last = max(result.places.values()) + 1
    for player in result.places:
        if verdicts[player] == Verdict.LEFT_EARLY:
            as_last = _rate(ratings, {**result.places, player: last})[player]
            # Leaving says nothing of skill, so sigma stays. It always costs at least a point.
            mu = min(as_last.mu, ratings[player].mu - 1 / POINTS_A_UNIT)
            skills[player] = Skill(mu, ratings[player].sigma)
    for rating in ratings.values():
        rating.last_game_at = result.at
    for player, (mu, sigma) in skills.items():
        rating = ratings[player]
        rating.mu, rating.sigma = mu, sigma
        rating.games += 1
        if player in counted:
            met = {*rating.opponents, *counted} - {player}
            rating.opponents = sorted(met)[:OPPONENTS_TO_SETTLE]
        _derive(rating)


def _rate(ratings: Mapping[int, Rating], places: Mapping[int, int]) -> dict[int, Skill]:
    players = sorted(places)
    skills = [Skill(ratings[player].mu, ratings[player].sigma) for player in players]
    rated = after_game(skills, [places[player] for player in players])
    return dict(zip(players, rated, strict=True))


def _derive(rating: Rating) -> None:
    # The skill that the player very likely has at least, so that a lucky few games rank low.
    rating.points = round(FIRST_POINTS + POINTS_A_UNIT * (rating.mu - 3 * rating.sigma))
    rating.provisional = (
        rating.games < GAMES_TO_SETTLE or len(rating.opponents) < OPPONENTS_TO_SETTLE
    )
    rating.standing = rating.points + (0 if rating.provisional else SETTLED)
