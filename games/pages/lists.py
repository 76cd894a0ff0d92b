"""Pages that list tables: the home page, the lobby and my games."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.notifications.models import Inbox
from chinchon_site.core.paging import paginate
from games.clocks import vacations
from games.lobby import selectors
from games.lobby.absence import note_visit, with_someone_there
from games.lobby.selectors import PACES
from games.models import Game, Status
from games.pages.forms import LEVEL_NAMES
from games.pages.summaries import Summary, summarise

ON_THE_HOME_PAGE = 4
GAMES_TO_WATCH = 6
LATELY_ENDED = 5
# The games to watch are the liveliest among this many of the newest, which an index finds.
NEWEST_IN_PLAY = 200


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    tables = _listed(user).order_by(*selectors.NEWEST_FIRST)
    context: dict[str, Any] = {
        "tables": summarise(_not_mine(tables, user)[:ON_THE_HOME_PAGE], user),
        "to_watch": _to_watch(user),
    }
    if user is None:
        return render(request, "games/welcome.html", context)
    mine = _unfinished(user).order_by("urgency", F("deadline").asc(nulls_last=True), "-active_at")
    context |= _about_me(user) | {
        "mine": summarise(mine[:ON_THE_HOME_PAGE], user),
        "waiting_count": Game.objects.filter(waiting_for=user).count(),
        "levels": LEVEL_NAMES,
    }
    return render(request, "games/dashboard.html", context)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    user, pace = signed_in(request), request.GET.get("pace", "")
    tables = _listed(user).filter(PACES.get(pace, Q()))
    page = paginate(request, tables, selectors.NEWEST_FIRST)
    context: dict[str, Any] = {
        "tables": summarise(page.rows, user),
        "next": page.next,
        "pace": pace if pace in PACES else "",
        "levels": LEVEL_NAMES,
        "to_watch": _to_watch(user),
    }
    if user:
        # Someone may browse the lobby while their own table fills, and a live clock does not wait.
        started = _unfinished(user).filter(PACES["live"], deadline__isnull=False)
        context["mine"] = summarise(started.order_by("deadline")[:ON_THE_HOME_PAGE], user)
    return render(request, "games/lobby.html", context)


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return render(request, "games/my_games.html")
    note_visit(user)
    context = _about_me(user)
    page = paginate(request, _unfinished(user), selectors.MINE_FIRST)
    mine = summarise(page.rows, user)
    my_turn = [table for table in mine if table.game.waiting_for_id == user.pk]
    ended = selectors.my_games(user).exclude(ended_at=None).exclude(started_at=None)
    context |= {
        "my_turn": sorted(my_turn, key=_urgency),
        "their_turn": [table for table in mine if table.on_turn and table not in my_turn],
        "unstarted": [table for table in mine if table.free_seats],
        "ended": summarise(ended.order_by("-ended_at")[:LATELY_ENDED], user),
        "next": page.next,
    }
    return render(request, "games/my_games.html", context)


def _listed(user: User | None) -> QuerySet[Game]:
    if user:
        note_visit(user)
    return with_someone_there(selectors.open_tables(user).filter(private=False))


def _about_me(user: User) -> dict[str, Any]:
    """Read before the games, so that the page's socket hears of all that the page lacks."""
    last_notice = Inbox.objects.filter(user=user).values_list("last_number", flat=True).first()
    return {"last_notice": last_notice or 0, "away_until": vacations.away_until(user)}


def _unfinished(user: User) -> QuerySet[Game]:
    return selectors.my_games(user).filter(ended_at=None)


def _urgency(table: Summary) -> float:
    return table.time_left.seconds if table.time_left else float("inf")


def _not_mine(games: QuerySet[Game], user: User | None) -> QuerySet[Game]:
    return games.exclude(seats__user=user) if user else games


def _to_watch(user: User | None) -> list[Summary]:
    playing = Game.objects.filter(status=Status.PLAYING, private=False)
    newest = playing.order_by(*selectors.NEWEST_FIRST).values("pk")[:NEWEST_IN_PLAY]
    games = _not_mine(selectors.visible_games(None).filter(pk__in=newest), user)
    return summarise(games.order_by("-active_at")[:GAMES_TO_WATCH], user)
