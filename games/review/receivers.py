from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing
from chinchon_site.core.transactions import delete_batch
from games.play.signals import game_finished
from games.play.tables import Table
from games.review import precision
from games.review.models import Precision, Review


@receiver(account_closing)
def delete_reviews(user: User, **kwargs: Any) -> bool:
    theirs = Review.objects.filter(seat__user=user), Precision.objects.filter(seat__user=user)
    return any(map(delete_batch, theirs))


@receiver(game_finished)
def judge_a_contest_game(table: Table, **kwargs: Any) -> None:
    for seat in table.people:
        if table.origin.makes_entries and not seat.left:
            precision.ask_for(seat)
