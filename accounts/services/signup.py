"""Opening an account, or turning a guest's into a full one."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError

from accounts.auth import access, passwords
from accounts.models import User
from accounts.names import TAKEN, clean_name, look_key, validate_name
from accounts.screening.check import Screen
from accounts.services import email_addresses
from accounts.services.selectors import locked, verified_address
from accounts.services.signals import account_changed
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import lock_name, write_transaction


def sign_up(
    username: str,
    password: str,
    email: str = "",
    guest: User | None = None,
    kept: access.Kept = access.NOTHING,
    **preferences: Any,
) -> User:
    """With `guest`, that same account gets the name and password, and so keeps its games.

    Anyone who read a guest's mail could have signed in, so a guest with a confirmed address loses
    all access but `kept`.
    """
    faults = {"username": _name_faults(username, guest), "password": passwords.faults(password)}
    if (nickname := preferences.get("nickname", "")) != (guest.nickname if guest else ""):
        faults["display_name"] = Screen(names=True).faults(nickname)
    if any(faults.values()):
        raise Invalid({field: texts for field, texts in faults.items() if texts})
    hashed = passwords.hash_of(password)  # Slow, so outside the transaction.
    with write_transaction():
        user = locked(guest) if guest else User()
        if guest and not user.is_guest:
            raise Refused("not_a_guest")
        lock_name(look_key(clean_name(username)))
        if User.objects.name_is_taken(username, asker=guest):  # Again, under the lock.
            raise Invalid({"username": [TAKEN]})
        if guest and verified_address(user):
            access.revoke_all(user, kept)
        vars(user).update(preferences, username=username, password=hashed, is_guest=False)
        try:
            user.save()
        except IntegrityError:
            raise Invalid({"username": [TAKEN]}) from None
        if guest:
            account_changed.send(User, user=user)
        email_addresses.give_first(user, email or "")
    return user


def _name_faults(username: str, guest: User | None) -> list[str]:
    try:
        validate_name(username)
    except ValidationError as error:
        return error.messages
    if User.objects.name_is_taken(username, asker=guest):
        return [str(TAKEN)]
    return Screen(names=True).faults(username)
