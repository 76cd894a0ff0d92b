"""A person's own account: preferences, password, e-mail, tokens and data."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import as_written
from accounts.auth import access, passwords, rates, tokens
from accounts.auth.authentication import signed_in
from accounts.avatars import AVATARS, Identity
from accounts.models import User
from accounts.pages import forms
from accounts.pages.navigation import members_page, onward, own_page, posted
from accounts.pages.repeats import sent_before
from accounts.pages.sign_in import tell_of_link
from accounts.services import closing, email_addresses, export, preferences
from accounts.services.selectors import pending_address
from chinchon_site.core.paging import paginate
from chinchon_site.core.workloads import workload


@own_page
def hub(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/hub.html", {"account": export.account_details(user)})


@own_page
def edit_preferences(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.PreferencesForm(posted(request), user)
    if not form.submit(preferences.update, user):
        return render(request, "accounts/preferences.html", {"form": form})
    with translation.override(user.language):
        messages.success(request, _("Your preferences are saved."))
    response = redirect("account")
    preferences.keep_language(response, user.language)
    return response


@own_page
def edit_nickname(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.NicknameForm(posted(request), user)
    if not form.submit(preferences.update, user):
        return render(request, "accounts/nickname.html", {"form": form})
    messages.success(request, _("Others now see you as %(name)s.") % {"name": user.display_name})
    return onward(request, "account")


@own_page
def choose_avatar(request: HttpRequest, user: User) -> HttpResponse:
    if (avatar := request.POST.get("avatar")) in AVATARS:
        preferences.update(user, avatar=avatar)
        return onward(request, "account")
    if request.method == "POST":
        messages.error(request, _("Tap one of these pictures."))
    choices = [Identity(str(label), name) for name, label in AVATARS.items()]
    return render(request, "accounts/avatar.html", {"choices": choices})


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's language switch, also saved to the account so that its mail uses it."""
    language = request.POST.get("language")
    if (user := signed_in(request)) and language in dict(settings.LANGUAGES):
        preferences.update(user, language=language)
    return i18n.set_language(request)


@workload("passwords", "POST")
@members_page
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.PasswordForm(posted(request))
    pending = pending_address(user)
    if not form.submit(passwords.change, user, kept=access.kept_by(request)):
        return render(request, "accounts/change_password.html", {"form": form})
    auth.update_session_auth_hash(request, user)
    messages.success(request, _("Your password has been changed."))
    if pending:
        text = _(
            "We have removed %(email)s, which was not confirmed. If it is yours, add it again."
        )
        messages.info(request, text % {"email": as_written(pending)})
    return redirect("account")


@workload("passwords", "POST")
@members_page
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.EmailForm(posted(request))
    if "again" in request.POST:
        email_addresses.send_link_again(user)
    elif not form.submit(email_addresses.change, user):
        context = {"form": form, "account": export.account_details(user)}
        return render(request, "accounts/change_email.html", context)
    if pending := pending_address(user):
        tell_of_link(request, pending)
    elif form.removing:
        messages.success(request, _("Your address is removed. You will get no more mail."))
    return redirect("account_email")


@members_page
def own_tokens(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.TokenForm(posted(request), request.GET)
    if form.is_bound:
        rates.NEW_TOKENS.spend_for(request)
    if form.is_valid() and sent_before(request):
        text = _("That token was made already. If you did not copy it, revoke it and make another.")
        messages.info(request, text)
        return redirect("account_tokens")
    # No redirect here, because the secret would have to be stored to survive it.
    secret = form.result if form.submit(tokens.issue, user) else None
    page = paginate(request, user.tokens.filter(authorization=None), ["-id"])
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "page": page})


@require_POST
@own_page
def revoke_token(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    access.revoke_token(user, token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("account_tokens")


@workload("downloads")
@require_safe
@own_page
def export_data(request: HttpRequest, user: User) -> StreamingHttpResponse:
    return export.download(user)


@workload("passwords", "POST")
@own_page
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    form = (forms.ServiceForm if user.is_guest else forms.DeletionForm)(posted(request))
    if not form.submit(closing.close_own_account, user):
        return render(request, "accounts/delete.html", {"form": form})
    auth.logout(request)
    messages.success(request, _("Your account has been deleted. Thank you for playing."))
    return redirect("home")
