"""Taking and leaving seats before a game starts."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import bans
from accounts.models import Sanction, User
from accounts.notifications import inbox
from accounts.services.selectors import locked
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction
from games.lobby import company
from games.lobby.selectors import PACES
from games.models import Game, Reservation, Seat, Status, parties_to
from games.play import moves, notifications, vacations
from games.play.locks import lock_everything_at
from games.play.signals import game_cancelled, series_started
from games.play.tables import Table, locked_table
from games.play.topics import publish_table_changed


def join(
    user: User,
    game_id: str,
    invite: object = None,
    nonce: str = "",
    *,
    rated_if_possible: bool = False,
) -> Table:
    with write_transaction():
        locked(user)
        with locked_table(game_id) as table:
            if table.shown_to(user, invite).seat_of(user):
                raise Refused("already_seated")
            require_open(table)
            reservation = table.held_for(user)
            if not _free_seats(table):
                raise Refused("table_full", _("Every seat in this game is taken."))
            if not reservation and not table.seats_for_anyone:
                raise Refused("seat_reserved")
            company.require([user.pk, *table.company])
            if table.game.rated_if_possible and not (rated_if_possible and may_be_rated(user.pk)):
                table.game.rated_if_possible = False
                table.game.save(update_fields=["rated_if_possible"])
            seat_person(table, user, nonce)
            if reservation:
                reservation.answer = Reservation.Answer.ACCEPTED
                reservation.save(update_fields=["answer"])
            seats_changed(table)
            if reservation and not table.has_started:
                notifications.tell_accepted(reservation)
    return table


def may_be_rated(*people: int | None) -> bool:
    """Whether these people, by id, all have accounts and none is banned from rated play."""
    banned = bans.in_force(Sanction.Kind.RATED).values("user")
    return not User.objects.filter(Q(is_guest=True) | Q(pk__in=banned), pk__in=people).exists()


def add_bots(table: Table, levels: Sequence[str]) -> None:
    require_open(table)
    if table.game.rated:
        raise Invalid({"bots": [_("A rated game has no bots.")]})
    if table.game.at_once:
        raise Invalid({"bots": [_("Bots do not play several hands at once.")]})
    free = _free_seats(table)
    if len(levels) > len(free):
        raise Invalid({"bots": [_("There are more bots than free seats.")]})
    if len(levels) > table.seats_for_anyone:
        raise Refused("seat_reserved")
    company.require(table.company)
    for number, level in zip(free[len(free) - len(levels) :], levels, strict=True):
        add_seat(table, Seat(number=number, bot=level))
    seats_changed(table)


def leave(table: Table, seat: Seat) -> None:
    if table.game.status == Status.PLAYING:
        raise Refused("table_full", _("The game has started. To leave it, resign."))
    if table.game.is_over:
        raise Refused("game_not_playing")
    table.seats.remove(seat)
    seat.delete()
    if seat.user_id:
        inbox.publish_change(seat.user_id, table.game.id)
    # A challenge or a rematch is between certain people, and is off without one of them.
    if table.people and seat.user_id not in parties_to(table.reservations):
        seats_changed(table)
        notifications.tell_left(table, seat)
    else:
        close_table(table, by=seat.user_id)


def close_table(
    table: Table, why: notifications.Closure = "table_closed", by: int | None = None
) -> None:
    """Cancels a table whose game never started. `by` is the id of the person who did it."""
    game = table.game
    game.status = Status.CANCELLED
    game.ended_at = game.active_at = timezone.now()
    game.expires_at = game.remind_at = None
    game.save(update_fields=["status", "ended_at", "active_at", "expires_at", "remind_at"])
    game_cancelled.send(Game, table=table)
    notifications.tell_closed(table, why, by)
    publish_table_changed(game)


def require_open(table: Table) -> None:
    if table.has_started:
        raise Refused("table_full")
    if table.game.is_over:
        raise Refused("game_not_playing", _("This game has closed."))


def _free_seats(table: Table) -> list[int]:
    return sorted(set(range(table.game.seat_count)) - {seat.number for seat in table.seats})


def seat_person(table: Table, user: User, nonce: str) -> None:
    if table.game.rated and user.is_guest:
        raise Refused("account_needed")
    if table.game.rated and not table.game.part_of_id:
        bans.require_none(user, Sanction.Kind.RATED)
    away_until = vacations.away_until(user) if vacations.applies_to(table.game) else None
    number = _free_seats(table)[0]
    add_seat(table, Seat(number=number, user=user, nonce=nonce, away_until=away_until))


def add_seat(table: Table, seat: Seat) -> None:
    seat.game = table.game
    seat.save()
    table.seats = sorted([*table.seats, seat], key=lambda taken: taken.number)


def seats_changed(table: Table) -> None:
    if _free_seats(table) or table.game.waits_for_its_time:
        publish_table_changed(table.game)
    else:
        start(table)


def start(table: Table) -> None:
    if table.game.rated_if_possible:
        # Only now, since at a table with a starting time a player may leave or be banned first.
        table.game.rated = len(table.people) == 2 and may_be_rated(*table.company)
        table.game.rated_if_possible = False
        table.game.save(update_fields=["rated", "rated_if_possible"])
    moves.start(table)
    if table.game.stands_for_a_series:
        series_started.send(Game, table=table)
        table.forget_series()
    if busy := company.with_a_live_clock(table):
        # After the commit, because no other game may be locked while this one's inboxes are.
        transaction.on_commit(partial(_end_live_waits, busy), robust=True)


def _end_live_waits(people: list[int]) -> None:
    """Takes them off other open live tables, except scheduled ones: others count on those."""
    waiting = Game.objects.filter(PACES["live"], status=Status.OPEN, starts_at=None)
    waits = Seat.objects.filter(user__in=people, game__in=waiting).select_related("user")
    for wait in list(waits):
        with locked_table(wait.game_id) as table:
            if table.game.status == Status.OPEN and (seat := table.seat_of(wait.user)):
                lock_everything_at(Game.objects.filter(pk=wait.game_id))
                leave(table, seat)
                notifications.tell_seat_released(table, seat)
