"""Following and blocking."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.pages.navigation import onward, own_page
from accounts.services import relations
from accounts.services.selectors import player_named

CHANGES = {
    "follow": (relations.follow, gettext_lazy("You now follow %(name)s.")),
    "unfollow": (relations.unfollow, gettext_lazy("You no longer follow %(name)s.")),
    "block": (relations.block, gettext_lazy("You have blocked %(name)s.")),
    "unblock": (relations.unblock, gettext_lazy("You have unblocked %(name)s.")),
}


@own_page
def people(request: HttpRequest, user: User) -> HttpResponse:
    players = User.objects.order_by("search_key")
    context = {
        "following": players.filter(follows_received__user=user),
        "blocked": players.filter(blocks_received__user=user),
    }
    return render(request, "accounts/people.html", context)


@own_page
def change_relation(request: HttpRequest, user: User, username: str, change: str) -> HttpResponse:
    # A GET comes from the redirect after signing in, and changes nothing.
    if request.method == "POST":
        service, done = CHANGES[change]
        player = player_named(username)
        service(user, player)
        messages.success(request, done % {"name": player.username})
    return onward(request, "account_people")
