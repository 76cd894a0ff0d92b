"""How many games a tournament has, and how long it is likely to take."""

from dataclasses import dataclass, replace
from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chinchon_site.core.rates import Rate
from games.engine.rules import PRESETS
from games.lobby.length import SECONDS_A_TURN_AT_THE_TABLE, SHARE_OF_THE_CLOCK_USED, likely_visits
from games.models import HOUR
from games.play.durations import roughly
from games.tournaments.formats import schedule
from games.tournaments.formats.fixtures import LEAGUE
from games.tournaments.organising import Plan
from games.tournaments.rounds import BREAK
from games.tournaments.tables import TABLES_AT_ONCE

ESTIMATES = Rate("tournament-lengths", 600, 60)
# Assumptions: a round lasts as long as its slowest table, and people take a while to change seats.
SLOWEST_TABLE = 1.4
SECONDS_TO_CHANGE_TABLES = 300


@dataclass(frozen=True)
class Length:
    rounds: int
    games: int
    seconds: int
    headline: str
    detail: str


def likely_length(plan: Plan, players: int) -> Length:
    rounds = schedule.plan(plan.format, players, plan.terms.seats, plan.rounds)
    games = sum(size > 1 for tables in rounds for size in tables)
    seconds = _seconds(plan, rounds)
    figures = [
        ngettext("%(count)d round", "%(count)d rounds", len(rounds)) % {"count": len(rounds)},
        ngettext("%(count)d game", "%(count)d games", games) % {"count": games},
        _("about %(time)s") % {"time": roughly(seconds)},
    ]
    short = replace(plan.terms, rules=replace(plan.terms.rules, hands=PRESETS["corta"].hands))
    shorter = _seconds(replace(plan, terms=short), rounds)
    if plan.terms.at_once:
        detail = _("With %(count)d players.") % {"count": players}
    elif shorter < 0.8 * seconds:
        advice = _("Short games of three hands would make it %(time)s.")
        detail = advice % {"time": roughly(shorter)}
    else:
        detail = _("With %(count)d players. Short games suit a tournament.") % {"count": players}
    return Length(len(rounds), games, round(seconds), " · ".join(figures), detail)


def _seconds(plan: Plan, rounds: list[list[int]]) -> float:
    terms, pause = plan.terms, 0.0
    a_turn = terms.turn_seconds * SHARE_OF_THE_CLOCK_USED
    if plan.in_person:
        a_turn, pause = SECONDS_A_TURN_AT_THE_TABLE, SECONDS_TO_CHANGE_TABLES
    elif terms.turn_seconds < HOUR:
        a_turn, pause = min(a_turn, SECONDS_A_TURN_AT_THE_TABLE), BREAK.total_seconds()
    elif plan.format == LEAGUE:
        rounds = rounds[: ceil(len(rounds) / TABLES_AT_ONCE)]
    visits = sum(
        likely_visits(replace(terms, seats=seats)) * seats * (SLOWEST_TABLE if others else 1)
        for seats, *others in rounds
    )
    return visits * a_turn + pause * (len(rounds) - 1)
