from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing, player_gone
from games.league.models import Application


@receiver([account_closing, player_gone])
def stop_waiting(user: User, **kwargs: Any) -> None:
    Application.objects.filter(user=user).delete()
