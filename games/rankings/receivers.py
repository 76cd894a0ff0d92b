from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import NAME_COLUMNS, User
from accounts.services.signals import guest_adopted
from games.models import Game, Seat, Status
from games.play.signals import game_finished, games_locked
from games.play.tables import Table
from games.rankings import bot_records
from games.rankings.models import ALL_TIME
from games.rankings.performances import record_performances
from games.rankings.ratings import locked_ratings, rate_game
from games.rankings.search import index_name


@receiver(game_finished)
def count_game(table: Table, **kwargs: Any) -> None:
    record_performances(table)
    if table.game.rated:
        rate_game(table.game)
    elif len(table.people) == 1 and table.people[0].user_id:
        bot_records.forget(table.people[0].user_id)


@receiver(guest_adopted)
def count_the_guests_games(user: User, **kwargs: Any) -> None:
    bot_records.forget(user.pk)


@receiver(post_save, sender=User)
def reindex_name(instance: User, update_fields: Collection[str] | None, **kwargs: Any) -> None:
    if update_fields is None or {*NAME_COLUMNS} & {*update_fields}:
        index_name(instance)


@receiver(games_locked)
def lock_their_ratings(games: QuerySet[Game], **kwargs: Any) -> None:
    seats = Seat.objects.filter(game__in=games.filter(rated=True, status=Status.PLAYING))
    # The lock on a player's all-time rating also protects their monthly ratings.
    locked_ratings(sorted(set(seats.values_list("user", flat=True))), ALL_TIME)
