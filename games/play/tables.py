"""A game loaded with its seats, and the lock under which it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import SELDOM_READ, User
from chinchon_site.core.prepared import prepared
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import Rules
from games.engine.shuffle import Seed
from games.engine.snapshot import from_snapshot
from games.engine.state import State
from games.models import Game, Reservation, Seat, Status
from games.play.origins import ORIGINS, Origin


class Table:
    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game = game
        self.seats = seats

    @classmethod
    def load(cls, game_id: str, *, lock: bool = False) -> "Table":
        for game in (_locked_game if lock else _game)(game_id):
            return cls(game, _seats(game_id))
        raise NotFound

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.game.rules)

    @cached_property
    def state(self) -> State:
        """Only a game that has started has one."""
        assert self.game.snapshot is not None
        return from_snapshot(self.rules, self.game.snapshot)

    @property
    def origin(self) -> Origin:
        return ORIGINS[self.game.origin]

    @property
    def shows_seed(self) -> bool:
        return self.game.is_over and self.origin.shows_seed(self.game)

    def require_seed_shown(self) -> None:
        """Call it before showing any hidden card: it refuses until the seed is public."""
        if self.game.is_over and not self.has_started:
            raise Refused("game_not_finished", _("This table closed before any card was dealt."))
        if not self.shows_seed:
            raise Refused(self.origin.hidden_seed_code, self.origin.hidden_seed_detail(self.game))

    @property
    def has_started(self) -> bool:
        return self.game.started_at is not None

    @property
    def seed(self) -> Seed:
        return Seed(bytes.fromhex(self.game.seed), tuple(seat.nonce for seat in self.seats))

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id]

    @property
    def opener(self) -> Seat | None:
        """Whoever sat down first, of those who are still here."""
        return min(self.people, key=lambda seat: seat.pk, default=None)

    @property
    def people_still_in(self) -> list[Seat]:
        return [seat for seat in self.people if not self.state.is_out(seat.number)]

    @property
    def seat_on_turn(self) -> Seat | None:
        turn = self.state.turn if self.has_started else None
        return None if turn is None else self.seats[turn]

    @cached_property
    def reservations(self) -> list[Reservation]:
        return list(self.game.reservations.all())

    @property
    def held(self) -> list[Reservation]:
        """The reservations that keep a seat now."""
        if self.game.status != Status.OPEN:
            return []
        return [reservation for reservation in self.reservations if not reservation.answer]

    @property
    def company(self) -> list[int | None]:
        """The ids of the people who sit here or are awaited."""
        return [seat.user_id for seat in self.people] + [each.user_id for each in self.held]

    @property
    def seats_for_anyone(self) -> int:
        return self.game.seat_count - len(self.seats) - len(self.held)

    def held_for(self, user: User | None) -> Reservation | None:
        return next((each for each in self.held if user and each.user_id == user.pk), None)

    def seat_of(self, user: User | None) -> Seat | None:
        return next((seat for seat in self.people if user and seat.user_id == user.pk), None)

    def may_watch(self, user: User | None) -> bool:
        game = self.game
        return not game.private or bool(self.seat_of(user)) or self.origin.may_watch(game, user)

    def shown_to(self, user: User | None, invite: object = None) -> "Table":
        """A private game does not exist for anyone who may not watch it and is not invited."""
        if not (self.may_watch(user) or self.is_invited(user, invite) or self._asked(user)):
            raise NotFound
        return self

    def is_invited(self, user: User | None, invite: object) -> bool:
        return self.origin.is_invited(self.game, user, invite)

    def _asked(self, user: User | None) -> bool:
        """Whether a seat was reserved for them. Still true once closed, so their link works."""
        if user is None or self.has_started:
            return False
        return any(reservation.user_id == user.pk for reservation in self.reservations)

    def require_seat(self, user: User) -> Seat:
        if seat := self.shown_to(user).seat_of(user):
            return seat
        raise Refused("not_a_player")


@contextmanager
def locked_table(game_id: str) -> Iterator[Table]:
    """locks.py gives the order in which locks are taken."""
    with write_transaction():
        yield Table.load(game_id, lock=True)


@prepared
def _game(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id)


@prepared
def _locked_game(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)


@prepared
def _seats(game_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(game_id=game_id).select_related("user").defer(*SELDOM_READ)


def visible_table(game_id: str, user: User | None, invite: object = None) -> Table:
    return Table.load(game_id).shown_to(user, invite)
