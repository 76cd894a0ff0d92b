from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.navigation import showing_refusal
from games.league import entering
from games.tournaments.entering import ENTRIES


@require_safe
def league(request: HttpRequest) -> HttpResponse:
    return render(request, "league/league.html")


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    return _change(request, entering.join)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    return _change(request, entering.leave)


def _change(request: HttpRequest, action: Callable[[User], None]) -> HttpResponse:
    ENTRIES.spend_for(request)
    user = signed_in(request)
    if user is None or user.is_guest:
        return redirect_to_login(reverse("league"), "account_signup" if user else "account_login")
    with showing_refusal(request):
        action(user)
    return redirect("league")
