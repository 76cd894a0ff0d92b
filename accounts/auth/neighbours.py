"""Accounts that were opened from one address share limits, besides having their own.

Accounts are free, so one person could multiply any per-account limit by opening more.
A guest shares for as long as it is a guest, and a member for the first day. The two kinds are
counted apart, so that a guest whose neighbours have used everything up can sign up and go on.
"""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import CharField, Func, QuerySet, Value
from django.db.models.functions import Cast, Coalesce, NullIf
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from chinchon_site.core.rates import client_address, crowded
from chinchon_site.core.transactions import write_transaction

MEMBERS_SHARE_FOR = timedelta(days=1)


def guest_key(request: HttpRequest) -> str:
    return _key("guest", request)


def member_key(request: HttpRequest) -> str:
    return _key("member", request)


def caller_key(owner: str) -> Func:
    """An expression to group rows by: their `owner`'s address key, or else the owner's id."""
    return Coalesce(NullIf(f"{owner}__address_key", Value("")), Cast(owner, CharField()))


def require_room(user: User, rows: QuerySet[Any], owner: str, most: int) -> None:
    """Refuses if accounts from `user`'s address already own `most` of `rows`."""
    if settings.THROTTLE and user.address_key:
        theirs = rows.filter(**{f"{owner}__address_key": user.address_key})
        if theirs.count() >= most:
            raise crowded()


def release_members() -> None:
    """After their first day, members stop sharing limits."""
    older = User.objects.filter(
        address_key__gt="", is_guest=False, date_joined__lte=timezone.now() - MEMBERS_SHARE_FOR
    )
    with write_transaction():
        # Waiting for a row while holding others could deadlock. The next run gets the busy ones.
        idle = older.select_for_update(no_key=True, skip_locked=True)
        User.objects.filter(pk__in=idle).update(address_key="")


def _key(kind: str, request: HttpRequest) -> str:
    salt = f"{kind} address"
    return salted_hmac(salt, client_address(request), algorithm="sha256").hexdigest()[:32]
