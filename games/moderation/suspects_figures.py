"""A player's luck and precision, and where honest play ends. It needs no Django.

benchmarks/suspects.py chooses the limits, and measures whom they catch.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from games.bots.advice import assess
from games.engine import log
from games.engine.cards import cards_in, with_card, without_card
from games.engine.events import Event
from games.engine.melds import solver_for
from games.engine.state import State
from games.review.judging import moments_from

# Only a game's first hands are measured, so that a long game costs no more than a short one.
HANDS_A_GAME = 5
HANDS_JUDGED = 25


class Limits(NamedTuple):
    # In standard deviations. A player is judged again after every game, which gives honest luck
    # many chances to pass a limit. The first judgement is made only once, so its limit is lower.
    first_luck: float = 3.25
    luck: float = 4.25
    # In points a hand, by the hard bot's opinion.
    cost: float = 0.1


LIMITS = Limits()


class Figures(NamedTuple):
    """Of one game or several. `hands` leaves out those with a move made for the player."""

    hands: int = 0
    cost: float = 0
    luck: float = 0
    variance: float = 0


def total(games: Iterable[Figures]) -> Figures:
    return Figures._make(map(sum, zip(Figures(), *games, strict=True)))


def latest(games: Iterable[Figures]) -> list[Figures]:
    """As many of `games`, which come newest first, as make the hands that are judged together."""
    found, hands = [], 0
    for game in games:
        found.append(game)
        if (hands := hands + game.hands) >= HANDS_JUDGED:
            break
    return found


def suspect_sign(games: Sequence[Figures], *, daily: bool, limits: Limits = LIMITS) -> str | None:
    """What is suspect in the latest of a player's games of one kind, which come newest first."""
    judged = latest(games)
    figures = total(judged)
    if figures.hands < HANDS_JUDGED:
        return None
    deviations = limits.first_luck if len(judged) == len(games) else limits.luck
    # Only the daily deals have a stock that can be known beforehand.
    if daily and figures.luck > deviations * sqrt(figures.variance):
        return "luck"
    return "precision" if figures.cost < limits.cost * figures.hands else None


def measure_stored(
    logs: Sequence[Sequence[tuple[str, str]]], seat: int, at_once: int | None
) -> Figures:
    """`logs` has the type and JSON of each event: of one game, or of the hands of a series."""
    parsed = ([Event.from_stored(kind, json.loads(data)) for kind, data in one] for one in logs)
    return total(measure(events, seat, at_once) for events in parsed)


def measure(events: Sequence[Event], seat: int, at_once: int | None = None) -> Figures:
    """A hand that was left halfway is not counted, since it would look precise."""
    ends = [place for place, event in enumerate(events) if event.type == "showdown"]
    events = events[: max(ends[:HANDS_A_GAME], default=0) + 1]
    moments = moments_from(log.opening_state(events[0]), events[1:], seat, 1, at_once)
    hands = [list(hand) for _, hand in groupby(moments, lambda each: each.before.hand_number)]
    own = [hand for hand in hands if all(moment.chosen for moment in hand)]
    cost = sum(assess(m.before, m.seen[:-1], m.move).cost for hand in own for m in hand)
    return total([Figures(len(own), cost), *_draws(events, seat)])


def _draws(events: Sequence[Event], seat: int) -> Iterator[Figures]:
    for before, event in zip(log.states(events), events[1:], strict=False):
        if event.type == "drew" and event.public["seat"] == seat and before.stock:
            yield _luck_of_draw(before, seat, from_stock=event.public["source"] == "stock")


def _luck_of_draw(before: State, seat: int, *, from_stock: bool) -> Figures:
    """The loose points that the stock's top card would save, beyond an average card of the stock.

    Passing over a bad card is as lucky as drawing a good one. For anyone who cannot see the stock
    this averages zero, however well they play. The review's own luck takes fifty times as long.
    """
    loose_points = solver_for(before.rules).loose_points
    eights = [with_card(before.hands[seat], card) for card in before.stock]
    left = [min(loose_points(without_card(e, card)) for card in cards_in(e)) for e in eights]
    average = sum(left) / len(left)
    variance = sum((points - average) ** 2 for points in left) / len(left)
    saved = average - left[0]
    return Figures(luck=saved if from_stock else -saved, variance=variance)
