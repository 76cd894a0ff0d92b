"""What becomes of a person's games when their account closes, or joins another."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closing, guest_adopted
from games import lobby, play
from games.engine.moves import Resign
from games.models import Game, Seat, UsedKey, Vacation
from games.selectors import unfinished_game_ids
from games.tables import locked_table
from games.topics import ring_table_changed


@receiver(account_closing)
def leave_all_games(user: User, **kwargs: Any) -> None:
    # Lock all first: resigning locks inboxes, for which a move in the next game may be waiting.
    games = Game.objects.filter(pk__in=unfinished_game_ids(user)).order_by("pk")
    for game_id in list(games.select_for_update(no_key=True).values_list("pk", flat=True)):
        with locked_table(game_id) as table:
            seat = table.seat_of(user)
            if seat is None or table.game.is_over:
                continue
            if not table.has_started:
                lobby.leave(table, seat)
            elif not table.state.is_out(seat.number):
                play.make_move(table, seat, Resign())
    Seat.objects.filter(user=user).update(away_until=None)
    Vacation.objects.filter(user=user).delete()
    UsedKey.objects.filter(user=user).delete()


@receiver(guest_adopted)
def hand_over_games(guest: User, user: User, **kwargs: Any) -> None:
    """Where both have a seat, the guest's stays behind: nobody sees two hands of one game."""
    for game_id in list(
        Seat.objects.filter(user=guest).order_by("game").values_list("game", flat=True)
    ):
        with locked_table(game_id) as table:
            if table.seat_of(user) is None:
                Seat.objects.filter(game=game_id, user=guest).update(user=user)
                Game.objects.filter(pk=game_id, waiting_for=guest).update(waiting_for=user)
                ring_table_changed(table.game)
