"""Passwords: long enough, not among the first that anyone would try, and never trimmed."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from django.contrib.auth.password_validation import CommonPasswordValidator, validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses
from accounts.auth import rates
from accounts.auth.authentication import recheck_sockets
from accounts.models import User
from accounts.names import search_key
from accounts.notifications import account_mail
from accounts.services.selectors import locked
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction

SHORTEST = 8
ADVICE = gettext_lazy("At least 8 characters. A few words work well.")
RESET_SUBJECT = gettext_lazy("Choose a new password for Chinchón")
# Until one verifies it, any number of accounts can name the same address.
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
    """Guards what a borrowed phone or a leaked token must not be able to do."""
    require_checkable(user)
    rates.PASSWORD_CHECKS.spend(user.pk)
    if not user.check_password(password):
        raise Invalid({"password": [_("That is not your password.")]})


def change(user: User, password: str, new_password: str) -> None:
    confirm(user, password)
    replace(user, new_password)


def replace(user: User, new_password: str) -> None:
    """Ends every session, since each holds a hash of the old password. Tokens stay."""
    if found := faults(new_password):
        raise Invalid({"new_password": found})
    user.password = hash_of(new_password)
    with write_transaction():
        locked(user)
        user.save(update_fields=["password"])
        recheck_sockets(user.pk)


def mail_reset_link(request: HttpRequest, email: str) -> None:
    """Does not let on whether any account has that address."""
    spellings, email = addresses.spellings(email), addresses.as_stored(email)
    rates.PASSWORD_RESETS.spend(client_address(request))
    rates.MAIL_TO_ONE_ADDRESS.spend(email)
    found = (filter_users_by_email(one, is_active=True, prefer_verified=True) for one in spellings)
    owners: list[User] = next(filter(None, found), [])
    for user in sorted(owners, key=lambda user: user.pk)[:MOST_RESET_MAILS]:
        key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        path = reverse("account_reset_password_from_key", args=key)
        account_mail.queue(user, email, RESET_SUBJECT, "accounts/mail/reset.txt", path)
