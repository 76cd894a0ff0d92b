from functools import partial
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.models import MINE
from accounts.notifications.reach import is_unreachable
from accounts.pages.navigation import own_page, posted, shows_a_form
from accounts.pages.repeats import page_key
from chinchon_site.core.paging import NEWEST_FIRST, paginate
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.serializers import read_query
from chinchon_site.core.workloads import workload
from games.clubs.selectors import chosen_club
from games.contests import (
    comparison,
    entering,
    habits,
    listing,
    opening,
    selectors,
    standings,
    wording,
)
from games.contests.forms import ContestForm
from games.contests.models import PAR, Contest, Entry, Pool, Unlisted
from games.contests.serializers import ComparisonQuery, DailyHabit
from games.engine.rules import TRADITIONAL
from games.house_rules.forms import regional_rules
from games.pages.joining import player
from games.pages.opening import to_the_table
from games.play import rule_wording
from games.play.work import WHOLE_LOGS

DAYS_A_PAGE = 30


@require_safe
@never_cache
def contest_page(request: HttpRequest, contest_id: str) -> HttpResponse:
    user = signed_in(request)
    is_member = user is not None and not user.is_guest
    try:
        contest = selectors.visible_contest(contest_id, user, request.GET.get("invite"))
    except NotFound:
        if is_member or contest_id.startswith("daily"):
            raise
        return redirect_to_login(request.get_full_path())
    entry = selectors.entry_of(contest.pk, user)
    if MINE in request.GET and not (is_member or entry):  # From a mail, in another browser.
        return redirect_to_login(contest.invitation)
    if user:
        inbox.mark_read(user.pk, link=request.path)
    finished = entry if entry and entry.is_over else None
    own_pool = entry.pool if entry else Pool.PEOPLE
    pool = request.GET["pool"] if request.GET.get("pool") in Pool.values else own_pool
    boards = {board.pool: board for board in contest.boards.all()}
    in_club = selectors.in_club(contest, user)
    inside = in_club or entry is not None or selectors.is_in(contest, user)
    row = partial(standings.row_of, boards[pool])
    known = standings.bots_and_friends(boards[pool], user)
    sees_games = selectors.may_see_games(contest, user)
    context: dict[str, Any] = {
        **_about(contest),
        "entry": entry,
        "unlisted": listing.why_unlisted(contest, entry, request),
        "may_play": contest.is_running and not finished if entry else contest.takes_entries,
        "sees_games": sees_games,
        "inside": inside,
        "in_club": in_club,
        "pool": pool,
        "has_programs": boards[Pool.PROGRAMS].entrants > sum(bool(each.bot) for each in known),
        "sharer": _sharer(contest, request.GET.get("by", "")),
        "invitation": request.build_absolute_uri(contest.invitation),
        "standings": {
            "id": contest.pk,
            "query": {"pool": pool, "invite": "" if inside else contest.invite},
            "summary": standings.summary(boards[pool]),
            "rows": [*map(row, [*known, finished] if finished and pool == own_pool else known)],
            "mine": finished.game_id if finished else None,
            "isListed": not (finished and finished.unlisted and pool == own_pool),
            "compares": bool(finished) and sees_games,
            "replays": not contest.is_open and sees_games,
        },
    }
    if finished:
        result = standings.result_of(finished, boards[own_pool])
        context["result"] = result | wording.sharing(contest, result)
    if contest.day and user:
        context |= {"streak": habits.streak(user), "hour": habits.reminder_hour(user)}
    return render(request, "contests/contest.html", context | {"hours": range(24)})


@workload("play", "POST")
@require_POST
def play(request: HttpRequest, contest_id: str) -> HttpResponse:
    contest = selectors.visible_contest(contest_id, signed_in(request), request.POST.get("invite"))
    entry = selectors.entry_of(contest.pk, signed_in(request))
    saw_deals = entry is None and listing.has_seen(contest, request)
    if saw_deals and request.POST.get("unlisted") != Unlisted.SAW_DEALS:
        return redirect(contest)  # Its page says that the game will not be listed.
    return _to_my_game(request, contest, player(request), saw_deals=saw_deals)


