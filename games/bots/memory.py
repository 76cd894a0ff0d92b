"""What a seat remembers of the current hand, gathered from the events that it saw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from games.engine.cards import Card, distinct, mask_of, minus, parse_card
from games.engine.deck import deck_for
from games.engine.view import View

Events = Sequence[Mapping[str, Any]]


@dataclass(slots=True)
class Rival:
    """What another player has done in the open. Sets of cards are masks."""

    picked: int = 0  # taken from the discard pile and still held
    threw: int = 0
    passed: int = 0  # left on the discard pile to draw from the stock
    turns: int = 0
    last: Card | None = None  # the latest discard
    before_last: Card | None = None
    took_last: bool = False
    when: dict[Card, int] = field(default_factory=dict)  # by card: the last turn that involved it


class Memory(NamedTuple):
    rivals: tuple[Rival, ...]  # those still in, in order of play from the next seat
    recycled: int  # the cards that went into the stock at the last reshuffle


def rival_seats(view: View) -> list[int]:
    """The other seats still in, in order of play from the next one."""
    assert view.seat is not None
    seats = len(view.totals)
    order = ((view.seat + step) % seats for step in range(1, seats))
    return [seat for seat in order if not view.out[seat]]


def unseen_by(view: View, memory: Memory) -> int:
    """The cards that may be in the stock, or hidden in another hand."""
    picked = [rival.picked for rival in memory.rivals]
    return reduce(minus, [view.hand, mask_of(view.discards), *picked], deck_for(view.rules).mask)


def throwable_after_taking(view: View) -> tuple[Card, ...]:
    """What is worth throwing after taking the top discard: any card but that one, or its twin."""
    return distinct(view.hand & ~(1 << view.discards[-1]))


def recall(view: View, events: Events) -> Memory:
    players = [Rival(picked) for picked in view.picked]
    pile: list[Card] = []
    recycled = 0
    for event in events:
        kind = event["type"]
        if kind == "drew":
            player = players[event["seat"]]
            player.took_last = event["source"] == "discard"
            if pile:
                player.when[pile[-1]] = player.turns
            if player.took_last:
                del pile[-1:]
            else:
                player.passed |= mask_of(pile[-1:])
        elif kind == "discarded":
            player, card = players[event["seat"]], parse_card(event["card"])
            player.threw |= 1 << card
            player.before_last, player.last = player.last, card
            player.when[card] = player.turns
            player.turns += 1
            pile.append(card)
        elif kind == "reshuffled":
            recycled, pile = mask_of(pile[:-1]), pile[-1:]
        elif turned_up := event.get("discard_top" if kind == "dealt" else "turned_up"):
            pile = [parse_card(turned_up)]
    return Memory(tuple(players[seat] for seat in rival_seats(view)), recycled)
