from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.activity.counting import count
from accounts.activity.models import Figure
from accounts.models import User


@receiver(post_save, sender=User)
def count_new_player(instance: User, created: bool, **kwargs: Any) -> None:
    if created and not instance.is_program:
        count(Figure.NEW_PLAYERS)
