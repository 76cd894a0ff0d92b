"""What is chosen on opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid
from games.engine.rules import TRADITIONAL, Rules, preset_of
from games.models import AT_ONCE, DAY, HOUR, OnTimeout
from games.play.tables import Table

STORED_AS_THEY_ARE = (
    "turn_seconds",
    "on_timeout",
    "allow_orders",
    "rated",
    "rated_if_possible",
    "private",
    "title",
    "at_once",
)
MOST_DAYS_AHEAD = 90


@dataclass(frozen=True)
class Terms:
    seats: int = 2
    rules: Rules = TRADITIONAL
    turn_seconds: int = DAY
    on_timeout: str = OnTimeout.AUTOPLAY
    allow_orders: bool = True
    rated: bool = False
    private: bool = False
    bots: Sequence[str] = ()
    title: str = ""
    starts_at: datetime | None = None
    at_once: int | None = None
    rated_if_possible: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.for_seats(self.seats))

    @classmethod
    def of(cls, table: Table) -> "Terms":
        stored = {name: getattr(table.game, name) for name in STORED_AS_THEY_ARE}
        bots = [seat.bot for seat in table.seats if seat.bot]
        return cls(table.game.seat_count, table.chosen_rules, bots=bots, **stored)

    def at_once_if_possible(self, at_once: int | None) -> "Terms":
        """Applies a default number of hands, unless bots or short turns rule it out."""
        return self if self.bots or self.turn_seconds < HOUR else replace(self, at_once=at_once)

    @property
    def can_be_rated(self) -> bool:
        return not self._reasons_not_to_rate()

    def check(self) -> None:
        errors = {}
        if len(self.bots) >= self.seats:
            errors["bots"] = [_("There are too many bots: one seat is yours.")]
        if self.at_once is not None:
            errors |= self._faults_of_a_series()
        if self.rated and (reasons := self._reasons_not_to_rate()):
            errors["rated"] = reasons
        if errors:
            raise Invalid(errors)

    def _faults_of_a_series(self) -> dict[str, list[str]]:
        faults = {}
        if self.at_once not in AT_ONCE:
            fault = _("From %(least)d to %(most)d hands can be played at once.")
            faults["at_once"] = [fault % {"least": AT_ONCE[0], "most": AT_ONCE[-1]}]
        elif self.turn_seconds < HOUR:
            faults["at_once"] = [_("Several hands at once need turns of an hour or more.")]
        if self.bots:
            faults["bots"] = [_("Bots do not play several hands at once.")]
        return faults

    def _reasons_not_to_rate(self) -> list[str]:
        faults = [
            (bool(self.bots), _("A rated game has no bots.")),
            (preset_of(self.rules, self.seats) is None, _("A rated game uses a preset unchanged.")),
            (self.private and self.seats > 2, _("Private games of three or more are unrated.")),
        ]
        return [reason for applies, reason in faults if applies]


def check_start(starts_at: datetime | None) -> None:
    """Not part of `Terms.check`, because a request may be retried after the starting time."""
    if starts_at is None:
        return
    if starts_at <= timezone.now():
        raise Invalid({"starts_at": [_("That time has passed. Choose a later one.")]})
    if starts_at > timezone.now() + timedelta(days=MOST_DAYS_AHEAD):
        fault = _("Choose a time within the next %(days)d days.") % {"days": MOST_DAYS_AHEAD}
        raise Invalid({"starts_at": [fault]})
