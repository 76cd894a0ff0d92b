"""A table as lists and the waiting room describe it to one visitor."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.avatars import Identity
from accounts.models import User
from games.engine.cards import code
from games.lobby.selectors import tables_of
from games.models import DAY, Game, Seat
from games.play import durations, rule_wording
from games.play.origins import Competition, competitions_of
from games.play.series import Hand
from games.play.tables import Table
from games.play.view import game_view, seat_identity, seat_name

TOTALS_A_LINE = 4


@dataclass(frozen=True)
class Chair:
    identity: Identity
    is_me: bool
    is_kept: bool = False
    is_away: bool = False


@dataclass(frozen=True)
class Score:
    identity: Identity
    total: int
    out: bool


@dataclass(frozen=True)
class TimeLeft:
    seconds: int

    def __str__(self) -> str:
        return durations.at_least(self.seconds)


class Summary:
    """It makes no query of its own, so a longer list needs no more queries."""

    def __init__(
        self, table: Table, user: User | None, competition: Competition | None = None
    ) -> None:
        self.table, self.game, self.competition = table, table.game, competition
        self.id, self.is_over = self.game.id, self.game.is_over
        self.my_seat = table.seat_of(user)
        self.my_reservation = table.held_for(user)
        self.my_turns = 0
        # The hand whose clock the row shows, and to which it leads. None except in a series.
        self._hand: Hand | None = None
        if series := table.series:
            mine = series.waiting_for(user.pk) if user else []
            self._hand = min(mine or series.unfinished or series.hands[:1], key=_soonest)
            self.my_turns = len(mine)
        self._shown = self._hand.game if self._hand else self.game
        self.is_my_turn = user is not None and self._shown.waiting_for_id == user.pk
        self.url = (
            competition.url if competition and self.is_over else self._shown.get_absolute_url()
        )

    @cached_property
    def chairs(self) -> list[Chair | None]:
        """One for each seat; None where it is free."""
        taken = {seat.number: self._chair(seat) for seat in self.table.seats}
        kept = (
            Chair(each.user.identity, each is self.my_reservation, is_kept=True)
            for each in self.table.held
        )
        return [taken.get(number) or next(kept, None) for number in range(self.game.seat_count)]

    @property
    def company(self) -> list[Chair]:
        """The others who sit here or are awaited. Someone who waits alone gets their own chair."""
        taken = [chair for chair in self.chairs if chair]
        return [chair for chair in taken if not chair.is_me] or taken

    @property
    def someone_is_away(self) -> bool:
        return any(chair and chair.is_away for chair in self.chairs)

    @property
    def awaited(self) -> list[str]:
        return [each.user.display_name for each in self.table.held]

    @property
    def i_am_host(self) -> bool:
        """Whether the seats that are kept were offered by me."""
        me = self.my_seat
        return any(me and each.host_id == me.user_id for each in self.table.held)

    @cached_property
    def free_seats(self) -> int:
        return self.game.seat_count - len(self.table.seats)

    @property
    def starts(self) -> str:
        """In the reader's time zone."""
        start = self.game.starts_at
        return capfirst(date_format(timezone.localtime(start), _("l j F, H:i"))) if start else ""

    @property
    def people(self) -> list[Identity]:
        return [self._identity(seat) for seat in self.table.people]

    @property
    def opponents(self) -> list[Identity]:
        return [self._identity(seat) for seat in self.table.seats if seat is not self.my_seat]

    @property
    def pace(self) -> str:
        if self.table.has_started and len(self.table.people) < 2:
            return _("No clock")
        return durations.pace(self.game.turn_seconds, self.game.at_once)

    @property
    def rules_title(self) -> str:
        return capfirst(rule_wording.title(self.table.chosen_rules, self.table.game.seat_count))

    @cached_property
    def differences(self) -> list[str]:
        return rule_wording.differences(self.table.chosen_rules, self.game.at_once)

    @property
    def rules_url(self) -> str:
        return rule_wording.rules_url(self.table.chosen_rules, self.game.at_once)

    @cached_property
    def view(self) -> dict[str, Any]:
        """A spectator's view: no list needs anybody's cards."""
        return game_view(self.table, None)

    @property
    def stage(self) -> str:
        """How far a game that has started has got."""
        if not (series := self.table.series):
            return _("Hand %(number)s") % {"number": self.table.state.hand_number}
        counts = {"ended": len(series.hands) - len(series.unfinished), "hands": len(series.hands)}
        if self.is_over or not counts["ended"]:
            return _("%(count)d hands at once") % {"count": len(series.hands)}
        return _("%(ended)d of %(hands)d hands played") % counts

    @property
    def discard_top(self) -> str | None:
        state = self._hand.state if self._hand else self.table.state
        return code(state.discards[-1]) if state and state.discards else None

    @property
    def scores(self) -> list[Score]:
        table = self.table
        totals = (table.series or table.state).totals
        return [
            Score(self._identity(seat), totals[seat.number], table.is_out(seat.number))
            for seat in table.seats
        ]

    @property
    def progress(self) -> str:
        """For someone who plays in it. The others' totals are in the order of `opponents`."""
        assert self.my_seat
        totals = [str(total) for total in (self.table.series or self.table.state).totals]
        mine = totals.pop(self.my_seat.number)
        text = ngettext(
            "you %(mine)s, rival %(others)s", "you %(mine)s, rivals %(others)s", len(totals)
        )
        space = "\N{NO-BREAK SPACE}" if len(totals) <= TOTALS_A_LINE else " "
        others = f"\N{NO-BREAK SPACE}/{space}".join(totals)
        return f"{self.stage} · {text % {'mine': mine, 'others': others}}"

    @property
    def i_am_out(self) -> bool:
        return bool(self.my_seat and self.table.is_out(self.my_seat.number))

    @property
    def is_paused(self) -> bool:
        return self._shown.clock_from is not None and self._shown.clock_from > timezone.now()

    @cached_property
    def time_left(self) -> TimeLeft | None:
        if self.competition:
            return _until(self.competition.closes_at)
        return None if self.is_paused else _until(self._shown.deadline)

    @property
    def expires_in(self) -> str:
        left = _until(self.game.expires_at)
        if left and left.seconds < DAY:  # The page's script counts this down.
            return format_html('<span data-seconds="{}">{}</span>', left.seconds, left)
        return durations.roughly(left.seconds) if left else ""

    def _chair(self, seat: Seat) -> Chair:
        away = seat.away_until is not None and seat.away_until > timezone.now()
        return Chair(seat_identity(self.table, seat), seat is self.my_seat, is_away=away)

    def _identity(self, seat: Seat) -> Identity:
        """A list has no room for usernames, but `seat_name` adds them to tell namesakes apart."""
        identity = seat_identity(self.table, seat)
        return replace(identity, name=seat_name(self.table, seat)) if seat.user else identity


def summarise(games: Iterable[Game], user: User | None) -> list[Summary]:
    tables = tables_of(games)
    competitions = competitions_of(table.game for table in tables)
    return [Summary(table, user, competitions.get(table.game.id)) for table in tables]


def _soonest(hand: Hand) -> datetime:
    return hand.game.deadline or datetime.max.replace(tzinfo=UTC)


def _until(moment: datetime | None) -> TimeLeft | None:
    return TimeLeft(max(0, int((moment - timezone.now()).total_seconds()))) if moment else None
