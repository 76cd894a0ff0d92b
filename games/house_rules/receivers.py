from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing, guest_adopted


@receiver(account_closing)
def delete_saved_rules(user: User, **signal: object) -> None:
    user.saved_rules.all().delete()


@receiver(guest_adopted)
def adopt(guest: User, user: User, **signal: object) -> None:
    """Moves a guest's saved rules to their account, except those whose name it already uses."""
    taken = list(user.saved_rules.values_list("folded_name", flat=True))
    guest.saved_rules.exclude(folded_name__in=taken).update(owner=user)
