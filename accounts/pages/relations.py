"""Following, blocking and reporting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.pages import forms
from accounts.pages.navigation import onward, own_page, posted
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


@own_page
def report(request: HttpRequest, user: User, username: str) -> HttpResponse:
    """`game` and `quote` in the query go into the report."""
    player = player_named(username)
    about = {"game": request.GET.get("game", "")[:32], "quote": request.GET.get("quote", "")[:1000]}
    form = forms.ReportForm(posted(request), initial=about)
    if not form.submit(relations.report, user, player):
        return render(request, "accounts/report.html", {"form": form, "player": player})
    messages.success(request, _("Thank you. A moderator will read your report."))
    return onward(request, "home")
