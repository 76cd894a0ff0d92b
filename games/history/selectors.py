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
from games.history.sheet import overall_standings
from games.lobby.selectors import games_of, tables_of
from games.models import Game, Seat, Status
from games.play import bot_identities
from games.play.origins import competitions_of, is_an_entry
from games.play.tables import Table
from games.play.view import BOT_NAMES, timestamp
from games.rankings.models import RatingChange, Verdict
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
    return games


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


def summaries_of(games: Sequence[Game], player: User, viewer: User | None) -> list[dict[str, Any]]:
    """Only the player sees their precision. "contest" holds the game's `Competition`, if any."""
    competitions = competitions_of(games)
    judged = judged_games(player, [game.id for game in games]) if viewer == player else {}
    own_changes = RatingChange.objects.filter(seat__user=player, seat__game__in=games)
    changes = {change.seat.game_id: change for change in own_changes.select_related("seat")}
    return [
        {
            **_summary_of(table, player),
            "contest": competitions.get(table.game.id),
            "precision": score_of(judged.get(table.game.id, [])),
            **_rating(table.game, changes.get(table.game.id)),
        }
        for table in tables_of(games)
    ]


def _summary_of(table: Table, player: User) -> dict[str, Any]:
    game, seat = table.game, table.seat_of(player)
    assert seat is not None
    result = {None: "cancelled", 1: "won"}.get(seat.place, "lost")
    return {
        "id": game.id,
        "result": "contest" if table.origin.makes_entries else result,
        "reason": _why_it_finished(table),
        "seat": seat.number,
        "players": overall_standings(table),
        "hands": game.at_once or table.state.hand_number,
        "preset": game.preset or None,
        "rated": game.rated,
        "private": game.private,
        "started_at": timestamp(game.started_at),
        "ended_at": timestamp(game.ended_at),
        "left": sorted((table.series or table.state.standings).left),
        "at_once": game.at_once,
    }


def _why_it_finished(table: Table) -> str | None:
    if table.game.status != Status.FINISHED:
        return None
    if table.series:
        return "left" if len(table.seats) - len(table.series.left) < 2 else "hands"
    result = table.state.standings.result
    return result.reason if result else None


def note_on(summary: dict[str, Any]) -> str:
    """What a game's points do not tell: who left it, and why it did not count."""
    left = [_("%(name)s left the game.") % summary["players"][seat] for seat in summary["left"]]
    return " ".join([*left, summary["rating_detail"]]).strip()


def _rating(game: Game, change: RatingChange | None) -> dict[str, Any]:
    """What the game did to the player's rating, or why it did nothing."""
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
