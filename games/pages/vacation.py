"""The page on which a player stops their clocks for some days."""

import math

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.pages.navigation import own_page, posted
from games.models import DAY, HOUR
from games.play import durations, vacations


class VacationForm(forms.Form):
    days = forms.IntegerField(
        label=gettext_lazy("For how many days?"),
        help_text=gettext_lazy("If you come back early, you keep the time that you did not use."),
        min_value=1,
        max_value=vacations.DAYS_A_YEAR,
    )


@own_page
def vacation(request: HttpRequest, user: User) -> HttpResponse:
    if "stop" in request.POST:
        vacations.stop(user)
        messages.success(request, _("Welcome back. Your clocks are running again."))
        return redirect("my-games")
    left = vacations.time_left(user, timezone.now()).total_seconds()
    form = VacationForm(posted(request), initial={"days": min(7, math.ceil(left / DAY))})
    if form.is_valid():
        vacations.CHANGES.spend_for(request)
        vacations.start(user, form.cleaned_data["days"])
        return redirect("vacation")
    context = {
        "form": form,
        "away_until": vacations.away_until(user),
        "left": _days_and_hours(left) if left else "",
        "days_a_year": vacations.DAYS_A_YEAR,
    }
    return render(request, "games/vacation.html", context)


def _days_and_hours(seconds: float) -> str:
    """Rounded to the nearest hour, so that a minute away does not look like a day spent."""
    if seconds < DAY:
        return durations.at_least(seconds)
    days, rest = divmod(round(seconds / HOUR) * HOUR, DAY)
    words = {"days": durations.exact(days * DAY), "hours": durations.exact(rest)}
    return _("%(days)s and %(hours)s") % words if rest else words["days"]
