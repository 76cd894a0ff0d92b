"""Rates each game in the transaction that ends it."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Game
from games.rankings import skill
from games.rankings.models import (
    ALL_TIME,
    Exclusion,
    Performance,
    Rating,
    RatingChange,
    Verdict,
    month_of,
)


class Entry(NamedTuple):
    seat: int
    user: int
    place: int
    left_early: bool


ENTRY_COLUMNS = ("seat", "seat__user", "seat__place", "left_early")


def rate_game(game: Game) -> None:
    played = Performance.objects.filter(seat__game=game)
    entries = [Entry(*row) for row in played.values_list(*ENTRY_COLUMNS)]
    users = sorted(entry.user for entry in entries)
    all_time = locked_ratings(users, ALL_TIME)
    result = result_of(_end_after_earlier_games(game, all_time), entries)
    monthly = locked_ratings(users, month_of(result.at))

    def recent_games(one: int, other: int) -> int:
        since = result.at - skill.PAIR_WINDOW
        counted = RatingChange.objects.filter(verdict=Verdict.COUNTED, at__gt=since)
        theirs = counted.filter(user=other).values("seat__game")
        return counted.filter(user=one, seat__game__in=theirs).count()

    excluded = set(Exclusion.objects.filter(user__in=users).values_list("user", flat=True))
    verdicts = skill.judge(result, excluded, recent_games)
    RatingChange.objects.bulk_create(apply_result(entries, result, verdicts, all_time, monthly))
    for rating in [*all_time.values(), *monthly.values()]:
        rating.save()


def result_of(at: datetime, entries: Sequence[Entry]) -> skill.Result:
    places = {entry.user: entry.place for entry in entries}
    return skill.Result(at, places, [entry.user for entry in entries if entry.left_early])


def apply_result(
    entries: Sequence[Entry],
    result: skill.Result,
    verdicts: Mapping[int, Verdict],
    all_time: Mapping[int, Rating],
    monthly: Mapping[int, Rating],
) -> list[RatingChange]:
    before = {user: rating.points for user, rating in all_time.items()}
    skill.update(all_time, result, verdicts)
    skill.update(monthly, result, verdicts)
    return [
        RatingChange(
            seat_id=seat,
            user_id=user,
            at=result.at,
            verdict=verdicts[user],
            before=before[user],
            after=all_time[user].points,
        )
        for seat, user, *_ in entries
    ]


def locked_ratings(users: Sequence[int], period: str) -> dict[int, Rating]:
    """Locks in order of user id, so that two games that end at once cannot deadlock."""
    missing = [skill.new_rating(user, period) for user in users]
    Rating.objects.bulk_create(missing, ignore_conflicts=True)
    rows = Rating.objects.select_for_update().filter(user__in=users, period=period)
    return {rating.user_id: rating for rating in rows.order_by("user")}


def _end_after_earlier_games(game: Game, ratings: Mapping[int, Rating]) -> datetime:
    """Makes the order of `ended_at` the order of rating, which a recomputation relies on.

    A game that ended first can get the ratings' lock second, and machines' clocks differ.
    """
    assert game.ended_at is not None
    latest = max(filter(None, (rating.last_game_at for rating in ratings.values())), default=None)
    if latest and latest >= game.ended_at:
        game.ended_at = latest + timedelta(microseconds=1)
        game.save(update_fields=["ended_at"])
    return game.ended_at
