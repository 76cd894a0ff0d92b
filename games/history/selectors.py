"""A player's past games."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import search_key
from accounts.services.selectors import unique_name_in
from games.history.dates import Period
from games.history.forms import HOUSE_RULES
from games.history.sheet import players_of
from games.lobby.selectors import games_of, table_of
from games.models import Game, Seat, Status
from games.play import bot_identities
from games.play.origins import Competition, competitions_of, is_an_entry
from games.play.tables import Table
from games.play.view import BOT_NAMES, timestamp
from games.rankings.models import RatingChange, Verdict
from games.review.models import Precision
from games.review.selectors import judged_games, score_of

LATEST_FIRST = ("-ended_at", "-id")


def past_games(
    player: User,
    viewer: User | None,
    *,
    opponent: str = "",
    result: str = "",
    rules: str = "",
    since: Period | None = None,
    until: Period | None = None,
) -> QuerySet[Game]:
    """A series is one game. Dates are read in the current time zone."""
    games = games_of(player, viewer).filter(
        started_at__isnull=False, ended_at__isnull=False, part_of=None
    )
    if opponent or rules:
        # A contest is played against its field, and under rules of its own.
        games = games.exclude(is_an_entry(""))
    if opponent:
        games = games.filter(_has_seat(_called(opponent) & ~Q(user=player)))
    if result:
        games = games.filter(_has_seat(_results()[result] & Q(user=player)))
    if rules:
        games = games.filter(preset="" if rules == HOUSE_RULES else rules)
    zone = timezone.get_current_timezone()
    if since:
        games = games.filter(ended_at__gte=datetime.combine(since.first, time.min, zone))
    if until:
        games = games.filter(ended_at__lte=datetime.combine(until.last, time.max, zone))
    if viewer == player:
        own = Precision.objects.filter(seat__game=OuterRef("pk"), seat__user=player)
        games = games.annotate(precision=own.values("score"))
    return games.prefetch_related("seats__change")


def _results() -> dict[str, Q]:
    """The seats that have each result."""
    entry = is_an_entry()
    places = {"won": Q(place=1), "lost": Q(place__gt=1), "cancelled": Q(place=None)}
    return {result: test & ~entry for result, test in places.items()} | {"contest": entry}


def _has_seat(condition: Q) -> Exists:
    return Exists(Seat.objects.filter(condition, game=OuterRef("pk")))


def tally(player: User, games: QuerySet[Game]) -> dict[str, int]:
    seats = Seat.objects.filter(user=player, game__in=games.values("pk"))
    return seats.aggregate(**{name: Count("pk", filter=test) for name, test in _results().items()})


def summaries_of(games: Sequence[Game], player: User) -> list[dict[str, Any]]:
    """Each holds its `Competition`, if it has one, under "contest"."""
    competitions = competitions_of(games)
    summaries = [_summary_of(game, player, competitions.get(game.id)) for game in games]
    # `past_games` gives a precision only to the player, and for a series only its first hand's.
    if own_series := [game.id for game in games if game.at_once and hasattr(game, "precision")]:
        judged = judged_games(player, own_series)
        for summary in summaries:
            if rows := judged.get(summary["id"]):
                summary["precision"] = score_of(rows)
    return summaries


def _summary_of(game: Game, player: User, competition: Competition | None) -> dict[str, Any]:
    table = table_of(game)
    seat, standings = table.seat_of(player), table.state.standings
    assert seat is not None
    result = {None: "cancelled", 1: "won"}.get(seat.place, "lost")
    return {
        "id": game.id,
        "result": "contest" if table.origin.makes_entries else result,
        "contest": competition,
        "reason": standings.result.reason if standings.result else None,
        "seat": seat.number,
        "players": players_of(table),
        "hands": standings.hand_number,
        "preset": game.preset or None,
        "rated": game.rated,
        "private": game.private,
        "started_at": timestamp(game.started_at),
        "ended_at": timestamp(game.ended_at),
        "left": sorted(standings.left),
        "precision": getattr(game, "precision", None),
        "at_once": game.at_once,
        **_rating(game, seat),
        **(_result_of_series(table) if game.at_once else {}),
    }


def _result_of_series(table: Table) -> dict[str, Any]:
    """Its seats hold it, so the other hands need not be read."""
    left = [seat.number for seat in table.seats if seat.left]
    reason = "left" if len(table.seats) - len(left) < 2 else "hands"
    return {
        "reason": reason if table.game.status == Status.FINISHED else None,
        "players": [
            player | {"total": seat.total, "place": seat.place}
            for player, seat in zip(players_of(table), table.seats, strict=True)
        ],
        "hands": table.game.at_once,
        "left": left,
    }


def note_on(summary: dict[str, Any]) -> str:
    """What a game's points do not tell: who left it, and why it did not count."""
    left = [_("%(name)s left the game.") % summary["players"][seat] for seat in summary["left"]]
    return " ".join([*left, summary["rating_detail"]]).strip()


def _rating(game: Game, seat: Seat) -> dict[str, Any]:
    """What the game did to the player's rating, or why it did nothing."""
    change: RatingChange | None = getattr(seat, "change", None)
    if change is None:
        why = _("It did not count: it was cancelled.") if game.rated else ""
        return {"rating_change": None, "rating_verdict": None, "rating_detail": why}
    moved = change.verdict in (Verdict.COUNTED, Verdict.LEFT_EARLY)
    return {
        "rating_change": change.after - change.before if moved else None,
        "rating_verdict": change.verdict,
        "rating_detail": "" if change.verdict == Verdict.COUNTED else change.get_verdict_display(),
    }


def _called(typed: str) -> Q:
    """The seats of whoever has that name or, if nobody has, a name that contains it.

    Part of a display name is always enough, as those are not unique.
    """
    unique_name = unique_name_in(typed)
    key = " ".join(search_key(unique_name or typed).split())
    people = Q(user__search_key=key)
    if not User.objects.filter(search_key=key).exists():
        people = Q(user__search_key__contains=key)
    if not unique_name:
        people |= Q(user__nickname_key__contains=key)
    levels = [level for level in BOT_NAMES if key in _bot_names(level)]
    return people & Q(user__closed_at=None) | Q(bot__in=levels)


def _bot_names(level: str) -> set[str]:
    names = {"bot", "bots", f"bot:{level}", *map(search_key, bot_identities.NAMES[level])}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            name = search_key(str(BOT_NAMES[level]))
            names |= {name, *name.split()}
    return names
