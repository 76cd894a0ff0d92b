"""What a close or a timeout would cost a player, from public facts and their own cards."""

from dataclasses import replace
from typing import Literal

from games.bots.plain import closes_in_reach
from games.engine.cards import HAND_SIZE
from games.engine.deck import deck_for
from games.engine.melds import Closing
from games.engine.rules import Rules
from games.engine.sight import view_of
from games.engine.standings import Standings
from games.models import OnTimeout, Seat
from games.play.tables import Table

TIMEOUTS_TO_FORFEIT = 3
TIMEOUTS_TO_ABANDON = 2

CloseWarning = Literal["loses", "out", "reenters", "behind"]
Timeout = Literal["autoplay", "forfeit", "cancel"]


def close_warning(
    rules: Rules, standings: Standings, seat: int, closing: Closing
) -> CloseWarning | None:
    """The rivals' cards are hidden, so this tries their lowest and highest possible scores."""

    def scored(theirs: int) -> Standings:
        points = dict.fromkeys(standings.seats_in, theirs) | {seat: closing.points}
        return standings.score_hand(rules, points)

    if closing.wins:
        return None
    worst = scored(0)
    if worst.reentries_used[seat] > standings.reentries_used[seat]:
        return "reenters"
    if not _has_lost(worst, seat):
        return None
    if _has_lost(scored(_most_points(rules)), seat):
        return "loses"
    return "out" if worst.is_out(seat) else "behind"


def warning_at(table: Table, seat: int, closing: Closing) -> CloseWarning | None:
    """A series can be lost only in its last unfinished hand, and by the series' totals."""
    standings = table.state.standings
    if series := table.series:
        if len(series.unfinished) > 1:
            return None
        standings = replace(standings, totals=series.totals)
    return close_warning(table.rules, standings, seat, closing)


def faces_risky_close(table: Table, seat: Seat) -> bool:
    """Whether the seat on turn could close this turn, but only in ways that carry a warning."""
    closes = closes_in_reach(view_of(table.state, seat.number)).values()
    return bool(closes) and all(warning_at(table, seat.number, each) for each in closes)


def next_timeout(table: Table, seat: Seat) -> Timeout:
    """What this seat's running out of time would do now."""
    people = table.people_still_in
    if people and all(each.missed + (each is seat) >= TIMEOUTS_TO_ABANDON for each in people):
        return "cancel"
    last = table.game.on_timeout == OnTimeout.FORFEIT or seat.missed + 1 >= TIMEOUTS_TO_FORFEIT
    return "forfeit" if last else "autoplay"


def _has_lost(standings: Standings, seat: int) -> bool:
    return seat not in standings.result.winners if standings.result else standings.is_out(seat)


def _most_points(rules: Rules) -> int:
    deck = deck_for(rules)
    return sum(sorted(deck.points(1 << card) for card in deck.cards)[-HAND_SIZE:])
