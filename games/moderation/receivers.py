from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing, guest_adopted
from chinchon_site.core.transactions import delete_batch
from games.moderation.models import Decision, Measure, Trace


@receiver(account_closing)
def forget_case(user: User, **kwargs: Any) -> bool:
    """What they decided as a moderator stays in the log, as by "Anonymous"."""
    user.sanctions.all().delete()
    Trace.objects.filter(user=user).delete()
    theirs = Decision.objects.filter(player=user), Measure.objects.filter(seat__user=user)
    return any(map(delete_batch, theirs))


@receiver(guest_adopted)
def hand_over_case(guest: User, user: User, **kwargs: Any) -> None:
    """Signing in to another account sheds no ban."""
    guest.sanctions.update(user=user)
    Decision.objects.filter(player=guest).update(player=user)
    known = Trace.objects.filter(user=user).values("digest")
    Trace.objects.filter(user=guest).exclude(digest__in=known).update(user=user)
