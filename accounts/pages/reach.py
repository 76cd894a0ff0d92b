"""“Shall we let you know?”: the page, which also takes the form wherever else it is shown."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.auth import access
from accounts.models import User
from accounts.notifications import preferences
from accounts.notifications.models import Inbox
from accounts.pages import forms
from accounts.pages.navigation import onward, own_page, posted, shows_a_form
from accounts.pages.sign_in import tell_of_link
from accounts.services import email_addresses, guest_addresses
from accounts.services.selectors import pending_address
from chinchon_site.core.workloads import workload


@workload("passwords", "POST")
@own_page
@shows_a_form
def reach_page(request: HttpRequest, user: User) -> HttpResponse:
    after = get_next_redirect_url(request)
    if "code" in request.POST:
        return _confirm(request, user, after)
    kept = access.kept_by(request)
    form = forms.ReachForm(posted(request), user)
    if "remove" in request.POST and user.is_guest:
        email_addresses.change(user, "", kept=kept)
        messages.success(request, _("Your address is removed. You will get no more mail."))
    elif "resume" in request.POST:
        preferences.change(user, mail=Inbox.Mail.PROMPT)
    elif "again" in request.POST:
        email_addresses.send_link_again(user, after)
    elif not form.submit(email_addresses.change, user, onward=after, kept=kept):
        return render(request, "notifications/reach.html", {"form": form, "onward": after})
    elif preferences.read(user)["mail"] == Inbox.Mail.OFF:
        preferences.change(user, mail=Inbox.Mail.PROMPT)
    if request.session.get(auth.HASH_SESSION_KEY) != user.get_session_auth_hash():
        auth.update_session_auth_hash(request, user)
    if pending := pending_address(user):
        tell_of_link(request, pending)
    return onward(request, "reach")


def _confirm(request: HttpRequest, user: User, after: str | None) -> HttpResponse:
    form = forms.CodeForm(request.POST)
    if pending_address(user):  # Otherwise the form was sent twice, or the link was used first.
        if not form.submit(guest_addresses.confirm, user):
            return render(request, "notifications/reach.html", {"code_form": form, "onward": after})
        messages.success(request, _("Your e-mail address is confirmed."))
    return onward(request, "reach")
