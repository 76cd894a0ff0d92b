"""The showdown: hands in; melds, lay-offs, points and new totals out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .cards import (
    HAND_SIZE,
    Card,
    cards_in,
    code,
    codes,
    mask_of,
    parse_card,
    parse_cards,
    without_card,
)
from .choices import play_out
from .deck import deck_for
from .melds import solver_for
from .moves import Refusal
from .rules import Rules, decks_needed
from .standings import SEAT_COUNTS, Standings
from .table import LayOff


class InvalidHands(ValueError):
    """`code` is hand_count, too_few_decks, hand_size, card_not_in_deck, repeated_card (more
    often than the decks hold it) or totals_count.
    """

    def __init__(self, fault: str, seat: int | None = None, card: Card | None = None) -> None:
        self.code, self.seat, self.card = fault, seat, card
        where = "" if seat is None else f" in hand {seat}"
        super().__init__(fault + where + ("" if card is None else f": {code(card)}"))


@dataclass(frozen=True, slots=True)
class ShownHand:
    """After a re-entry, `total` is the one that the player comes back with."""

    seat: int
    melds: tuple[tuple[Card, ...], ...]
    lay_offs: tuple[LayOff, ...]
    loose: tuple[Card, ...]
    points: int
    total: int
    out: bool
    reentered: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "melds": [codes(meld) for meld in self.melds],
            "lay_offs": [
                {"card": code(card), "onto": onto} | ({} if place is None else {"as": code(place)})
                for card, onto, place in self.lay_offs
            ],
            "loose": codes(self.loose),
            "points": self.points,
            "total": self.total,
            "out": self.out,
            "reentered": self.reentered,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ShownHand":
        return cls(
            seat=data["seat"],
            melds=tuple(map(parse_cards, data["melds"])),
            lay_offs=tuple(
                LayOff(parse_card(x["card"]), x["onto"], parse_card(x["as"]) if "as" in x else None)
                for x in data["lay_offs"]
            ),
            loose=parse_cards(data["loose"]),
            points=data["points"],
            total=data["total"],
            out=data["out"],
            reentered=data["reentered"],
        )


@dataclass(frozen=True, slots=True)
class Showdown:
    """`chinchon` is any close on a run of seven; `scored` is false when that won the game."""

    hand_number: int
    closer: int
    chinchon: bool
    scored: bool
    winners: tuple[int, ...]
    players: tuple[ShownHand, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "hand_number": self.hand_number,
            "closer": self.closer,
            "chinchon": self.chinchon,
            "scored": self.scored,
            "winners": list(self.winners),
            "players": [player.to_dict() for player in self.players],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Showdown":
        return cls(
            hand_number=data["hand_number"],
            closer=data["closer"],
            chinchon=data["chinchon"],
            scored=data["scored"],
            winners=tuple(data["winners"]),
            players=tuple(map(ShownHand.from_dict, data["players"])),
        )


def settle(
    rules: Rules, standings: Standings, closer: int, hands: Sequence[int]
) -> tuple[Showdown, Standings]:
    """The showdown of a game's current hand. `hands` holds a mask for every seat."""
    solver = solver_for(rules)
    closing = solver.closing(hands[closer])
    if closing is None:
        raise Refusal("cannot_close")
    order = standings.in_order_from(closer)
    plays = dict(zip(order, play_out(solver, [hands[s] for s in order], closing), strict=True))

    if closing.wins:
        points = dict.fromkeys(order, 0)
        after = standings.win_by_chinchon(closer)
    else:
        points = {seat: solver.points(play.loose) for seat, play in plays.items()}
        points[closer] = closing.points
        after = standings.score_hand(rules, points)

    players = tuple(
        ShownHand(
            seat=seat,
            melds=tuple(meld.cards for meld in play.melds),
            lay_offs=play.lay_offs,
            loose=cards_in(play.loose),
            points=points[seat],
            total=after.totals[seat],
            out=after.is_out(seat),
            reentered=after.reentries_used[seat] > standings.reentries_used[seat],
        )
        for seat, play in plays.items()
    )
    winners = after.result.winners if after.result else ()
    number = standings.hand_number
    return Showdown(number, closer, closing.chinchon, not closing.wins, winners, players), after


def score_showdown(
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    totals: Sequence[int] | None = None,
    *,
    hand_number: int = 1,
    hands_scored: int = 0,
    reentries_used: Sequence[int] | None = None,
) -> Showdown:
    """A showdown on its own: the closer's hand first, and a seat is an index into `hands`.

    Raises InvalidHands, or Refusal if the first hand cannot close.
    """
    check_hands(rules, hands)
    if any(given is not None and len(given) != len(hands) for given in (totals, reentries_used)):
        raise InvalidHands("totals_count")
    fresh = Standings.new(len(hands))
    standings = replace(
        fresh,
        totals=tuple(totals or fresh.totals),
        reentries_used=tuple(reentries_used or fresh.reentries_used),
        hand_number=hand_number,
        hands_scored=hands_scored,
    )
    return settle(rules, standings, 0, [mask_of(hand) for hand in hands])[0]


def check_hands(rules: Rules, hands: Sequence[Sequence[Card]]) -> None:
    """Raises InvalidHands unless these could all have been dealt from the rules' deck."""
    if len(hands) not in SEAT_COUNTS:
        raise InvalidHands("hand_count")
    if rules.decks < decks_needed(len(hands)):
        raise InvalidHands("too_few_decks")
    left = deck = deck_for(rules).mask
    for seat, hand in enumerate(hands):
        if len(hand) != HAND_SIZE:
            raise InvalidHands("hand_size", seat)
        for card in hand:
            if not deck >> card & 1:
                raise InvalidHands("card_not_in_deck", seat, card)
            if not left >> card & 1:
                raise InvalidHands("repeated_card", seat, card)
            left = without_card(left, card)
