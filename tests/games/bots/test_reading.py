"""What the hard bot remembers and infers, held against the hidden cards of real games."""

import random
from statistics import fmean

import pytest

from games.bots.memory import recall, rival_seats
from games.bots.position import Position
from games.bots.stakes import Stakes
from games.engine.cards import cards_in, mask_of
from games.engine.rules import build_rules
from tests.games.bots.helpers import random_turns, turns_of
from tests.games.engine.helpers import random_game


@pytest.mark.parametrize("decks", [1, 2])
def test_after_a_reshuffle_it_knows_which_cards_the_stock_can_hold(decks):
    checked = 0
    for state, view, events in random_turns(random.Random(1), games=30, each=30, decks=decks):
        memory = recall(view, events)
        assert [r.picked for r in memory.rivals] == [state.picked[s] for s in rival_seats(view)]
        if state.reshuffles and not state.standings.left:
            assert not mask_of(state.stock) & ~memory.recycled
            checked += 1
    assert checked > 10


def test_cards_that_it_thinks_held_are_held_far_more_often():
    rng, suspected, cleared = random.Random(2), [], []
    rules = build_rules(overrides={"hands": 3})
    for _ in range(8):
        for state, view, events in turns_of(random_game(rng, rules, 2, blunders=0)):
            if view.phase == "draw" and len(events) > 8:
                reading = Position(view, recall(view, events)).reading
                ranked = sorted(cards_in(reading.unseen), key=reading.stock.__getitem__)
                held = [state.hands[1 - view.seat] >> card & 1 for card in ranked]
                suspected += held[:4]
                cleared += held[-4:]
    assert fmean(suspected) > 3 * fmean(cleared)


def test_a_point_is_worth_about_a_point_until_it_decides_the_game():
    early, late = Stakes((100, 100), (0, 0), 200), Stakes((10, 10), (0, 0), 200)
    assert early.chance == late.chance == 0.5
    assert early.worth(0, 10) == pytest.approx(10, abs=0.5)
    assert late.worth(10, 0) - late.worth(11, 0) > 5 * (late.worth(9, 0) - late.worth(10, 0))


def test_going_over_is_survived_only_with_a_reentry():
    assert Stakes((5, 60, 70), (0, 0, 0), 200).chance_after(20, 2) == 0
    assert Stakes((5, 60, 70), (1, 0, 0), 200).chance_after(20, 2) > 0.2
