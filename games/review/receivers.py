from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing
from chinchon_site.core.transactions import delete_batch
from games.review.models import Review


@receiver(account_closing)
def forget_all(user: User, **kwargs: Any) -> bool:
    return delete_batch(Review.objects.filter(seat__user=user))
