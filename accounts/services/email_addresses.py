"""A person's e-mail address. A verified one stays in use until the new one is verified."""

from contextlib import suppress

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.addresses import as_stored
from accounts.auth import passwords, rates
from accounts.auth.access import NOTHING, Kept
from accounts.models import GuestAddress, User
from accounts.notifications import account_mail
from accounts.services import guest_addresses
from accounts.services.selectors import locked, pending_address, verified_address
from chinchon_site.core.refusals import Refused, Throttled
from chinchon_site.core.transactions import write_transaction

SUBJECT = gettext_lazy("Confirm your e-mail address for Chinchón")


def change(
    user: User, email: str, password: str = "", onward: str | None = None, kept: Kept = NOTHING
) -> None:
    """An empty `email` removes the address. `onward` is the page that the mailed link leads to."""
    if user.is_guest:
        guest_addresses.change(user, email, onward, kept)
        return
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
            ask_to_verify(user, email, onward)


def give_first(user: User, email: str) -> None:
    """On signing up. A guest's address stays only if named again, as it can reset the password."""
    as_guest = GuestAddress.objects.filter(user=user)
    confirmed = as_guest.filter(email=as_stored(email), verified=True).exists()
    as_guest.delete()
    address = EmailAddress(user=user, email=as_stored(email))
    if confirmed and address.set_verified(commit=False):
        address.set_as_primary()
    elif email:
        ask_to_verify(user, email)


def ask_to_verify(user: User, email: str, onward: str | None = None) -> None:
    """Behaves the same if another account has the address, so as not to reveal that."""
    address = EmailAddress.objects.create(user=user, email=as_stored(email))
    with suppress(Throttled):  # The link can be asked for again later.
        _send_link(address, onward)


def send_link_again(user: User, onward: str | None = None) -> None:
    account_mail.require_mail()
    if user.is_guest and (pending := pending_address(user)):
        guest_addresses.change(user, pending, onward)
        return
    address = EmailAddress.objects.filter(user=user, verified=False).first()
    if address is None:
        raise Refused("nothing_to_verify")
    rates.MAIL_FROM_ONE_ACCOUNT.spend_by(user)
    _send_link(address, onward)


def forget(user: User) -> None:
    User.objects.filter(pk=user.pk).update(email="")
    EmailAddress.objects.filter(user=user).delete()
    GuestAddress.objects.filter(user=user).delete()
    account_mail.forget(user)


def _send_link(address: EmailAddress, onward: str | None) -> None:
    rates.MAIL_TO_ONE_ADDRESS.spend(("verify", address.email))
    query = {"next": onward} if onward else None
    path = reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key], query=query)
    account_mail.queue(address.user, address.email, SUBJECT, "accounts/mail/verify.txt", path)
