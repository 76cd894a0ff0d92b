from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.activity import counting
from accounts.auth import browsers, sign_in_limits
from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.notifications.models import MARK_LENGTH, MINE, mark_of
from accounts.pages.navigation import offer_another_account
from accounts.services import preferences
from chinchon_site.core.transactions import write_transaction

Handler = Callable[[HttpRequest], HttpResponse]

# Fine enough to tell friends who is here now.
SEEN_PRECISION = timedelta(minutes=3)


def visitor_pages(get_response: Handler) -> Handler:
    """Shows pages in the visitor's time zone, and notes their visit. The API stays in UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return get_response(request)
        is_marked = browsers.COOKIE in request.COOKIES
        if user := signed_in(request):
            browsers.ensure_mark(request)
            _note_visit(request, user)
            if _is_link_for_another_account(request, user):
                return offer_another_account(request)
        with preferences.local_time(request, user):
            response = get_response(request)
        # Asked again, as this page may have signed someone in.
        if user := signed_in(request):
            sign_in_limits.remember_browser(request, response, user)
            if not is_marked:
                browsers.set_mark(request, response)
        return response

    return middleware


def _is_link_for_another_account(request: HttpRequest, user: User) -> bool:
    """On a shared device, one player's mail link must not open the other player's seat."""
    mark = request.GET.get(MINE, "")
    return len(mark) == MARK_LENGTH and mark != mark_of(user.pk)


def _note_visit(request: HttpRequest, user: User) -> None:
    now = timezone.now()
    if now - user.last_seen_at > SEEN_PRECISION:
        with write_transaction():
            counting.note_visit(user)
    if now.date() != user.last_seen_at.date():
        # Renews the session, without which a guest would lose their games.
        request.session.modified = True
