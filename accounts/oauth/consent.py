"""The consent pages, on which a person allows or denies an app access to their account."""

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
# The site's policy without `form-action`, which would block the redirect back to the app.
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


@never_cache
@shows_a_form
def authorize(request: HttpRequest) -> HttpResponse:
    """Asks for consent every time: an app has no secret, so another could be using its id."""
    user = signed_in(request)
    try:
        grant = server.get_consent_grant(request, end_user=user)
    except OAuth2Error as error:
        return _bad_request(request, error)
    if user is None or user.is_guest:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        allow = "allow" in request.POST
        return server.create_authorization_response(request, user if allow else None, grant)
    destination = redirects.destination(grant.redirect_uri or "")
    scopes = (grant.request.scope or "").split()
    response = _ask(request, grant.client.app, scopes, destination=destination)
    response["Content-Security-Policy"] = POLICY
    return response


def _bad_request(request: HttpRequest, error: OAuth2Error) -> HttpResponse:
    """Redirects only to an app that this person has authorised. Others get a link to click.

    Anyone can register an app, so redirecting to them all is an open redirect (RFC 9700, 4.11.2).
    """
    context = {"code": error.error, "description": error.get_error_description()}
    if error.redirect_uri:
        back, user = server.handle_error_response(request, error), signed_in(request)
        client_id = server.create_oauth2_request(request).payload.client_id
        if user and user.authorizations.filter(app__client_id=client_id).exists():
            return back
        context |= {"back": back["Location"], "site": redirects.destination(error.redirect_uri)}
    return render(request, "oauth/bad_request.html", context, status=400)


@members_page
@shows_a_form
def device(request: HttpRequest, user: User) -> HttpResponse:
    form = DeviceForm(request.GET if "user_code" in request.GET else None)
    if form.is_valid():
        GUESSES.spend_by(user)
        code = selectors.device_code(form.cleaned_data["user_code"])
        if code and (response := _device_consent(request, user, code)):
            return response
        text = _("That code is wrong, used or too old. Check it, or ask the app for a new one.")
        form.add_error("user_code", text)
    return render(request, "oauth/device.html", {"form": form})


def _device_consent(request: HttpRequest, user: User, code: Code) -> HttpResponse | None:
    if request.method != "POST":
        if code.authorization_id or code.denied:
            return None
        return _ask(request, code.app, code.scopes, user_code=code.user_code)
    allow = "allow" in request.POST
    if not authorizations.answer_device(user, code, allow):
        return None
    if allow:
        messages.success(request, _("Done. You can go back to %(app)s.") % {"app": code.app.name})
    else:
        messages.info(request, _("You have said no to %(app)s.") % {"app": code.app.name})
    return redirect("connected-apps")


def _ask(request: HttpRequest, app: App, scopes: list[str], **more: Any) -> HttpResponse:
    context = {"app": app, "powers": wording.powers(scopes), **more}
    return render(request, "oauth/consent.html", context)
