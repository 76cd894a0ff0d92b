"""Puts chosen cards in a stored game, for positions that a shuffle would rarely give."""

from dataclasses import replace

from games.engine.cards import cards_in, mask_of, parse_cards
from games.engine.snapshot import to_snapshot
from games.models import Game


def store(match, state):
    Game.objects.filter(pk=match.id).update(snapshot=to_snapshot(state))


def give(match, seat, cards):
    """Swaps `cards` into a seat's hand from wherever they are. The count must be the same."""
    state, wanted = match.table.state, set(parse_cards(cards.split()))
    held = set(cards_in(state.hands[seat]))
    pairs = list(zip(sorted(wanted - held), sorted(held - wanted), strict=True))
    store(match, renamed(state, dict(pairs) | {b: a for a, b in pairs}))


def renamed(state, names):
    """The state with each card of `names` replaced by another."""

    def rename(cards):
        return tuple(names.get(card, card) for card in cards)

    return replace(
        state,
        hands=tuple(mask_of(rename(cards_in(hand))) for hand in state.hands),
        picked=tuple(mask_of(rename(cards_in(cards))) for cards in state.picked),
        stock=rename(state.stock),
        discards=rename(state.discards),
        drawn=names.get(state.drawn, state.drawn),
        taken=names.get(state.taken, state.taken),
    )


def bar_closing(match):
    """Keeps this hand in its first round, so that no lucky close cuts a test's turns short."""
    state = match.table.state
    store(match, replace(state, yet_to_play=(*state.yet_to_play, state.seats)))


def about_to_close(match, totals):
    """The seat on turn, which has drawn, can close for 4 points. `totals` begin with its own."""
    seat = match.table.state.turn
    give(match, seat, "1c 2c 3c 10o 10c 10e 4b 12b")
    state = match.table.state
    by_seat = tuple(totals[(each - seat) % state.seats] for each in range(state.seats))
    store(match, replace(state, standings=replace(state.standings, totals=by_seat)))
