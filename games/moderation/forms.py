from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Report, Sanction
from accounts.pages.forms import ServiceForm


class ReportForm(ServiceForm):
    reason = forms.ChoiceField(
        label=_("What is the matter?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    comment = forms.CharField(
        label=_("Tell us more (optional)"),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Sanction"), choices=Sanction.Kind.choices, widget=forms.RadioSelect
    )
    days = forms.TypedChoiceField(
        label=_("For how long"),
        choices=[
            (1, _("A day")),
            (3, _("Three days")),
            (7, _("A week")),
            (30, _("A month")),
            (365, _("A year")),
            ("", _("Until it is lifted")),
        ],
        initial=7,
        coerce=int,
        empty_value=None,
        required=False,
    )
    reason = forms.CharField(
        label=_("The reason"),
        help_text=_("The player will read it, without your name."),
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
    )


class SeenForm(forms.Form):
    """The id of the newest report on the page from which a decision was sent."""

    newest = forms.IntegerField()
