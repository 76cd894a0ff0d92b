from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing
from games.review.models import Review


@receiver(account_closing)
def forget_all(user: User, **kwargs: Any) -> None:
    Review.objects.filter(seat__user=user).delete()
