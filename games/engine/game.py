"""The commands. Each one checks the rules and decides events; `log.advance` applies them.

>>> from games.engine.rules import TRADITIONAL
>>> seed = Seed(bytes(32), ("", ""))
>>> state, events = start(TRADITIONAL, 2, seed)
>>> [event.type for event in apply(state, state.turn, Draw("stock"), seed).events]
['drew']
"""

from functools import reduce
from typing import Any, NamedTuple

from .cards import HAND_SIZE, Card, cards_in, code, codes
from .deck import deck_for
from .events import Event
from .log import advance, opening_state
from .moves import Close, Discard, Draw, Move, Refusal, Resign
from .rules import Rules, decks_needed
from .showdown import settle
from .shuffle import Seed, first_dealer, shuffled
from .standings import MOST_SEATS, SEAT_COUNTS, Standings
from .state import State


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...]

    def then(self, event: Event) -> "Step":
        return Step(advance(self.state, event), (*self.events, event))


def start(rules: Rules, seats: int, seed: Seed) -> Step:
    if seats not in SEAT_COUNTS or len(seed.nonces) != seats:
        raise ValueError(f"a game needs 2 to {MOST_SEATS} seats, and one nonce for each")
    if rules.decks < decks_needed(seats):
        raise ValueError(f"{seats} seats need two decks: see Rules.for_seats")
    public = {
        "seats": seats,
        "rules": rules.to_record(),
        "nonces": list(seed.nonces),
        "dealer": first_dealer(seed, seats),
    }
    started = Event("started", public)
    state = opening_state(started)
    return Step(state, (started,)).then(_deal(rules, state.standings, seed))


def apply(state: State, seat: int, move: Move, seed: Seed) -> Step:
    """Plays one move, and all that follows from it. Raises Refusal."""
    _require_playing(state)
    step = Step(state, ())
    if isinstance(move, Resign):
        if seat not in state.standings.seats_in:
            raise Refusal("not_your_turn")
        return _leave(step, "resigned", {"seat": seat}, seed)
    _require_turn(state, seat)
    if state.phase != ("draw" if isinstance(move, Draw) else "discard"):
        raise Refusal("wrong_phase")
    if isinstance(move, Draw):
        return step.then(_draw(state, seat, move.source))

    if not state.hands[seat] >> move.card & 1:
        raise Refusal("card_not_in_hand")
    if isinstance(move, Close) and not state.may_close:
        raise Refusal("too_early_to_close")
    if move.card == state.barred_card:
        raise Refusal("cannot_throw_back")
    return (_discard if isinstance(move, Discard) else _close)(step, seat, move.card, seed)


def time_out(state: State, seat: int, seed: Seed, *, forfeit: bool) -> Step:
    """Records that the seat on turn is late. Unless it forfeits, the turn is still to be played."""
    _require_playing(state)
    _require_turn(state, seat)
    step, public = Step(state, ()), {"seat": seat, "forfeit": forfeit}
    if forfeit:
        return _leave(step, "timed_out", public, seed)
    return step.then(Event("timed_out", public))


def cancel(state: State, reason: str) -> Step:
    """Ends the game with no winner and no places."""
    _require_playing(state)
    return Step(state, ()).then(Event("cancelled", {"reason": reason}))


def end_without_people(state: State) -> Step:
    """Ends the game, and places those still in by their totals. The caller knows who is a bot."""
    _require_playing(state)
    return Step(state, ()).then(_finished(state.standings.end_without_people()))


def without_deal(before: State, step: Step) -> Step:
    """The same step without the next hand's deal, for a game that is to end after this hand."""
    return reduce(Step.then, [e for e in step.events if e.type != "dealt"], Step(before, ()))


def _require_playing(state: State) -> None:
    if state.status != "playing":
        raise Refusal("game_not_playing")


def _require_turn(state: State, seat: int) -> None:
    if seat != state.turn:
        raise Refusal("not_your_turn")


def _deal(rules: Rules, standings: Standings, seed: Seed) -> Event:
    label = f"deal/{standings.hand_number}"
    cards = shuffled(seed, label, deck_for(rules).cards)
    order = standings.in_order_from(standings.dealer + 1)
    dealt = HAND_SIZE * len(order)
    held = {seat: cards[i : dealt : len(order)] for i, seat in enumerate(order)}
    turned_up, stock = cards[dealt], cards[dealt + 1 :]
    if to_starter := rules.starter_cards > HAND_SIZE:
        held[order[0]] += (turned_up,)
    public = {
        "hand_number": standings.hand_number,
        "dealer": standings.dealer,
        "turn": order[0],
        "cards": [len(held.get(seat, ())) for seat in range(len(standings.totals))],
        "discard_top": None if to_starter else code(turned_up),
        "stock": len(stock),
        "stream": label,
    }
    hands = {seat: {"hand": codes(hand)} for seat, hand in held.items()}
    return Event("dealt", public, hands, {"stock_order": codes(stock)})


def _draw(state: State, seat: int, source: str) -> Event:
    public = {"seat": seat, "source": source}
    if source == "stock":
        return Event("drew", public, {seat: {"card": code(state.stock[0])}})
    return Event("drew", public | {"card": code(state.discards[-1])})


def _discard(step: Step, seat: int, card: Card, seed: Seed) -> Step:
    step = step.then(Event("discarded", {"seat": seat, "card": code(card)}))
    state = step.state
    if state.turns_left <= 0:
        standings = state.standings.void_hand()
        public = {"hand_number": state.hand_number, "in_a_row": standings.void_hands_in_a_row}
        return _after_hand(step.then(Event("hand_void", public)), standings, seed)
    if state.stock:
        return step
    label = f"reshuffle/{state.hand_number}/{state.reshuffles + 1}"
    stock = shuffled(seed, label, state.discards[:-1])
    sealed = {"stock_order": codes(stock)}
    return step.then(Event("reshuffled", {"stock": len(stock), "stream": label}, sealed=sealed))


def _close(step: Step, seat: int, card: Card, seed: Seed) -> Step:
    step = step.then(Event("closed", {"seat": seat}, {seat: {"card": code(card)}}))
    state = step.state
    showdown, standings = settle(state.rules, state.standings, seat, state.hands)
    return _after_hand(step.then(Event("showdown", showdown.to_dict())), standings, seed)


def _leave(step: Step, event_type: str, public: dict[str, Any], seed: Seed) -> Step:
    state, seat = step.state, public["seat"]
    label = f"leave/{state.hand_number}/{seat}"
    returned = shuffled(seed, label, cards_in(state.hands[seat]))
    standings = state.standings.leave(seat)
    # An empty pile in somebody else's turn needs no card: their discard is about to start it.
    turn_up = seat == state.turn and not state.discards and not standings.result
    turned_up = code((state.stock + returned)[0]) if turn_up else None
    public = public | {"turned_up": turned_up, "stream": label}
    step = step.then(Event(event_type, public, sealed={"returned": codes(returned)}))
    return _after_hand(step, standings, seed) if standings.result else step


def _after_hand(step: Step, standings: Standings, seed: Seed) -> Step:
    if standings.result is None:
        return step.then(_deal(step.state.rules, standings.next_hand(), seed))
    return step.then(_finished(standings))


def _finished(standings: Standings) -> Event:
    assert standings.result is not None
    return Event("finished", standings.result.to_dict() | {"totals": list(standings.totals)})
