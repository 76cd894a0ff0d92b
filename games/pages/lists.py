"""Pages that list tables: the home page, the lobby and my games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.notifications.models import Inbox
from chinchon_site.core.paging import paginate
from games.lobby import selectors
from games.lobby.absence import note_presence
from games.lobby.board import PAGES, Board, Choice, Listing
from games.lobby.selectors import PACES
from games.lobby.summaries import Summary, summarise
from games.models import Game, Status
from games.play import vacations

MINE_SHOWN = 4
LATELY_ENDED = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None:
        return render(request, "games/welcome.html", {"listing": _listing(None, "home")})
    note_presence([user.pk])
    last_notice = _last_notice(user)
    mine = summarise(selectors.my_unfinished_games(user)[:MINE_SHOWN], user)
    # A live game will need them in a moment, whoever's turn it is.
    urgent = [table for table in mine if table.is_my_turn or table.game.is_live]
    context = {
        "last_notice": last_notice,
        "away_until": vacations.away_until(user),
        "mine": urgent or mine,
        "plays_slowly": _plays_slowly(mine),
        "waiting_count": _waiting_count(user, mine),
        "waits_live": selectors.seated_at(user).filter(PACES["live"], status=Status.OPEN).exists(),
    }
    return render(request, "games/dashboard.html", context)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    user, pace = signed_in(request), request.GET.get("pace", "")
    pace, before = pace if pace in PACES else "", None
    if game_id := request.GET.get("before"):
        before = selectors.visible_games(None).filter(pk=game_id).first()
    context: dict[str, Any] = {
        "listing": _listing(user, "lobby", pace, before),
        "pace": pace,
        "is_newest": before is None,
    }
    if user:
        # Someone may browse the lobby while their own table fills, and a live clock does not wait.
        context["last_notice"] = _last_notice(user)
        started = selectors.seated_at(user).filter(PACES["live"], deadline__isnull=False)
        context["mine"] = summarise(started.order_by("deadline")[:MINE_SHOWN], user)
    return render(request, "games/lobby.html", context)


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return render(request, "games/my_games.html")
    last_notice = _last_notice(user)
    page = paginate(request, selectors.my_unfinished_games(user), selectors.MINE_FIRST)
    played = selectors.seated_at(user).filter(
        started_at__isnull=False, ended_at__isnull=False, part_of=None
    )
    mine = summarise([*page.rows, *played.order_by("-ended_at")[:LATELY_ENDED]], user)
    playing = [table for table in mine if table.game.status == Status.PLAYING]
    unstarted = [table for table in mine if table.game.status == Status.OPEN]
    if waits_live := any(table.game.is_live for table in unstarted):
        note_presence([user.pk])
    context = {
        "last_notice": last_notice,
        "away_until": vacations.away_until(user),
        "my_turn": [table for table in playing if table.is_my_turn],
        "their_turn": [table for table in playing if not table.is_my_turn],
        "unstarted": unstarted,
        "plays_slowly": _plays_slowly(mine),
        "waits_live": waits_live,
        "ended": [table for table in mine if table.is_over],
        "next": page.next,
    }
    return render(request, "games/my_games.html", context)


def _listing(user: User | None, page: str, pace: str = "", before: Game | None = None) -> Listing:
    if user:
        note_presence([user.pk])
    return Board([user], before).shown_to(user, Choice(PAGES[page], get_language(), pace))


def _plays_slowly(mine: list[Summary]) -> bool:
    """Whether a game will need them while they are away. Against bots there is no clock."""
    slow = (each.table for each in mine if not (each.game.is_over or each.game.is_live))
    return any(len(table.people) > 1 or not table.has_started for table in slow)


def _waiting_count(user: User, shown: list[Summary]) -> int:
    count = sum(table.is_my_turn for table in shown)
    return count if count < MINE_SHOWN else selectors.count_waiting_for(user)


def _last_notice(user: User) -> int:
    """Read it before the games, so that the page's socket is sent every later change."""
    return next(iter(Inbox.objects.filter(user=user).values_list("last_number", flat=True)), 0)
