"""What becomes of a person's games when their account closes, or joins another."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from accounts.notifications import inbox
from accounts.services.relations import blocked_between
from accounts.services.signals import pre_account_closing, pre_guest_adopted
from games.clocks import vacations
from games.engine.moves import Resign
from games.lobby import seating
from games.lobby.selectors import reservations_of, unfinished_game_ids
from games.models import Game, Seat, UsedKey, Vacation
from games.play import moves, notifications
from games.play.locks import lock_everything_at
from games.play.tables import Table, locked_table
from games.play.topics import ring_table_changed


@receiver(pre_account_closing)
def leave_all_games(user: User, **kwargs: Any) -> None:
    lock_everything_at(Game.objects.filter(_seating(user) | _offering(user)), user)
    for game_id in unfinished_game_ids(user):
        with locked_table(game_id) as table:
            seat = table.require_seat(user)
            if not table.has_started:
                seating.leave(table, seat)
            elif not table.state.is_out(seat.number):
                moves.make_move(table, seat, Resign())
    Seat.objects.filter(user=user).update(away_until=None)
    Vacation.objects.filter(user=user).delete()
    UsedKey.objects.filter(user=user).delete()


@receiver(pre_guest_adopted)
def hand_over_games(guest: User, user: User, **kwargs: Any) -> None:
    """The account takes the guest's seats, on its own vacation, and hears of the turns waiting."""
    theirs = _seating(guest) | _offering(guest, user)
    lock_everything_at(Game.objects.filter(theirs), guest, user)
    away_until, now, news = vacations.away_until(user), timezone.now(), []
    for game_id in Seat.objects.filter(user=guest).values_list("game", flat=True):
        with locked_table(game_id) as table:
            seat = table.seat_of(guest)
            if seat is None or not _may_take_a_seat(user, table):
                continue
            seat.user = user
            seat.save(update_fields=["user"])
            if not table.game.is_over:
                vacations.set_clock(table, seat, away_until, now)
            if table.game.waiting_for_id == guest.pk:
                table.game.waiting_for = user
                table.game.save(update_fields=["waiting_for"])
                news += notifications.of_the_turn_so_far(table, seat)
            ring_table_changed(table.game)
    inbox.post(news)


def _seating(user: User) -> Q:
    return Q(pk__in=Seat.objects.filter(user=user).values("game"))


def _offering(*people: User) -> Q:
    return Q(pk__in=reservations_of([person.pk for person in people]).values("game"))


def _may_take_a_seat(user: User, table: Table) -> bool:
    """Nobody sees two hands of one game, and signing in is no way round a block."""
    if table.seat_of(user):
        return False
    return table.has_started or not blocked_between(user, table.company)
