"""The pages for players: reporting something, and one's own sanctions."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.auth import bans
from accounts.auth.authentication import signed_in
from accounts.notifications import inbox
from accounts.pages.navigation import onward, posted, shows_a_form
from chinchon_site.core.serializers import validate
from games.moderation import filing, forms, selectors, serializers, subjects
from games.moderation.templatetags.moderation import suspended_account


@shows_a_form
def report(request: HttpRequest, subject: str, **named: str) -> HttpResponse:
    (key,) = named.values()
    found = subjects.find(subject, key, signed_in(request), request.GET.get("invite"))
    form = forms.ReportForm(posted(request))
    if not form.submit(filing.file_report, request, found):
        return render(request, "moderation/report.html", {"form": form, "found": found})
    messages.success(request, _("Thank you. A moderator will read your report."))
    return onward(request, "home")


@never_cache
@shows_a_form
def own_sanctions(request: HttpRequest, sanction_id: int = 0) -> HttpResponse:
    """A suspended player is known by the key from signing in, or by the session that they had."""
    player = (
        bans.holder_of(request.GET.get("key", ""))
        or signed_in(request)
        or suspended_account(request)
    )
    if player is None:
        return redirect_to_login(reverse("sanctions"))
    if request.method == "POST":
        sanction = get_object_or_404(player.sanctions, pk=sanction_id)
        filing.answer(sanction, **validate(serializers.Answer, request.POST.dict()))
        return redirect(reverse("sanctions", query=request.GET))
    inbox.mark_read(player.pk, link=reverse("sanctions"))
    with timezone.override(player.time_zone):
        context = {"player": player, "sanctions": selectors.sanctions_of(player)}
        return render(request, "moderation/sanctions.html", context)
