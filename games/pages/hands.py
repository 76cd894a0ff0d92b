"""Which hand of a series its page opens on. static/table/series.js chooses the following ones."""

from accounts.models import User
from games.models import Seat
from games.play.series import Hand
from games.play.tables import Table


def seen_by_hand(table: Table, user: User | None) -> dict[str, int]:
    """The last event that a player has seen in each hand. Empty unless they sit at a series."""
    if not (table.series and table.seat_of(user)):
        return {}
    seats = Seat.objects.filter(game__in=[hand.id for hand in table.series.hands], user=user)
    return dict(seats.values_list("game_id", "seen"))


def hand_to_open(table: Table, user: User | None, seen: dict[str, int]) -> Table:
    """The first hand with a turn or an unseen showdown for the visitor, else one that goes on."""
    assert table.series
    seat = table.seat_of(user)

    def waits(hand: Hand) -> bool:
        if seat is None or table.is_out(seat.number):
            return False
        has_unseen_showdown = any(hand.points or ()) and seen[hand.id] < hand.game.version
        return hand.turn == seat.number or has_unseen_showdown

    hands = table.series.hands
    hand = [*filter(waits, hands), *table.series.unfinished, *hands][0]
    return table if hand.id == table.game.id else Table.load(hand.id)
