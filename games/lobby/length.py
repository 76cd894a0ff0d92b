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
# Turns and visits are measured. These two are assumptions about people.
SECONDS_A_TURN_AT_THE_TABLE = 12
SHARE_OF_THE_CLOCK_USED = 0.5


@dataclass(frozen=True)
class Length:
    headline: str
    detail: str
    time: str


def likely_length(terms: Terms) -> Length:
    turns_each, visits = likely_turns_of(terms) / terms.seats, likely_visits(terms)
    people = terms.seats - len(terms.bots)
    # Bots answer at once, and one person alone with them has no clock.
    unhurried = terms.turn_seconds * SHARE_OF_THE_CLOCK_USED if people > 1 else float("inf")
    at_one_sitting = turns_each * people * min(SECONDS_A_TURN_AT_THE_TABLE, unhurried)
    likely = visits * people * unhurried
    if people == 1 or terms.turn_seconds < HOUR:
        likely, detail = at_one_sitting, _("About %(turns)d turns each.")
    elif terms.at_once:
        detail = _("About %(visits)d visits each, using half the time.")
    else:
        detail = _("About %(turns)d turns each, using half the time. At one sitting, %(time)s.")
    figures = {"turns": round(turns_each), "visits": round(visits), "time": roughly(at_one_sitting)}
    time = roughly(likely)
    return Length(_("Likely length: %(time)s") % {"time": time}, detail % figures, time)


def likely_visits(terms: Terms) -> float:
    """Of each player. A visit holds one turn, or one in each of the hands at once."""
    if not terms.at_once:
        return likely_turns(terms.rules, terms.seats) / terms.seats
    visits: float = _figures(terms.rules, terms.seats)["visits"][str(terms.at_once)]
    return visits


def likely_turns_of(terms: Terms) -> float:
    if not terms.at_once:
        return likely_turns(terms.rules, terms.seats)
    return terms.at_once * likely_turns(terms.rules.for_hands(1), terms.seats)


def likely_turns(rules: Rules, seats: int) -> float:
    """Of all the players together. Between two measured limits it follows a straight line."""
    figures = _figures(rules, seats)
    points = [(int(limit), turns) for limit, turns in figures["limits"].items()]
    (low, fewer), (high, more) = next(
        ends for ends in pairwise(points) if rules.limit <= ends[1][0]
    )
    turns: float = fewer + (more - fewer) * (rules.limit - low) / (high - low)
    return min(turns, rules.hands * figures["hand"]) if rules.hands else turns


def _figures(rules: Rules, seats: int) -> Any:
    return _measured()[_nearest_preset(rules)][str(seats)]


def _nearest_preset(rules: Rules) -> str:
    """By what most changes the length of a hand: how easy it is to close."""
    if rules.close_loose_cards > 1:
        return "rioplatense"
    return "tradicional" if rules.wild == "none" else "as_de_oros"


@cache
def _measured() -> Any:
    return json.loads(Path(__file__).with_name("lengths.json").read_text(encoding="utf-8"))
