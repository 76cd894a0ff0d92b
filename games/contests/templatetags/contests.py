"""How other pages show contests: `{% load contests %}`. These only read."""

from typing import Any

from django import template

from accounts.models import User
from chinchon_site.core.paging import NEWEST_FIRST
from games.clubs.models import Club
from games.contests import habits, months, opening, selectors, standings, wording
from games.contests.days import daily_id, today
from games.contests.models import NO_MARGIN, Contest, Pool, Scoreboard
from games.contests.standings import LEADERS
from games.engine.rules import TRADITIONAL

register = template.Library()

SHOWN = 5

register.filter("contest_title", wording.title)
register.filter("played_twice", wording.played_twice)


@register.filter
def as_margin(score: int | None) -> int | None:
    return None if score == NO_MARGIN else score


@register.simple_tag
def usual_contest_length() -> str:
    return wording.length(opening.contest_rules(TRADITIONAL))


@register.simple_tag
def contest_of(view: dict[str, Any]) -> Contest | None:
    """The contest that a game belongs to. Only a private game can."""
    return Contest.objects.filter(entries__game=view["id"]).first() if view["private"] else None


@register.simple_tag
def todays_deals(user: User) -> dict[str, Any]:
    contest_id = daily_id(today())
    entry = selectors.entry_of(contest_id, user) if user.is_authenticated else None
    pool = entry.pool if entry else Pool.PEOPLE
    board = Scoreboard.objects.filter(contest=contest_id, pool=pool).first()
    return {
        # Once they have entered, a page left open past midnight must not lead to the next day.
        "id": contest_id if entry else "daily",
        "entry": entry,
        "entrants": standings.entrants_with(board, entry) if board and entry else 0,
        "rank": standings.rank_of(board, entry) if board and entry and entry.is_over else None,
        "streak": habits.streak(user) if user.is_authenticated else 0,
    }


@register.simple_tag
def open_contests(user: User) -> list[Contest]:
    """The private ones that they are in, soonest to close first."""
    if not user.is_authenticated:
        return []
    mine = selectors.private_contests(user).filter(closing_due_at__isnull=False)
    # Most people have none, so the ids come first: the full query takes twice as long to build.
    if not (ids := list(mine.order_by("closes_at").values_list("pk", flat=True)[:SHOWN])):
        return []
    return list(
        selectors.with_my_entry(Contest.objects.filter(pk__in=ids), user).order_by("closes_at")
    )


@register.simple_tag
def club_contests(club: Club, user: User) -> list[Contest]:
    latest = Contest.objects.filter(club=club).order_by(*NEWEST_FIRST)
    return list(selectors.with_my_entry(latest, user)[:SHOWN])


@register.simple_tag
def months_deals(user: User, among: User | None) -> list[dict[str, Any]]:
    """The first few of this month, and the reader wherever they stand."""
    table = months.standings(among)
    return months.rows([row for row in table if row.rank <= LEADERS or row.user_id == user.pk])
