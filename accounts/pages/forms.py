"""These forms only collect input. The services validate it, as they do for the API."""

from collections.abc import Callable
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.addresses import as_written
from accounts.auth import passwords
from accounts.auth.authentication import signed_in
from accounts.models import Scope, User
from accounts.names import LONGEST_NICKNAME, clean_nickname
from accounts.services import guests, preferences
from accounts.services.selectors import pending_address, verified_address
from chinchon_site.core.refusals import Invalid
from chinchon_site.core.text import one_line

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


def name_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", **AS_TYPED})
    return forms.CharField(widget=widget, **options)


def email_field(**options: Any) -> forms.EmailField:
    return forms.EmailField(
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
        error_messages={"invalid": _("Enter a valid email address.")},
        **options,
    )


def password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password", **AS_TYPED})
    return forms.CharField(strip=False, widget=widget, **options)


def new_password_field(**options: Any) -> forms.CharField:
    """It stays filled in when another field is refused."""
    widget = forms.PasswordInput({"autocomplete": "new-password", **AS_TYPED}, render_value=True)
    return forms.CharField(strip=False, widget=widget, help_text=passwords.ADVICE, **options)


def time_zone_field(current: str) -> forms.ChoiceField:
    choices = [
        (zone, zone.replace("_", " ").replace("/", " / "))
        for zone in preferences.time_zones().values()
        if zone.startswith(REGIONS) or zone in ("UTC", current)
    ]
    return forms.ChoiceField(label=_("Time zone"), choices=choices)


class ServiceForm(forms.Form):
    def submit(self, service: Callable[..., Any], *arguments: Any, **more: Any) -> bool:
        """Calls `service` with what was typed, and shows a refusal beside the field at fault."""
        if not self.is_valid():
            return False
        try:
            self.result = service(*arguments, **self.cleaned_data, **more)
        except Invalid as refusal:
            for field, texts in refusal.errors.items():
                self.add_error(field, forms.ValidationError(texts))
            return False
        return True


def ask_before_resigning(form: forms.Form, request: HttpRequest, user: User) -> None:
    """Asks for confirmation if signing in would resign the guest's game against `user`."""
    guest = signed_in(request)
    if "resign" in form.data or not (guest and guest.is_guest and guests.are_rivals(guest, user)):
        return
    label = _("Sign in, and resign as %(guest)s") % {"guest": guest.username}
    form.fields["resign"] = forms.BooleanField(label=label)
    for field in form.fields.values():
        if isinstance(field.widget, forms.PasswordInput):
            field.widget.render_value = True
    text = _(
        "In this browser you are %(guest)s, who is playing against %(name)s. Nobody can have two "
        "seats, so signing in here resigns that game. To keep it, sign in with another browser."
    )
    raise forms.ValidationError(text % {"guest": guest.username, "name": user.username})


class SignUpForm(ServiceForm):
    username = name_field(label=_("Player name"), help_text=_("Others will see it. No spaces."))
    password = new_password_field(label=_("Password"))
    email = email_field(
        label=_("E-mail (optional)"),
        help_text=_("To tell you when it is your turn, and in case you forget your password."),
        required=False,
    )
    is_program = forms.BooleanField(
        label=_("A program will play with this account"), required=False
    )

    def __init__(self, data: Any, guest: User | None = None) -> None:
        address = guest and (verified_address(guest) or pending_address(guest))
        super().__init__(data, initial={"email": as_written(address)} if address else None)
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = name_field(label=_("Name or e-mail"))
        self.fields["password"] = password_field(label=_("Password"))

    def clean(self) -> None:
        super().clean()
        if self.user:
            ask_before_resigning(self, self.request, self.user)


class AddressForm(ServiceForm):
    email = email_field(label=_("E-mail address"))


class ResetPasswordForm(forms.Form):
    """For allauth's PasswordResetFromKeyView, which builds it and calls `save`."""

    new_password = new_password_field(label=_("New password"), validators=[validate_password])

    def __init__(self, *, user: User, temp_key: str, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.user, self.request = user, request

    def clean(self) -> None:
        ask_before_resigning(self, self.request, self.user)

    def save(self) -> None:
        passwords.reset(self.user, self.cleaned_data["new_password"])


class PasswordForm(ServiceForm):
    password = password_field(label=_("Current password"))
    new_password = new_password_field(label=_("New password"))


class EmailForm(ServiceForm):
    email = email_field(label=_("New e-mail address"))
    password = password_field(label=_("Your password"))

    def __init__(self, data: Any) -> None:
        """An empty field is an error. Only the Remove button removes the address."""
        super().__init__(data)
        self.removing = "remove" in self.data
        self.fields["email"].required = not self.removing
        if not settings.SENDS_MAIL:
            self.fields["email"].widget = forms.HiddenInput()

    def clean_email(self) -> str:
        return "" if self.removing else str(self.cleaned_data["email"])


class ReachForm(AddressForm):
    password = password_field(label=_("Your password"))

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        if user.is_guest:
            del self.fields["password"]
            self.fields["email"].help_text = _("Our links bring you back from any browser.")


class CodeForm(ServiceForm):
    code = forms.CharField(
        label=_("The six-digit code"),
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class PreferencesForm(ServiceForm):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField()  # Replaced below. Declared here to fix the fields' order.
    is_program = forms.BooleanField(
        label=_("A program will play with this account"),
        help_text=_("Programs are marked as such and ranked apart."),
        required=False,
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in self.base_fields})
        self.fields["time_zone"] = time_zone_field(user.time_zone)


class NicknameForm(ServiceForm):
    nickname = forms.CharField(
        label=_("What do people call you?"),
        help_text=_("Such as María José. Others see it in your games and clubs."),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": LONGEST_NICKNAME}),
    )
    listed = forms.BooleanField(label=_("Let others find me with a search"), required=False)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"nickname": user.nickname, "listed": user.listed})
        if user.is_guest:
            del self.fields["listed"]

    def clean_nickname(self) -> str:
        return clean_nickname(self.cleaned_data["nickname"])


class TokenForm(ServiceForm):
    name = forms.CharField(label=_("What it is for"), max_length=60, required=False)
    scopes = forms.MultipleChoiceField(
        label=_("What it may do"),
        choices=Scope.choices,
        initial=[Scope.READ, Scope.PLAY],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one.")},
    )

    def __init__(self, data: Any, link: QueryDict) -> None:
        """A guide's link may fill it in: `?name=My+bot&scopes=read,play`."""
        asked = " ".join(link.getlist("scopes")).replace(",", " ").lower().split()
        initial: dict[str, Any] = {"scopes": asked} if asked else {}
        if name := one_line(link.get("name", ""))[:60]:
            initial["name"] = name
        super().__init__(data, initial=initial)
        self.unknown_scopes = [scope for scope in asked if scope not in Scope.values]


class DeletionForm(ServiceForm):
    password = password_field(label=_("Your password"))
