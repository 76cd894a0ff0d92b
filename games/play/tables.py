"""A game loaded with its seats, and the lock under which it changes."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import SELDOM_READ, User
from chinchon_site.core.prepared import prepared
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import Rules
from games.engine.shuffle import Seed
from games.engine.snapshot import from_snapshot
from games.engine.state import State
from games.models import TABLE_ID, Game, LoggedEvent, Reservation, Seat, Status
from games.play.origins import ORIGINS, Origin
from games.play.series import Series, hand_rules


class Table:
    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game = game
        self.seats = seats
        # What `view_json` has built, by version, seat and language.
        self.views: dict[tuple[int, int | None, str], bytes] = {}

    @classmethod
    def load(cls, game_id: str, *, lock: bool = False) -> "Table":
        for game in (_locked_game if lock else _game)(game_id):
            return cls(game, _seats(game_id)) if game.id == game_id else cls.load(game_id)
        raise NotFound

    @cached_property
    def chosen_rules(self) -> Rules:
        return Rules.from_dict(self.game.rules)

    @cached_property
    def rules(self) -> Rules:
        """Those that are played. In a series they differ from the chosen ones."""
        return hand_rules(self.chosen_rules) if self.game.at_once else self.chosen_rules

    @cached_property
    def series(self) -> Series | None:
        return self._series_among(games_at([self.game.table_id])) if self.game.at_once else None

    def forget_series(self) -> None:
        """Call it after changing any hand, so that `series` is read again."""
        vars(self).pop("series", None)

    def _series_among(self, games: Iterable[Game]) -> Series:
        own = self.game
        others = (game for game in games if game.table_id == own.table_id and game.id != own.id)
        return Series([own, *others], len(self.seats))

    def load_hands(self) -> list["Table"]:
        """The tables of its series in order, with this very object among them. Or only this one."""
        ids = [hand.id for hand in self.series.hands] if self.series else [self.game.id]
        return [self if each == self.game.id else Table.load(each) for each in ids]

    @property
    def status(self) -> str:
        """That of the cards on this table. A series' own game outlasts its first hand."""
        return self.state.status if self.game.hand_ended_at else self.game.status

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.game.hand_ended_at is not None

    @property
    def ended_at(self) -> datetime | None:
        return self.game.hand_ended_at or self.game.ended_at

    def is_out(self, seat: int) -> bool:
        """Out of the game, or of the whole series, which a hand that has ended cannot tell."""
        return seat in self.series.left if self.series else self.state.is_out(seat)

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
        return self.is_over and self.origin.shows_seed(self.game)

    def require_seed_shown(self) -> None:
        """Call it before showing any hidden card: it refuses until the seed is public."""
        if self.game.is_over and not self.has_started:
            raise Refused("game_not_finished", _("This game closed before any card was dealt."))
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
        if not self.game.private or self.seat_of(user):
            return True
        return self.origin.may_watch(self._own_game, user)

    @property
    def _own_game(self) -> Game:
        """Whoever may see a table may see all its hands."""
        return self.series.game if self.game.part_of_id and self.series else self.game

    def shown_to(self, user: User | None, invite: object = None) -> "Table":
        """A private game does not exist for anyone who may not watch it and is not invited."""
        if not (self.may_watch(user) or self.is_invited(user, invite) or self._asked(user)):
            raise NotFound
        return self

    def is_invited(self, user: User | None, invite: object) -> bool:
        return self.origin.is_invited(self._own_game, user, invite)

    def _asked(self, user: User | None) -> bool:
        """Whether a seat was reserved for them. Still true once closed, so their link works."""
        if user is None or self.has_started:
            return False
        return any(reservation.user_id == user.pk for reservation in self.reservations)

    def require_seat(self, user: User) -> Seat:
        if seat := self.shown_to(user).seat_of(user):
            return seat
        raise Refused("not_a_player")


def games_at(table_ids: Collection[str]) -> QuerySet[Game]:
    """The games of these tables, with every hand of those that are series."""
    return Game.objects.filter(Q(pk__in=table_ids) | Q(part_of__in=table_ids))


def load_series(tables: Iterable[Table]) -> None:
    """Reads `series` for a whole list in one query."""
    if wanting := [table for table in tables if table.game.at_once]:
        games = list(games_at({table.game.table_id for table in wanting}))
        for table in wanting:
            table.series = table._series_among(games)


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
    """For a later hand of a series, this is the table's own game, whose lock covers them all."""
    own = Game.objects.filter(pk=game_id).values_list(TABLE_ID)[:1]
    return Game.objects.select_for_update(no_key=True).filter(pk=own)


@prepared
def _seats(game_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(game_id=game_id).select_related("user").defer(*SELDOM_READ)


def log_of(game_id: str, after: int) -> QuerySet[LoggedEvent, tuple[Any, ...]]:
    rows = LoggedEvent.objects.filter(game_id=game_id, number__gt=after).order_by("number")
    return rows.values_list("number", "at", "type", "data")


# A bot's turn reads the log, and so does each other process that has a socket at the game.
read_log = prepared(log_of)


def visible_table(game_id: str, user: User | None, invite: object = None) -> Table:
    return Table.load(game_id).shown_to(user, invite)
