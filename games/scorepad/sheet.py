"""Runs a pad's hands through the engine, from the first, so that any of them can be corrected.

A correction can put a player out sooner, end the game sooner, or keep in a player who has no
points in later hands. Nothing written is dropped: it waits, uncounted, until it applies again.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from games.engine.cards import HAND_SIZE, cards_in, mask_of
from games.engine.melds import Closing, solver_for
from games.engine.rules import Rules
from games.engine.standings import Standings
from games.scorepad.models import Hand, Pad

Status = Literal["counted", "incomplete", "waiting", "after_the_end"]


@dataclass(frozen=True)
class Line:
    """`before` is None if the game does not reach this hand. `after` is None if not counted."""

    hand: Hand
    status: Status
    points: list[int | None]
    before: Standings | None = None
    after: Standings | None = None


@dataclass(frozen=True)
class Sheet:
    """`standings` are those after the last counted hand, with the deal passed on."""

    lines: list[Line]
    standings: Standings

    @property
    def incomplete(self) -> Line | None:
        return next((line for line in self.lines if line.status == "incomplete"), None)


def run_of_seven(rules: Rules, *, wild: bool = False) -> Closing:
    """What the engine gives for a chinchón, or for one that needs a wild card."""
    solver = solver_for(rules)
    cups = solver.deck.ladders[1][:HAND_SIZE]
    last = cards_in(solver.deck.wilds)[0] if wild else cups[-1]
    closing = solver.closing(mask_of([*cups[:-1], last]))
    assert closing
    return closing


def without(standings: Standings, left: Iterable[int]) -> Standings:
    for seat in left:
        if seat in standings.seats_in and not standings.result:
            standings = standings.leave(seat)
    return standings


def count(rules: Rules, before: Standings, hand: Hand) -> Line:
    points, table = list(hand.points), without(before, hand.left)
    if table.result:
        return Line(hand, "counted", points, before, table)
    if hand.chinchon and hand.closer in table.seats_in:
        closing = run_of_seven(rules)
        if closing.wins:
            return Line(hand, "counted", points, before, table.win_by_chinchon(hand.closer))
        points[hand.closer] = closing.points
    if any(points[seat] is None for seat in table.seats_in):
        return Line(hand, "incomplete", points, before)
    after = table.score_hand(rules, {seat: points[seat] for seat in table.seats_in})
    return Line(hand, "counted", points, before, after)


def sheet_of(pad: Pad) -> Sheet:
    rules, standings = pad.rules, Standings.new(len(pad.names), pad.first_dealer)
    lines: list[Line] = []
    for hand in pad.hands.filter(removed=False):
        if standings.result:
            line = Line(hand, "after_the_end", hand.points)
        elif lines and lines[-1].status != "counted":
            line = Line(hand, "waiting", hand.points)
        else:
            line = count(rules, standings, hand)
        if line.after:
            standings = line.after if line.after.result else line.after.next_hand()
        lines.append(line)
    return Sheet(lines, standings)
