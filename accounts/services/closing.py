"""Deleting an account. An anonymous row stays, so that its opponents' history is whole."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from accounts.auth import bans, passwords
from accounts.auth.authentication import recheck_sockets
from accounts.avatars import NOBODY
from accounts.models import HeldName, User
from accounts.services import email_addresses, relations
from accounts.services.signals import account_closing, pre_account_closing
from chinchon_site.core.jobs import wake
from chinchon_site.core.transactions import write_transaction


def close_own_account(user: User, password: str = "") -> None:
    bans.require_free_to_delete(user)
    if not user.is_guest:
        passwords.confirm(user, password)
    close_account(user)


def close_account(user: User) -> None:
    with write_transaction():
        if not User.objects.locking().filter(pk=user.pk, closed_at=None).first():
            return
        more = _erase_some(user)
        if not user.is_guest:
            HeldName.hold(user.username)
        if user.former_key:
            HeldName.hold(user.former_key)
        user.tokens.all().delete()
        user.groups.clear()
        user.user_permissions.clear()
        email_addresses.forget(user)
        relations.forget(user)
        # A blank row overwrites every column, also any that is added later.
        blank = User(pk=user.pk, username=f"closed:{user.pk}", closed_at=timezone.now())
        blank.is_active, blank.is_guest, blank.is_program = False, user.is_guest, user.is_program
        blank.avatar = NOBODY
        blank.erase_at = blank.closed_at if more else None
        blank.set_unusable_password()  # Ends its sessions.
        blank.save(force_update=True)
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
        ).update(object_repr=blank.username)
        recheck_sockets(user.pk)
        if more:
            wake("erase_closed_accounts")


def erase_more(user_id: int) -> bool:
    """One more batch of a large account that has closed. Says whether more is left."""
    with write_transaction():
        closed = User.objects.locking().filter(pk=user_id, erase_at__isnull=False)
        if (user := closed.first()) and _erase_some(user):
            return True
        closed.update(erase_at=None)
        return False


def _erase_some(user: User) -> bool:
    answers = pre_account_closing.send(User, user=user) + account_closing.send(User, user=user)
    return any(more for _receiver, more in answers)
