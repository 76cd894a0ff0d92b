from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.notifications.models import Inbox, Notification
from accounts.pages.forms import ServiceForm, time_zone_field

USUAL_NIGHT = {"quiet_from": time(23), "quiet_until": time(8)}
SECTIONS = {
    "devices": ["paused"],
    "mail": ["mail", "digest_hour"],
    "quiet": ["quiet", "quiet_from", "quiet_until", "urgent_breaks_quiet", "time_zone"],
}


def _clock_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget, input_formats=["%H:%M"])


class SettingsForm(ServiceForm):
    mail = forms.ChoiceField(
        label=_("When to write to you"),
        widget=forms.RadioSelect,
        choices=[
            (Inbox.Mail.PROMPT, _("As things happen")),
            (Inbox.Mail.DIGEST, _("Once a day, and when time is running out")),
            (Inbox.Mail.OFF, _("Never")),
        ],
    )
    digest_hour = forms.TypedChoiceField(
        label=_("Time of the daily mail"),
        coerce=int,
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
    )
    paused = forms.BooleanField(label=_("Pause them on all my devices"), required=False)
    quiet = forms.BooleanField(label=_("Hold mail and device notifications"), required=False)
    quiet_from = _clock_field(_("Starting at"))
    quiet_until = _clock_field(_("Ending at"))
    urgent_breaks_quiet = forms.BooleanField(
        label=_("Still warn me if my time is about to run out"), required=False
    )

    def __init__(self, data: Any, chosen: dict[str, Any]) -> None:
        quiet = chosen["quiet_from"] is not None
        switches = {"quiet": quiet, "paused": not chosen["push"]}
        super().__init__(data, initial={**chosen, **switches, **({} if quiet else USUAL_NIGHT)})
        self.fields["time_zone"] = time_zone_field(chosen["time_zone"])
        if not settings.SENDS_MAIL:
            self.fields["quiet"].label = _("Hold device notifications")
            for name in SECTIONS["mail"]:
                self.fields[name].disabled = True  # Not shown, so it keeps its value.

    @property
    def parts(self) -> dict[str, Any]:
        """Each section of the page, in the form that `site/fields.html` takes."""
        return {
            part: {"visible_fields": [self[name] for name in names]}
            for part, names in SECTIONS.items()
        }

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        no_quiet = {} if typed["quiet"] else dict.fromkeys(USUAL_NIGHT)
        return {**typed, **no_quiet, "push": not typed["paused"]}


class WebhookForm(ServiceForm):
    url = forms.CharField(
        label=_("Address of the webhook"),
        max_length=2000,
        widget=forms.URLInput({"placeholder": "https://"}),
    )


class WebhookTypesForm(ServiceForm):
    types = forms.MultipleChoiceField(
        label=_("Send only these types"),
        help_text=_("With none ticked, it gets them all."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[(kind, format_html("<code>{}</code>", kind)) for kind in Notification.Type.values],
    )
