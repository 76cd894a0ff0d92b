"""A guest's e-mail address, and the mailed links that sign them in from any browser.

Only the guest can confirm the address, by the first mail's link or code. Until then it may be a
stranger's, so its link signs nobody in. These addresses are kept apart from the members', so a
guest can neither take a member's address nor learn that one has it.
"""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.addresses import as_stored
from accounts.auth import access, rates
from accounts.auth.access import NOTHING, Kept
from accounts.models import GuestAddress, User, new_link_secret
from accounts.notifications import account_mail
from accounts.services.selectors import locked
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Invalid, NotAuthenticated, Refused
from chinchon_site.core.transactions import write_transaction

LINK_LASTS = timedelta(days=7)
# Someone who sat down in several browsers is several guests with one address.
MOST_MAILS = 5
SALT = "guest link"
CONFIRM_SUBJECT = gettext_lazy("Confirm your e-mail address for Chinchón")
RETURN_SUBJECT = gettext_lazy("Your way back to your games of Chinchón")


def change(guest: User, email: str, onward: str | None = None, kept: Kept = NOTHING) -> None:
    """An empty `email` removes the address. `onward` is the page that the link leads to.

    Replacing a confirmed address revokes all access but `kept`, since anyone who read its mail
    could have signed in. The caller must renew its own session.
    """
    if email := as_stored(email):
        account_mail.require_mail()
    rates.MAIL_FROM_ONE_ACCOUNT.spend_by(guest)
    with write_transaction():
        if not locked(guest).is_guest:
            raise NotAuthenticated
        old = GuestAddress.objects.filter(user=guest).first()
        if old and old.email == email:
            _mail_link(old, onward)
            return
        if old:
            old.delete()
            account_mail.forget(guest)
        if old and old.verified:
            guest.set_unusable_password()
            guest.last_login = timezone.now()
            guest.save(update_fields=["password", "last_login"])
            access.revoke_all(guest, kept)
        if email:
            _mail_link(GuestAddress.objects.create(user=guest, email=email), onward)


def mail_fresh_links(request: HttpRequest, email: str, onward: str | None = None) -> None:
    """Never reveals whether a guest has that address."""
    account_mail.require_mail()
    email = as_stored(email)
    rates.PASSWORD_RESETS.spend(client_address(request))
    rates.MAIL_TO_ONE_ADDRESS.spend(("guest link", email))
    found = GuestAddress.objects.filter(email=email, verified=True, user__is_active=True)
    for address in found.order_by("-user__last_seen_at")[:MOST_MAILS]:
        _queue(address, onward)


def link(address: GuestAddress, onward: str | None = None) -> str:
    key = signing.dumps([address.pk, address.link_secret], salt=SALT)
    return reverse("guest_link", args=[key], query={"next": onward} if onward else None)


def address_of(key: str) -> GuestAddress | None:
    """None if the link has expired, or if it or another of that guest's has been used since."""
    try:
        pk, secret = signing.loads(key, salt=SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        return None
    working = GuestAddress.objects.filter(user__is_guest=True, user__is_active=True)
    return working.filter(pk=pk, link_secret=secret).select_related("user").first()


def is_for(key: str, user: User) -> bool:
    """Whether the link was sent to this person, however long ago."""
    try:
        pk, _secret = signing.loads(key, salt=SALT)
    except signing.BadSignature:
        return False
    return bool(pk == user.pk)


def use_link(address: GuestAddress) -> bool:
    """Confirms the address and ends every link sent so far. False if another request came first."""
    unused = GuestAddress.objects.filter(pk=address.pk, link_secret=address.link_secret)
    with write_transaction():
        return bool(unused.update(verified=True, link_secret=new_link_secret()))


def code_of(address: GuestAddress) -> str:
    """Six digits that confirm the address, and do nothing else."""
    digest = salted_hmac("guest code", address.link_secret, algorithm="sha256").hexdigest()
    return str(100_000 + int(digest, 16) % 900_000)


def confirm(guest: User, code: str) -> None:
    address = GuestAddress.objects.filter(user=guest, verified=False).first()
    if address is None:
        raise Refused("nothing_to_verify")
    rates.CODES_FROM_ONE_GUEST.spend_by(guest)
    # Also counted by address, or opening more guests would give more guesses.
    rates.CODES_FOR_ONE_ADDRESS.spend(address.email)
    if not constant_time_compare("".join(code.split()), code_of(address)):
        raise Invalid({"code": [_("That is not the code. Look in our latest mail.")]})
    use_link(address)


def _mail_link(address: GuestAddress, onward: str | None) -> None:
    rates.MAIL_TO_ONE_ADDRESS.spend(("guest address", address.email))
    _queue(address, onward)


def _queue(address: GuestAddress, onward: str | None) -> None:
    subject, name = (RETURN_SUBJECT, "return") if address.verified else (CONFIRM_SUBJECT, "confirm")
    template = f"accounts/mail/guest_{name}.txt"
    path = link(address, onward)
    account_mail.queue(address.user, address.email, subject, template, path, code=code_of(address))
