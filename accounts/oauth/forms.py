from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.oauth.models import NAME_LENGTH
from accounts.pages.forms import AS_TYPED, ServiceForm


class AppForm(ServiceForm):
    name = forms.CharField(
        label=_("The app's name"),
        help_text=_("People see it, beside your own, when they sign in."),
        max_length=NAME_LENGTH,
    )
    redirect_uris = forms.CharField(
        label=_("Redirect addresses"),
        help_text=_("One on each line. They must match exactly, but for the port of 127.0.0.1."),
        required=False,
        widget=forms.Textarea({"rows": 3, "placeholder": "https://app.example/back", **AS_TYPED}),
    )
    device_flow = forms.BooleanField(
        label=_("People may sign in by typing a code"),
        help_text=_("The device flow, for chat bots and command lines."),
        required=False,
    )

    def clean_redirect_uris(self) -> list[str]:
        return str(self.cleaned_data["redirect_uris"]).split()


class DeviceForm(forms.Form):
    user_code = forms.CharField(
        label=_("The code that the app shows you"),
        max_length=30,
        widget=forms.TextInput(
            {
                **AS_TYPED,
                "autocapitalize": "characters",
                "autocomplete": "off",
                "class": "user-code",
            }
        ),
    )
