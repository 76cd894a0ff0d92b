"""Tables before their game starts: opening, joining, leaving."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.base.refusals import Invalid, Throttled
from accounts.base.throttle import Rate
from accounts.base.transactions import write_transaction
from accounts.models import User
from accounts.relations import blocked_between
from accounts.selectors import locked
from games import clock, notices, play, vacations
from games.engine.rules import TRADITIONAL, Rules, preset_of
from games.engine.shuffle import seed_hash
from games.engine.snapshot import FORMAT
from games.models import DAY, Game, OnTimeout, Reservation, Seat, Status, new_game_id
from games.refusals import refuse
from games.tables import Table, locked_table
from games.topics import ring_lobby, ring_table_changed

MOST_OPEN_TABLES = 20
NEW_TABLES = Rate("tables", 120, 600)


@dataclass(frozen=True)
class Terms:
    """What is chosen on opening a table."""

    seats: int = 2
    rules: Rules = TRADITIONAL
    turn_seconds: int = DAY
    on_timeout: str = OnTimeout.AUTOPLAY
    allow_orders: bool = True
    rated: bool = False
    private: bool = False
    bots: Sequence[str] = ()

    def check(self) -> None:
        errors = {}
        if len(self.bots) >= self.seats:
            errors["bots"] = [_("There are too many bots: one seat is yours.")]
        if self.rated and (reasons := self._reasons_not_to_rate()):
            errors["rated"] = reasons
        if errors:
            raise Invalid(errors)

    def _reasons_not_to_rate(self) -> list[str]:
        faults = [
            (bool(self.bots), _("A rated game has no bots.")),
            (preset_of(self.rules) is None, _("A rated game uses a preset unchanged.")),
            (self.private and self.seats > 2, _("Private tables of three or four are unrated.")),
        ]
        return [reason for applies, reason in faults if applies]


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def open_table(user: User, terms: Terms, nonce: str = "", game_id: str = "") -> Table:
    """The opener takes the first seat and the bots the last ones. The door checks the terms."""
    secret = new_seed()
    game = Game(
        id=game_id or new_game_id(),
        seat_count=terms.seats,
        rules=terms.rules.to_dict(),
        preset=preset_of(terms.rules) or "",
        turn_seconds=terms.turn_seconds,
        on_timeout=terms.on_timeout,
        allow_orders=terms.allow_orders,
        rated=terms.rated,
        private=terms.private,
        invite=secrets.token_hex(12) if terms.private else "",
        seed=secret.hex(),
        seed_hash=seed_hash(secret),
        format=FORMAT,
    )
    clock.wait_for_players(game, game.created_at)
    with write_transaction():
        locked(user)
        if len(terms.bots) + 1 < terms.seats:
            require_room_for_a_table(user)
        game.save(force_insert=True)
        table = Table(game, [])
        _seat_person(table, user, nonce)
        for number, level in enumerate(terms.bots, terms.seats - len(terms.bots)):
            _add_seat(table, Seat(number=number, bot=level))
        _seats_changed(table)
    return table


def join(user: User, game_id: str, invite: object = None, nonce: str = "") -> Table:
    with write_transaction():
        locked(user)
        with locked_table(game_id) as table:
            if table.shown_to(user, invite).seat_of(user):
                raise refuse("already_seated")
            require_open(table)
            reservation = table.held_for(user)
            if not reservation and not table.seats_for_anyone:
                raise refuse("seat_reserved")
            if blocked_between(user, table.company):
                raise refuse("blocked")
            _seat_person(table, user, nonce)
            if reservation:
                reservation.answer = Reservation.Answer.ACCEPTED
                reservation.save(update_fields=["answer"])
            _seats_changed(table)
            if reservation and not table.has_started:
                notices.tell_accepted(reservation)
    return table


def add_bots(table: Table, levels: Sequence[str]) -> None:
    require_open(table)
    if table.game.rated:
        raise Invalid({"bots": [_("A rated game has no bots.")]})
    free = _free_seats(table)
    if len(levels) > len(free):
        raise Invalid({"bots": [_("There are more bots than free seats.")]})
    if len(levels) > table.seats_for_anyone:
        raise refuse("seat_reserved")
    for number, level in zip(free[len(free) - len(levels) :], levels, strict=True):
        _add_seat(table, Seat(number=number, bot=level))
    _seats_changed(table)


def leave(table: Table, seat: Seat) -> None:
    if table.game.status == Status.PLAYING:
        raise refuse("table_full", _("The game has started. To leave it, resign."))
    if table.game.is_over:
        raise refuse("game_not_playing")
    table.seats.remove(seat)
    seat.delete()
    # A challenge or a rematch is between certain people, and is off without one of them.
    called_off = table.held and any(
        seat.user_id in (each.host_id, each.user_id) for each in table.reservations
    )
    if table.people and not called_off:
        _seats_changed(table)
    else:
        close_table(table, by=seat.user_id)


def close_table(table: Table, why: notices.Closure = "table_closed", by: int | None = None) -> None:
    """Cancels a table whose game never started. `by` is the id of the person who did it."""
    game = table.game
    game.status = Status.CANCELLED
    game.ended_at = game.active_at = timezone.now()
    game.expires_at = None
    game.save(update_fields=["status", "ended_at", "active_at", "expires_at"])
    notices.tell_closed(table, why, by)
    ring_table_changed(game)
    ring_lobby(game)


def require_open(table: Table) -> None:
    if table.has_started:
        raise refuse("table_full")
    if table.game.is_over:
        raise refuse("game_not_playing", _("This table has closed."))


def require_room_for_a_table(user: User) -> None:
    if not settings.THROTTLE:
        return
    if Seat.objects.filter(user=user, game__status=Status.OPEN).count() >= MOST_OPEN_TABLES:
        detail = _("You are already waiting at %(count)d tables. Leave one first.")
        raise Throttled(60, detail % {"count": MOST_OPEN_TABLES})


def _free_seats(table: Table) -> list[int]:
    return sorted(set(range(table.game.seat_count)) - {seat.number for seat in table.seats})


def _seat_person(table: Table, user: User, nonce: str) -> None:
    if table.game.rated and user.is_guest:
        raise refuse("account_needed")
    away_until = vacations.away_until(user) if vacations.applies_to(table.game) else None
    number = _free_seats(table)[0]
    _add_seat(table, Seat(number=number, user=user, nonce=nonce, away_until=away_until))


def _add_seat(table: Table, seat: Seat) -> None:
    seat.game = table.game
    seat.save()
    table.seats = sorted([*table.seats, seat], key=lambda taken: taken.number)


def _seats_changed(table: Table) -> None:
    if _free_seats(table):
        ring_table_changed(table.game)
        ring_lobby(table.game)
    else:
        play.start(table)
