"""Who may open a page, and where they go next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.notifications.models import MINE
from chinchon_site.core.refusals import Refused

Page = Callable[..., HttpResponseBase]


def own_page(page: Page) -> Page:
    """Requires a signed-in user, and passes them to the view as its second argument."""

    @wraps(page)
    def with_account(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        return page(request, request.user, **arguments)

    return never_cache(login_required(with_account))


def members_page(page: Page) -> Page:
    """As `own_page`, but sends a guest to sign up first."""

    @wraps(page)
    def without_guests(request: HttpRequest, user: User) -> HttpResponseBase:
        if user.is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return page(request, user)

    return own_page(without_guests)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def showing_refusal(request: HttpRequest) -> Iterator[None]:
    """Catches a refusal, and shows it as an error message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.in_words)


def onward(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Goes to `next` if that is on this site, else to the page named."""
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse(otherwise))


def without_the_mark(request: HttpRequest) -> str:
    """This page's URL without the `mine` parameter, so that it can be shared."""
    query = request.GET.copy()
    query.pop(MINE, None)
    return request.path + (f"?{query.urlencode()}" if query else "")


def offer_another_account(request: HttpRequest) -> HttpResponseRedirect:
    return redirect_to_login(without_the_mark(request), "account_switch")


shows_a_form = require_http_methods(["GET", "HEAD", "POST"])
