"""Signing up, in and out, and the pages that the links in mail lead to."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import base36_to_int
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.addresses import as_written
from accounts.auth import access, neighbours, passwords, rates
from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages import forms
from accounts.pages.navigation import onward, posted
from accounts.pages.repeats import sent_before, sign_in_again
from accounts.services import preferences, signup
from accounts.services.selectors import verified_address
from chinchon_site.core.refusals import Refused
from chinchon_site.core.workloads import workload


@workload("passwords", "POST")
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = signed_in(request)
    if guest and not guest.is_guest:
        return onward(request, "home")
    form = forms.SignUpForm(posted(request), guest)
    if form.is_bound:
        rates.SIGN_UP.spend_for(request)
    repeated, name, password = sent_before(request), form["username"].data, form["password"].data
    details = preferences.guessed_from(request) | {"address_key": neighbours.member_key(request)}
    try:
        signed_up = form.submit(
            signup.sign_up, guest=guest, kept=access.kept_by(request), **details
        )
    except Refused as refusal:
        if not (repeated and refusal.code == "not_a_guest"):
            raise
        signed_up = False
    if signed_up:
        auth.login(request, form.result)
    elif not (repeated and sign_in_again(request, name, password)):
        return render(request, "accounts/sign_up.html", {"form": form})
    if (email := form.cleaned_data.get("email")) and not (
        signed_up and verified_address(form.result)
    ):
        tell_of_link(request, email)
    else:
        messages.success(request, _("Your account is ready."))
    return onward(request, "home")


def tell_of_link(request: HttpRequest, email: str) -> None:
    text = _("We have sent a link to %(email)s. Open it to confirm your address.")
    messages.success(request, text % {"email": as_written(email)})


class SignsOutAnother:
    """Signs the previous member out properly, which also ends their pushes and sockets."""

    request: HttpRequest

    def form_valid(self, form: Any) -> Any:
        if (user := signed_in(self.request)) and not user.is_guest and user != form.user:
            auth.logout(self.request)
        return super().form_valid(form)  # type: ignore[misc]


class SwitchAccount(SignsOutAnother, allauth.LoginView):  # type: ignore[misc]
    """Signs in as someone else. The current session lasts until the new password is accepted."""

    workloads = {"POST": "passwords"}
    form_class = forms.SignInForm

    def get_template_names(self) -> list[str]:
        return ["accounts/switch.html" if signed_in(self.request) else "accounts/sign_in.html"]

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(**context, onward=onward(self.request, "home").url)


class SignIn(allauth.LoginView):  # type: ignore[misc]
    workloads = {"POST": "passwords"}
    template_name = "accounts/sign_in.html"
    form_class = forms.SignInForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # allauth's own redirect is off, because it would stop guests from signing in too.
        if (user := signed_in(request)) and not user.is_guest:
            return onward(request, "home")
        return super().dispatch(request, *args, **kwargs)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = forms.AddressForm(posted(request))
    sent = form.submit(passwords.mail_reset_link, request, onward=get_next_redirect_url(request))
    return render(request, "accounts/forgotten_password.html", {"form": form, "sent": sent})


class KeepsSession:
    """Stops allauth from signing out a guest who opens a member's link: they would lose games."""

    def logout(self) -> None:
        pass


class ResetPassword(KeepsSession, SignsOutAnother, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    workloads = {"POST": "passwords"}
    template_name = "accounts/reset_password.html"
    form_class = forms.ResetPasswordForm
    reset_user: User | None = None

    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        if request.method == "POST":
            rates.PASSWORD_RESETS.spend_for(request)  # Even a bad link stores a key.
        repeated = sent_before(request)
        response = super().dispatch(request, uidb36, key)
        if repeated and self.reset_user is None:
            owner = User.objects.filter(pk=base36_to_int(uidb36)).first()
            password = request.POST.get("new_password", "")
            if sign_in_again(request, owner.username if owner else "", password):
                messages.success(request, _("Your password has been changed."))
                return onward(request, "home")
        return response

    def get_form_kwargs(self) -> Any:
        return super().get_form_kwargs() | {"request": self.request}


class ConfirmEmail(KeepsSession, allauth.ConfirmEmailView):  # type: ignore[misc]
    template_name = "accounts/confirm_email.html"

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # The link is used or expired. The page explains that.
            return redirect(self.request.path)