@shows_a_form
def new_contest(request: HttpRequest) -> HttpResponse:
    """A duel's opener plays at once, and sends it afterwards."""
    user, club_id = signed_in(request), request.GET.get("club")
    club = chosen_club(club_id, user)
    form = ContestForm(posted(request), user, club.rules if club else regional_rules())
    if not form.is_valid():
        return render(request, "contests/new.html", {"form": form, "club": club})
    user = player(request)
    opening.NEW_CONTESTS.spend_for(request)
    page = page_key(request) + request.POST.get("nonce", "")
    contest = opening.open_contest(user, *form.terms, club_id, form=page)
    form.picker.save_if_named()
    return redirect(contest) if club else _to_my_game(request, contest, user)


@require_POST
@own_page
def return_match(request: HttpRequest, user: User, contest_id: str) -> HttpResponse:
    opening.NEW_CONTESTS.spend_for(request)
    contest = opening.return_match(user, selectors.visible_contest(contest_id, user))
    return _to_my_game(request, contest, user)


@workload("history")
@require_safe
@own_page
def compare(request: HttpRequest, user: User, contest_id: str) -> HttpResponse:
    WHOLE_LOGS.spend_for(request)
    contest = selectors.stored_contest(contest_id)
    mine = comparison.finished_entry(contest, user)
    query = read_query(ComparisonQuery, request.GET)
    rival = comparison.rival_of(mine, query["game"])
    listing.note_sighting(contest.pk, request)
    compared = comparison.compare(mine, rival, query["hand"])
    pairs = list(zip_longest(compared["mine"]["turns"], compared["theirs"]["turns"]))
    together = len(pairs) if compared["parted_at"] is None else compared["parted_at"]
    named = {"rival": wording.entrant(rival)}
    context = {
        **_about(contest),
        **compared,
        "heading": _("You and par") if rival.bot == PAR else _("You and %(rival)s") % named,
        "hands": range(1, max(len(mine.hands), len(rival.hands), query["hand"]) + 1),
        "together": [turn for turn, _same in pairs[:together]],
        "apart": pairs[together:],
        "sides": [(_("You"), compared["mine"]), (named["rival"], compared["theirs"])],
    }
    return render(request, "contests/compare.html", context)


@workload("history")
@require_safe
def contests(request: HttpRequest) -> HttpResponse:
    """Past days, or with `?duels` my duels and the contests of my clubs."""
    user = signed_in(request)
    private = user is not None and "duels" in request.GET
    if user and private:
        found, order = selectors.private_contests(user), NEWEST_FIRST
    else:
        found, order = selectors.days(), selectors.LATEST_DAY_FIRST
    page = paginate(request, selectors.with_my_entry(found, user), order, DAYS_A_PAGE)
    return render(request, "contests/list.html", {"page": page, "private": private})


@require_POST
@own_page
def reminder(request: HttpRequest, user: User) -> HttpResponse:
    chosen = {"reminder_hour": request.POST.get("hour") or None}
    hour = read_query(DailyHabit, chosen)["reminder_hour"]
    habits.set_reminder(user, hour)
    if hour is not None and is_unreachable(user):
        return redirect(reverse("reach", query={"next": reverse("contest", args=["daily"])}))
    said = _("You will be reminded each day that you have not played.")
    messages.success(request, _("The daily reminder is off.") if hour is None else said)
    return redirect("contest", "daily")


def _to_my_game(
    request: HttpRequest, contest: Contest, user: User, *, saw_deals: bool = False
) -> HttpResponse:
    try:
        table, dealt = entering.enter(contest, user, saw_deals=saw_deals)
    except Refused as refusal:
        messages.error(request, refusal.in_words)
        return redirect(contest.invitation)
    if dealt:
        return to_the_table(user, table.game.id, only_bots=True)
    return redirect(contest if table.game.is_over else table.game)


def _about(contest: Contest) -> dict[str, Any]:
    rules = contest.rules
    usual = rule_wording.differences(opening.contest_rules(TRADITIONAL))
    told = [line for key, line in rule_wording.sentences(rules).items() if key != "hands"]
    return {
        "contest": contest,
        "title": wording.title(contest),
        "length": wording.length(rules),
        "differences": [
            line for line in rule_wording.differences(rules) if line in told and line not in usual
        ],
        "rules_url": rule_wording.rules_url(rules),
    }


def _sharer(contest: Contest, game_id: str) -> dict[str, Any] | None:
    """Whoever shared the link, and the margin to beat."""
    shared = Entry.objects.filter(contest=contest, game=game_id).select_related("user")
    entry = shared.first() if game_id else None
    if entry is None or entry.margin is None or entry.unlisted not in (None, Unlisted.BY_GUEST):
        return None
    return {"name": wording.entrant(entry), "margin": entry.margin, "game": entry.game_id}
