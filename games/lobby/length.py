"""How long a game is likely to last. benchmarks/game_length.py measures lengths.json."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from chinchon_site.core.rates import Rate
from games.engine.rules import Rules
from games.lobby.terms import Terms
from games.models import HOUR
from games.play.durations import roughly

ESTIMATES = Rate("game-lengths", 600, 60)
# The number of turns is measured. These two are assumptions about people.
SECONDS_A_TURN_AT_THE_TABLE = 12
SHARE_OF_THE_CLOCK_USED = 0.5


@dataclass(frozen=True)
class Length:
    headline: str
    detail: str


def likely_length(terms: Terms) -> Length:
    turns_each = likely_turns(terms.rules, terms.seats) / terms.seats
    people = terms.seats - len(terms.bots)
    # Bots answer at once, and one person alone with them has no clock.
    unhurried = terms.turn_seconds * SHARE_OF_THE_CLOCK_USED if people > 1 else float("inf")
    at_one_sitting = turns_each * people * min(SECONDS_A_TURN_AT_THE_TABLE, unhurried)
    if people == 1 or terms.turn_seconds < HOUR:
        likely, detail = at_one_sitting, _("About %(turns)d turns each.")
    else:
        likely = turns_each * people * unhurried
        detail = _("About %(turns)d turns each, using half the time. At one sitting, %(time)s.")
    return Length(
        _("Likely length: %(time)s") % {"time": roughly(likely)},
        detail % {"turns": round(turns_each), "time": roughly(at_one_sitting)},
    )


def likely_turns(rules: Rules, seats: int) -> float:
    """Of all the players together. Between two measured limits it follows a straight line."""
    figures = _measured()[_nearest_preset(rules)][str(seats)]
    points = [(int(limit), turns) for limit, turns in figures["limits"].items()]
    (low, fewer), (high, more) = next(
        ends for ends in pairwise(points) if rules.limit <= ends[1][0]
    )
    turns: float = fewer + (more - fewer) * (rules.limit - low) / (high - low)
    return min(turns, rules.hands * figures["hand"]) if rules.hands else turns


def _nearest_preset(rules: Rules) -> str:
    """By what most changes the length of a hand: how easy it is to close."""
    if rules.close_loose_cards > 1:
        return "rioplatense"
    return "tradicional" if rules.wild == "none" else "as_de_oros"


@cache
def _measured() -> Any:
    return json.loads(Path(__file__).with_name("lengths.json").read_text(encoding="utf-8"))
