"""Who gets to the pages of a game, and who is asked to sign in on the way."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth.authentication import signed_in
from accounts.notifications.models import MINE, Notification
from accounts.pages.navigation import offer_another_account, without_the_mark
from chinchon_site.core.refusals import NotFound
from games.play.tables import Table, visible_table


def page_of_a_game(
    page: Callable[[HttpRequest, Table], HttpResponse],
) -> Callable[..., HttpResponse]:
    """The page gets the table after the request. `?mine` says that a seat is the visitor's.

    Anyone but a member may have an account that this browser is not signed in to. They are asked
    alike for a private game and for an unknown one, so nothing shows which exists.
    """

    @wraps(page)
    def with_table(request: HttpRequest, game_id: str) -> HttpResponse:
        user = signed_in(request)
        is_member = user is not None and not user.is_guest
        # An invitation opens only the table's own page, not its score sheet or replay.
        at_the_table = request.path == reverse("game", args=[game_id])
        invite = request.GET.get("invite") if at_the_table else None
        try:
            table = visible_table(game_id, user, invite)
        except NotFound:
            if is_member:
                raise
            return _sign_in_first(request)
        if MINE not in request.GET:
            return page(request, table)
        told = user and Notification.objects.filter(inbox=user.pk, game=game_id).exists()
        if told or table.seat_of(user) or table.held_for(user):
            return HttpResponseRedirect(without_the_mark(request))
        return offer_another_account(request) if is_member else _sign_in_first(request)

    return with_table


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    text = _(
        "Sign in to go to your game. If you played as a guest, open the link in the browser where "
        "you sat down. If you were invited, check that the link is complete."
    )
    # Reading the messages clears them, so that earlier attempts do not repeat this one.
    list(messages.get_messages(request))
    messages.info(request, text)
    return redirect_to_login(without_the_mark(request))
