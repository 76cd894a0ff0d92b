"""The page that a guest's mailed link opens, and the one that mails a fresh link."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.auth import rates
from accounts.auth.authentication import signed_in
from accounts.pages import forms
from accounts.pages.navigation import onward, posted, shows_a_form
from accounts.services import guest_addresses, preferences
from accounts.services.selectors import verified_address
from chinchon_site.core.rates import client_address


@never_cache
@shows_a_form
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    """A GET only asks, as mail scanners open every link."""
    if request.method == "POST":
        rates.SIGN_IN.spend(client_address(request))
    visitor = signed_in(request)
    address = guest_addresses.address_of(key)
    confirms = address and not address.verified
    if visitor and guest_addresses.is_for(key, visitor) and not confirms:
        return onward(request, "my-games")
    if address is None:
        return render(request, "accounts/guest_link_expired.html")
    if confirms and visitor != address.user:
        code = guest_addresses.code_of(address)
        return render(request, "accounts/guest_code.html", {"code": code})
    other = visitor if visitor != address.user else None
    if request.method != "POST" or (other and "replace" not in request.POST):
        loses_games = other and other.is_guest and not verified_address(other)
        context = {"address": address, "other": other, "loses_games": loses_games}
        return render(request, "accounts/guest_link.html", context)
    if not guest_addresses.use_link(address):
        return redirect(request.get_full_path())
    guest = address.user
    if other:
        auth.logout(request)
    if visitor != guest:
        auth.login(request, guest)
    if confirms:
        messages.success(request, _("Your e-mail address is confirmed."))
    response = onward(request, "my-games")
    preferences.keep_language(response, guest.language)
    return response


@shows_a_form
def ask_for_link(request: HttpRequest) -> HttpResponse:
    form = forms.AddressForm(posted(request))
    after = get_next_redirect_url(request)
    sent = form.submit(guest_addresses.mail_fresh_links, request, onward=after)
    return render(request, "accounts/guest_link_request.html", {"form": form, "sent": sent})
