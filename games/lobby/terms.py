"""What is chosen on opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid
from games.engine.rules import TRADITIONAL, Rules, preset_of
from games.models import DAY, OnTimeout
from games.play.tables import Table

STORED_AS_THEY_ARE = ("turn_seconds", "on_timeout", "allow_orders", "rated", "private")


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

    @classmethod
    def of(cls, table: Table) -> "Terms":
        stored = {name: getattr(table.game, name) for name in STORED_AS_THEY_ARE}
        bots = [seat.bot for seat in table.seats if seat.bot]
        return cls(table.game.seat_count, table.rules, bots=bots, **stored)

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
            (self.private and self.seats > 2, _("Private tables of three or more are unrated.")),
        ]
        return [reason for applies, reason in faults if applies]
