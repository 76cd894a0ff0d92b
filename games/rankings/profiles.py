"""A player's profile. Its figures count only the games that the viewer may see."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from accounts.models import User
from games.lobby.selectors import visible_seats
from games.models import Seat, Status
from games.play.origins import is_an_entry
from games.play.stakes import TIMEOUTS_TO_ABANDON
from games.rankings.bot_records import record_of
from games.rankings.honours import honours_of
from games.rankings.leaderboard import Leaderboard
from games.rankings.models import RatingChange, Verdict

CHART_GAMES = 200
TALLIES = ("hands", "points", "closes", "clean_closes", "chinchones")
FINISHED = Q(game__status=Status.FINISHED)
# Counts a rival's seats by who was placed higher. Each needs the viewer's place as `my_place`.
HEAD_TO_HEAD = {
    "you": Count("pk", filter=Q(my_place__lt=F("place"))),
    "them": Count("pk", filter=Q(my_place__gt=F("place"))),
    "level": Count("pk", filter=Q(my_place=F("place"))),
}


def profile(player: User, viewer: User | None) -> dict[str, Any]:
    board = Leaderboard(programs=player.is_program)
    rating = board.rating_of(player)
    seats = visible_seats(player, viewer)
    statistics, against_bots = _statistics(seats), record_of(seats)
    return {
        "username": player.username,
        "name": player.display_name,
        "avatar": player.avatar,
        "is_program": player.is_program,
        "is_guest": player.is_guest,
        "joined_at": player.date_joined,
        "rank": board.rank_of(rating) if rating else None,
        "rating": rating.points if rating else None,
        "games": rating.games if rating else 0,
        "provisional": rating.provisional if rating else True,
        "rating_history": _rating_history(player, seats),
        "statistics": statistics,
        "against_bots": against_bots,
        "honours": honours_of(player, viewer, statistics.pop("game_chinchones"), against_bots),
        "head_to_head": _head_to_head(player, viewer) if viewer and viewer != player else None,
    }


def _rating_history(player: User, seats: QuerySet[Seat]) -> list[dict[str, Any]]:
    changes = RatingChange.objects.filter(
        user=player, seat__in=seats, verdict__in=[Verdict.COUNTED, Verdict.LEFT_EARLY]
    )
    latest = changes.order_by("-at").values("at", game=F("seat__game"), rating=F("after"))
    return [dict(point) for point in latest[:CHART_GAMES]][::-1]


def _statistics(seats: QuerySet[Seat]) -> dict[str, Any]:
    dropped = Q(left=True) | Q(game__status=Status.CANCELLED, missed__gte=TIMEOUTS_TO_ABANDON)
    entry = is_an_entry()
    sums = seats.aggregate(
        games=Count("pk", filter=FINISHED & ~entry),
        wins=Count("pk", filter=Q(place=1) & ~entry),
        contests=Count("pk", filter=entry & Q(game__ended_at__isnull=False)),
        seen_through=Count("pk", filter=FINISHED & Q(left=False) & ~entry),
        dropped=Count("pk", filter=dropped & ~entry),
        # For the honour. A contest's result can be struck out, so contests count their own.
        game_chinchones=Sum("performance__chinchones", filter=~entry, default=0),
        **{name: Sum(f"performance__{name}", default=0) for name in TALLIES},
    )
    seen_through, points = sums.pop("seen_through"), sums.pop("points")
    ended = seen_through + sums.pop("dropped")
    return sums | {
        "points_per_hand": round(points / sums["hands"], 1) if sums["hands"] else None,
        "completion": round(seen_through / ended, 3) if ended else None,
    }


def _head_to_head(player: User, viewer: User) -> dict[str, int]:
    """Who was placed higher, in the games that both finished."""
    theirs = Seat.objects.filter(
        FINISHED, user=player, game__seats__user=viewer, game__part_of=None
    )
    return theirs.annotate(my_place=F("game__seats__place")).aggregate(**HEAD_TO_HEAD)
