"""The pages of challenges and of friends."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.navigation import own_page, posted
from accounts.services.selectors import player_named
from chinchon_site.core.paging import NEWEST_FIRST, paginate, paginate_list
from chinchon_site.core.refusals import Refused
from chinchon_site.core.serializers import read_query
from chinchon_site.core.workloads import workload
from games.lobby import rows
from games.lobby.board import Listing, form_for, has_account
from games.lobby.terms import Terms
from games.models import Status
from games.pages.joining import player, posted_nonce
from games.pages.opening import table_form_page
from games.play.idempotency import open_once
from games.rankings.search import EXACT_FIRST, players_called
from games.social import challenges, friends, offers, play_again
from games.social.forms import ChallengeForm
from games.social.selectors import games_followed
from games.social.serializers import PlayerQuery

GAMES_SHOWN = 30


@workload("history")
@require_safe
def my_friends(request: HttpRequest) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return render(request, "social/friends.html")
    tables, playing = (_followed(user, status) for status in (Status.OPEN, Status.PLAYING))
    people, following = paginate_list(request, friends.listed(user))
    context = {
        "friends": people,
        "next": following,
        "listing": Listing(tables, playing, more=False),
    }
    return render(request, "social/friends.html", context)


@workload("history")
@require_safe
def players(request: HttpRequest) -> HttpResponse:
    search = read_query(PlayerQuery, request.GET)["search"]
    page = paginate(request, players_called(search), EXACT_FIRST)
    return render(request, "social/players.html", {"search": search, "page": page})


@workload("play", "POST")
@own_page
def challenge(request: HttpRequest, user: User) -> HttpResponse:
    form = ChallengeForm(posted(request), user, initial={"player": request.GET.get("player", "")})

    def submit(terms: Terms) -> HttpResponse:
        return invite(request, form.cleaned_data["player"], terms)

    return table_form_page(request, "social/challenge.html", form, Terms(), submit)


def invite(request: HttpRequest, rival: User, terms: Terms) -> HttpResponse:
    """The same form sent twice leads to the same table."""
    challenges.check(terms)
    nonce, user = posted_nonce(request), player(request)
    opener = partial(challenges.challenge, user, rival, terms, nonce)
    return redirect(open_once(user, nonce and f"{nonce} {rival.pk} {terms}", opener).game)


@workload("play", "POST")
@own_page
def invite_again(request: HttpRequest, user: User, username: str) -> HttpResponse:
    # A GET is someone who had to sign in on the way here.
    if request.method == "POST":
        friend = player_named(username)
        try:
            return redirect(play_again.ask(player(request), friend, posted_nonce(request)).game)
        except Refused as refusal:
            messages.error(request, refusal.in_words)
    return redirect("friends")


@own_page
def decline(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    # A GET is someone who had to sign in on the way here.
    if request.method != "POST":
        return redirect("game", game_id)
    try:
        offers.decline(user, game_id)
    except Refused as refusal:
        if refusal.status != 409:
            raise
        # It was withdrawn or accepted meanwhile, which the table's own page shows.
        return redirect("game", game_id)
    messages.success(request, _("You have said no to the game."))
    return redirect("my-games")


def _followed(user: User, status: Status) -> list[rows.Row]:
    games = games_followed(user).filter(status=status)
    listed = rows.read(rows.query(games, NEWEST_FIRST, GAMES_SHOWN))
    forms = {table: form_for(table, user.pk, has_account(user)) for table in listed}
    return rows.build(forms, get_language())
