from typing import Any

from django.dispatch import receiver

from accounts.models import HeldName, User
from accounts.services.signals import account_closing


@receiver(account_closing)
def hold_name(user: User, **kwargs: Any) -> None:
    """A guest's name was made up, and a row that is blank already has none."""
    if not (user.is_guest or user.closed_at):
        HeldName.hold(user.username)
