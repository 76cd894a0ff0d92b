"""What is chosen on opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid
from games.engine.rules import TRADITIONAL, Rules, preset_of
from games.models import DAY, OnTimeout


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
            (self.private and self.seats > 2, _("Private tables of three or more are unrated.")),
        ]
        return [reason for applies, reason in faults if applies]
