"""A person's e-mail address. A verified one stays in use until the new one is verified."""

from contextlib import suppress

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.addresses import as_stored
from accounts.auth import passwords, rates
from accounts.models import User
from accounts.notifications import account_mail
from accounts.services.selectors import locked, verified_address
from chinchon_site.core.refusals import Refused, Throttled
from chinchon_site.core.transactions import write_transaction

SUBJECT = gettext_lazy("Confirm your e-mail address for Chinchón")


def change(user: User, email: str, password: str) -> None:
    """An empty `email` removes the address."""
    passwords.confirm(user, password)
    if email:
        account_mail.require_mail()
    rates.MAIL_FROM_ONE_ACCOUNT.spend_by(user)
    with write_transaction():
        locked(user)
        EmailAddress.objects.filter(user=user, verified=False).delete()
        if not email:
            forget(user)
        elif as_stored(email) != as_stored(verified_address(user) or ""):
            ask_to_verify(user, email)


def ask_to_verify(user: User, email: str) -> None:
    """Behaves the same if another account has the address, so as not to reveal that."""
    address = EmailAddress.objects.create(user=user, email=as_stored(email))
    with suppress(Throttled):  # The link can be asked for again later.
        _send_link(address)


def send_link_again(user: User) -> None:
    account_mail.require_mail()
    address = EmailAddress.objects.filter(user=user, verified=False).first()
    if address is None:
        raise Refused("nothing_to_verify")
    rates.MAIL_FROM_ONE_ACCOUNT.spend_by(user)
    _send_link(address)


def forget(user: User) -> None:
    User.objects.filter(pk=user.pk).update(email="")
    EmailAddress.objects.filter(user=user).delete()
    account_mail.forget(user)


def _send_link(address: EmailAddress) -> None:
    rates.MAIL_TO_ONE_ADDRESS.spend(address.email)
    path = reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])
    account_mail.queue(address.user, address.email, SUBJECT, "accounts/mail/verify.txt", path)
