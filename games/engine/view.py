"""What one seat, or a spectator, may know. This is all that a bot gets: it has no State."""

from dataclasses import dataclass
from typing import Any

from .cards import Card, codes, distinct, minus, optional_code
from .melds import Closing, solver_for
from .moves import SOURCES, Close, Discard, Draw, Move, move_to_dict
from .rules import Rules
from .showdown import Showdown
from .table import best_arrangement, cards_of


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int | None
    hand: int  # a mask; 0 for a spectator
    drawn: Card | None  # what this seat drew in the turn that it is playing
    status: str
    hand_number: int
    hands_scored: int
    dealer: int
    turn: int | None
    phase: str
    may_close: bool  # whether the first-round bar is lifted
    turns_left: int  # until the hand is void
    stock: int  # how many cards
    discards: tuple[Card, ...]  # top last; everyone saw each of them thrown
    taken: Card | None  # what the player on turn took from the discard pile
    picked: tuple[int, ...]  # a mask a seat: taken from the discard pile and not thrown since
    card_counts: tuple[int, ...]
    totals: tuple[int, ...]
    out: tuple[bool, ...]
    reentries_used: tuple[int, ...]
    places: tuple[int | None, ...]
    winners: tuple[int, ...]
    last_showdown: Showdown | None

    @property
    def discard_top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def throwable(self) -> tuple[Card, ...]:
        """The cards that may be discarded now, twins once."""
        if not self.on_turn or self.phase != "discard":
            return ()
        if self.taken is None or self.rules.throw_back:
            return distinct(self.hand)
        return distinct(self.hand & ~(1 << self.taken))

    @property
    def closes(self) -> dict[Card, Closing]:
        """The cards that may be closed on now, and what each close gives."""
        if not self.may_close:
            return {}
        return solver_for(self.rules).closes(self.hand, self.throwable)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every draw, discard and close that would be accepted now."""
        if self.on_turn and self.phase == "draw":
            return tuple(map(Draw, SOURCES))
        return (*map(Discard, self.throwable), *map(Close, self.closes))

    def to_dict(self) -> dict[str, Any]:
        """The engine's part of the API's view."""
        data = {
            "players": [
                {
                    "seat": seat,
                    "total": self.totals[seat],
                    "out": self.out[seat],
                    "cards": self.card_counts[seat],
                    "place": self.places[seat],
                    "reentries_used": self.reentries_used[seat],
                }
                for seat in range(len(self.totals))
            ],
            "hand_number": self.hand_number,
            "hands_scored": self.hands_scored,
            "dealer": self.dealer,
            "turn": self.turn,
            "phase": None if self.turn is None else self.phase,
            "may_close": self.may_close,
            "stock": self.stock,
            "discard_top": optional_code(self.discard_top),
            "you": None if self.seat is None else self._own_cards(),
            "last_showdown": self.last_showdown.to_dict() if self.last_showdown else None,
            "winners": list(self.winners),
        }
        return data if self.seat is None else data | {"legal_moves": self._listed_moves()}

    def _own_cards(self) -> dict[str, Any]:
        solver = solver_for(self.rules)
        melds = best_arrangement(solver, self.hand)
        loose = minus(self.hand, cards_of(melds))
        return {
            "seat": self.seat,
            "hand": codes(self.hand),
            "melds": [codes(meld.cards) for meld in melds],
            "loose": codes(loose),
            "loose_points": solver.points(loose),
            "drawn": optional_code(self.drawn),
        }

    def _listed_moves(self) -> list[dict[str, Any]]:
        listed = []
        for move in self.legal_moves:
            entry = move_to_dict(move)
            if isinstance(move, Close):
                closing = self.closes[move.card]
                entry |= {"points": closing.points, "chinchon": closing.chinchon}
            listed.append(entry)
        return listed
