"""Checking, changing and resetting passwords."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from django.contrib.auth.password_validation import CommonPasswordValidator, validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses
from accounts.auth import access, rates
from accounts.auth.access import NOTHING, Kept
from accounts.models import User
from accounts.names import search_key
from accounts.notifications import account_mail
from accounts.services.selectors import locked, require_same_password, verified_address
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction

SHORTEST = 8
ADVICE = gettext_lazy("At least 8 characters. A few words work well.")
RESET_SUBJECT = gettext_lazy("Choose a new password for Chinchón")
# Any number of accounts can have the same unverified address.
MOST_RESET_MAILS = 5
# Django's list is mostly English.
OBVIOUS_HERE = {word + tail for word in ("chinchon", "contrasena") for tail in ("", "1", "123")}


class PasswordRules(CommonPasswordValidator):
    def validate(self, password: str, user: object = None) -> None:
        if len(password) < SHORTEST:
            message = _("The password needs at least %(shortest)d characters.")
            raise ValidationError(message % {"shortest": SHORTEST})
        plain = search_key(password)
        if plain in self.passwords or plain in OBVIOUS_HERE or len(set(password)) == 1:
            raise ValidationError(_("That password is too easy to guess. Choose another."))

    def password_changed(self, password: str, user: User) -> None:
        """Django calls this after its own ways to set one: the admin and `changepassword`."""
        access.revoke_all(user)

    def get_help_text(self) -> str:
        return str(ADVICE)


def faults(password: str) -> list[str]:
    try:
        validate_password(password)
    except ValidationError as error:
        return error.messages
    return []


def hash_of(password: str) -> str:
    blank = User()
    blank.set_password(password)
    return blank.password


def require_checkable(user: User) -> None:
    rates.PASSWORD_CHECKS.require_left(user.pk)
    if user.is_guest:
        raise Refused("guest_account")


def confirm(user: User, password: str) -> None:
    """Asks for the password again, so that a borrowed phone or leaked token is not enough."""
    require_checkable(user)
    rates.PASSWORD_CHECKS.spend_by(user)
    if not user.check_password(password):
        raise Invalid({"password": [_("That is not your password.")]})


def change(user: User, password: str, new_password: str, kept: Kept = NOTHING) -> None:
    confirm(user, password)
    _replace(user, new_password, kept)


def reset(user: User, new_password: str) -> None:
    """With no verified address, the link went to the pending one, so that address stays."""
    _replace(user, new_password, keep_pending_address=not verified_address(user))


def _replace(
    user: User, new_password: str, kept: Kept = NOTHING, *, keep_pending_address: bool = False
) -> None:
    """Revokes all but `kept`. Django ends the sessions by itself."""
    if found := faults(new_password):
        raise Invalid({"new_password": found})
    hashed = hash_of(new_password)  # Slow, so outside the transaction.
    with write_transaction():
        locked(user)
        require_same_password(user)
        user.password = hashed
        user.save(update_fields=["password"])
        access.revoke_all(user, kept, keep_pending_address=keep_pending_address)


def mail_reset_link(request: HttpRequest, email: str, onward: str | None = None) -> None:
    """Never reveals whether an account has that address. `onward` is the link's `next`."""
    account_mail.require_mail()
    spellings, email = addresses.spellings(email), addresses.as_stored(email)
    rates.PASSWORD_RESETS.spend(client_address(request))
    rates.MAIL_TO_ONE_ADDRESS.spend(("reset", email))
    found = (filter_users_by_email(one, is_active=True, prefer_verified=True) for one in spellings)
    owners: list[User] = next(filter(None, found), [])
    for user in sorted(owners, key=lambda user: user.pk)[:MOST_RESET_MAILS]:
        # An unverified address may be mistyped, so it gets no link if there is a verified one.
        if (verified := verified_address(user)) and verified not in spellings:
            continue
        key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        query = {"next": onward} if onward else None
        path = reverse("account_reset_password_from_key", args=key, query=query)
        account_mail.queue(user, email, RESET_SUBJECT, "accounts/mail/reset.txt", path)
