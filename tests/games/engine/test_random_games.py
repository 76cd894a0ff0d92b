"""Whole seeded games: cards are kept, logs rebuild them, and nothing hidden gets out."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from games.engine import game
from games.engine.cards import cards_in, codes, distinct, mask_of, minus, plus
from games.engine.deck import deck_for
from games.engine.events import Event
from games.engine.log import rebuild, states
from games.engine.moves import Close, Discard, Draw, Refusal, Resign, move_from_dict
from games.engine.rules import TRADITIONAL
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.engine.snapshot import from_snapshot, to_snapshot
from tests.games.engine.helpers import Table, all_cards, random_game, random_rules


def through_json(data):
    return json.loads(json.dumps(data))


def check_game(rules, steps):
    """Returns the game's events."""
    deck = list(deck_for(rules).cards)
    steps = list(steps)
    for state, _ in steps[::5] + steps[-1:]:
        assert from_snapshot(rules, through_json(to_snapshot(state))) == state
    log = [event for step in steps for event in step.events]
    stored = [Event.from_stored(event.type, through_json(event.to_stored())) for event in log]
    assert stored == log

    replayed = states(stored)
    for state, events in steps:
        assert [next(replayed) for _ in events][-1] == state
        assert all_cards(state) == deck
        if state.status == "playing" and state.phase == "draw":
            assert state.stock
            assert state.discards
    final = steps[-1].state
    assert final.status == "finished"
    assert final.winners == tuple(seat for seat, place in enumerate(final.places) if place == 1)
    assert log[-1].public["totals"] == list(final.totals)
    return log


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_traditional_games_hold_40_cards_end_and_are_rebuilt(seats):
    rng = random.Random(seats)
    assert len(deck_for(TRADITIONAL).cards) == 40
    for blunders in (0, 0, 0, 0.1, 0.1, 0.3, 1):
        check_game(TRADITIONAL, random_game(rng, TRADITIONAL, seats, blunders=blunders))


def test_games_under_random_rules_keep_every_card_end_and_are_rebuilt():
    rng, seen = random.Random(5), Counter()
    for _ in range(40):
        rules = random_rules(rng, limit=rng.randint(20, 70))
        seats = rng.randint(2, 4 * rules.decks)
        steps = random_game(rng, rules, seats, leaving=rng.choice((0, 0, 0.03)))
        for event in check_game(rules, steps):
            seen[event.public.get("reason", event.type)] += 1
            seen["reentered"] += sum(p["reentered"] for p in event.public.get("players", ()))
    ends = ("limit", "hands", "left", "win_at")
    for expected in ("reshuffled", "resigned", "timed_out", "reentered", *ends):
        assert seen[expected]


def test_rebuilding_ignores_keys_that_it_does_not_know():
    steps = list(random_game(random.Random(1), TRADITIONAL, 3, leaving=0.02))
    marked = [
        replace(
            event,
            public=event.public | {"auto": "timeout"},
            private=event.private | {0: event.private.get(0, {}) | {"auto": "orders"}},
        )
        for step in steps
        for event in step.events
    ]
    assert rebuild(marked) == steps[-1].state


def sample_steps(seed, games):
    rng = random.Random(seed)
    for _ in range(games):
        rules = random_rules(rng, limit=30)
        yield from random_game(rng, rules, rng.randint(2, 4 * rules.decks), leaving=0.02)


def outcome(state, seat, move):
    try:
        return game.apply(state, seat, move, Seed(b"any", ("",) * state.seats))
    except Refusal as refusal:
        return refusal.code


def test_legal_moves_are_exactly_those_that_are_accepted():
    for state, _ in sample_steps(2, games=6):
        for seat in range(state.seats):
            held = distinct(state.hands[seat])
            tried = [Draw("stock"), Draw("discard"), *map(Discard, held), *map(Close, held)]
            listed = view_of(state, seat).to_dict()["legal_moves"]
            accepted = [move for move in tried if not isinstance(outcome(state, seat, move), str)]
            assert list(map(move_from_dict, listed)) == accepted


def with_hidden_cards_shuffled(rng, state, seat):
    """The same game as far as `seat` can tell."""
    known = [hand if s == seat else state.picked[s] for s, hand in enumerate(state.hands)]
    hidden = [cards_in(minus(hand, shown)) for hand, shown in zip(state.hands, known, strict=True)]
    face_down = () if state.face_down is None else (state.face_down,)
    pool = [card for cards in (state.stock, face_down, *hidden) for card in cards]
    rng.shuffle(pool)
    stock, face_down, *hidden = (
        tuple(pool.pop() for _ in cards) for cards in (state.stock, face_down, *hidden)
    )
    drew_unseen = state.drawn is not None and state.taken is None and state.turn != seat
    return replace(
        state,
        hands=tuple(map(plus, known, map(mask_of, hidden))),
        stock=stock,
        drawn=hidden[state.turn][0] if drew_unseen else state.drawn,
        face_down=face_down[0] if face_down else None,
    )


def test_shuffling_the_cards_that_a_seat_cannot_see_changes_nothing_for_it():
    rng = random.Random(3)
    for state, _ in sample_steps(3, games=8):
        for seat in (None, *range(state.seats)):
            other = with_hidden_cards_shuffled(rng, state, seat)
            assert view_of(other, seat) == view_of(state, seat)
            if seat is None:
                continue
            # Draws and closes show new cards by right, so only their refusals must be the same.
            for move in (Resign(), Discard(rng.randrange(50)), Close(rng.randrange(50))):
                one, two = outcome(state, seat, move), outcome(other, seat, move)
                if isinstance(one, str):
                    assert one == two
                elif not isinstance(move, Close):
                    assert [e.type for e in one.events] == [e.type for e in two.events]


def named_cards(data):
    return set(re.findall(r'"(\d+[oceb]|j[12])"', json.dumps(data)))


def test_events_and_views_name_only_cards_that_the_caller_has_seen():
    log = [event for step in sample_steps(4, games=8) for event in step.events]
    starts = [index for index, event in enumerate(log) if event.type == "started"]
    for first, end in zip(starts, [*starts[1:], None], strict=True):
        for event, state in zip(log[first:end], states(log[first:end]), strict=True):
            for seat in (None, *range(state.seats)):
                own = 0 if seat is None else state.hands[seat]
                visible = own | mask_of(state.discards[-1:])
                view = view_of(state, seat).to_dict() | {"last_showdown": None}
                assert named_cards(view) <= set(codes(visible))
                if event.type == "showdown":
                    visible = reduce(plus, state.hands)
                elif event.type == "closed" and seat == event.public["seat"]:
                    visible = 1 << state.face_down
                elif event.type == "drew" and state.taken is not None:
                    visible = 1 << state.taken
                assert named_cards(event.seen_by(seat)) <= set(codes(visible))


def test_a_revealed_deal_names_every_card():
    dealt = Table(3).events[1].revealed()
    assert [len(hand) for hand in dealt["hands"]] == [7, 7, 7]
    assert len(named_cards(dealt)) == 40


def test_a_repr_holds_no_secret():
    table = Table().play(Draw("stock"))
    other = with_hidden_cards_shuffled(random.Random(0), table.state, None)
    assert other != table.state
    assert repr(other) == repr(table.state)
    assert repr(table.events[0]) == "Event(type='drew', public={'seat': 0, 'source': 'stock'})"
    assert repr(table.seed) == "Seed(nonces=('', ''))"
