"""A rate limit on the work that a call causes, such as the moves of bots that follow a move.

A call is charged in advance for the most that it can cause, which also bounds the job queues.
"""

from accounts.models import User
from chinchon_site.core.rates import Rate
from games.engine.moves import Draw, Move
from games.models import Seat
from games.play import orders
from games.play.tables import Table

# For the routes that read a game's whole log: records, replays and reviews.
WHOLE_LOGS = Rate("whole-logs", 300, 60)
# The unit is one move by a bot or by standing orders. Other work is priced by how much it stores.
WORK = Rate("work", 2400, 60, shared_count=4000)
MOVES_A_TURN = 2
A_TABLE, A_SEAT = 10, 5
A_HAND_OF_A_FIELD = 150
AN_ENTRANT = 4
A_MOVE_REVIEWED = 2


def charge_for_table(user: User, seats: int, at_once: int | None = None) -> None:
    WORK.spend_by(user, (A_TABLE + A_SEAT * seats) * (at_once or 1))


def charge_for_field(user: User, hands: int) -> None:
    """Pays for the games that bots play when a contest gets its first entrant."""
    WORK.spend_by(user, A_HAND_OF_A_FIELD * hands)


def charge_for_entrants(user: User, count: int) -> None:
    """Pays for the entrants of a tournament in person, with their pairings and score pads."""
    WORK.spend_by(user, AN_ENTRANT * count)


def charge_for_seats(user: User, count: int) -> None:
    """Pays for the seats that one more entrant adds to an online tournament's games.

    The charge is capped, so that even the largest league of hands at once can be entered.
    """
    WORK.spend_by(user, min(A_SEAT * count, WORK.count // 2))


def charge_for_review(user: User, moves: int) -> None:
    """The charge is capped, so that even the longest game can be reviewed."""
    WORK.spend_by(user, min(A_MOVE_REVIEWED * moves, WORK.count // 2))


def charge_for_move(table: Table, user: User, move: Move) -> None:
    """The draw pays for the bots' replies, so that a turn that was begun can be finished."""
    if isinstance(move, Draw) and (bots := _bots_in(table)):
        WORK.spend_by(user, MOVES_A_TURN * bots)


def charge_for_orders(table: Table, user: User, seat: Seat) -> None:
    """Changing orders costs only the turns that it adds to them."""
    if turns := orders.MOST_TURNS - (seat.orders["turns_left"] if seat.orders else 0):
        WORK.spend_by(user, turns * MOVES_A_TURN * (1 + _bots_in(table)))


def _bots_in(table: Table) -> int:
    still_in = table.state.standings.seats_in if table.has_started else ()
    return sum(bool(table.seats[number].bot) for number in still_in)
