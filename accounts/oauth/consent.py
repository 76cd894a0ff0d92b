"""The pages on which a person says yes or no to an app."""

from typing import Any

from authlib.oauth2 import OAuth2Error
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.oauth import authorizations, redirects, selectors, wording
from accounts.oauth.forms import DeviceForm
from accounts.oauth.models import App, Code
from accounts.oauth.server import server
from accounts.pages.navigation import members_page, shows_a_form
from chinchon_site.core.rates import Rate

GUESSES = Rate("user-codes", 30, 600)
# The site's own, less `form-action`: browsers hold to it every redirect that follows the form.
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


@never_cache
@shows_a_form
def authorize(request: HttpRequest) -> HttpResponse:
    """Always asks, since an app has no secret by which to prove that it is the same one."""
    user = signed_in(request)
    try:
        grant = server.get_consent_grant(request, end_user=user)
    except OAuth2Error as error:
        # Anyone can register an address, so a bare link must not send strangers there.
        if error.redirect_uri and user and not user.is_guest:
            return server.handle_error_response(request, error)
        fault = {"code": error.error, "description": error.get_error_description()}
        return render(request, "oauth/bad_request.html", fault, status=400)
    if user is None or user.is_guest:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        agreeing = user if _allows(request) else None
        return server.create_authorization_response(request, agreeing, grant)
    destination = redirects.destination(grant.redirect_uri or "")
    scopes = (grant.request.scope or "").split()
    response = _ask(request, grant.client.app, scopes, destination=destination)
    response["Content-Security-Policy"] = POLICY
    return response


@members_page
@shows_a_form
def device(request: HttpRequest, user: User) -> HttpResponse:
    form = DeviceForm(request.GET if "user_code" in request.GET else None)
    if form.is_valid():
        GUESSES.spend_by(user)
        code = selectors.device_code(form.cleaned_data["user_code"])
        if code and (response := _settle(request, user, code)):
            return response
        text = _("That code is wrong, used or too old. Check it, or ask the app for a new one.")
        form.add_error("user_code", text)
    return render(request, "oauth/device.html", {"form": form})


def _settle(request: HttpRequest, user: User, code: Code) -> HttpResponse | None:
    if request.method != "POST":
        if code.authorization_id or code.denied:
            return None
        return _ask(request, code.app, code.scopes, user_code=code.user_code)
    if not authorizations.answer_device(user, code, _allows(request)):
        return None
    if _allows(request):
        messages.success(request, _("Done. You can go back to %(app)s.") % {"app": code.app.name})
    else:
        messages.info(request, _("You have said no to %(app)s.") % {"app": code.app.name})
    return redirect("connected-apps")


def _ask(request: HttpRequest, app: App, scopes: list[str], **more: Any) -> HttpResponse:
    context = {"app": app, "powers": wording.powers(scopes), **more}
    return render(request, "oauth/consent.html", context)


def _allows(request: HttpRequest) -> bool:
    return "allow" in request.POST
