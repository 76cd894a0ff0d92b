from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing, guest_adopted


@receiver(account_closing)
def forget_all(user: User, **signal: object) -> None:
    user.saved_rules.all().delete()


@receiver(guest_adopted)
def adopt(guest: User, user: User, **signal: object) -> None:
    """Moves a guest's rules to their account, which keeps its own where a name is taken."""
    taken = list(user.saved_rules.values_list("folded_name", flat=True))
    guest.saved_rules.exclude(folded_name__in=taken).update(owner=user)
