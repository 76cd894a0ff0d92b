"""What the bots remember and infer, held against the hidden cards of real games."""

import random
from statistics import fmean

import pytest

from games.arena.match import play_game, seed_for
from games.bots.expert import ExpertPosition
from games.bots.memory import recall, rival_seats
from games.bots.position import Position
from games.bots.stakes import Stakes
from games.engine.cards import cards_in, mask_of
from games.engine.rules import TRADITIONAL, build_rules
from games.engine.sight import view_of
from tests.games.bots.helpers import random_turns, turns_of
from tests.games.engine.helpers import Table, cards, random_game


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


def test_it_remembers_in_which_of_their_turns_a_rival_passed_took_or_threw_a_card():
    events = [
        {"type": "dealt", "discard_top": "7o"},
        {"type": "drew", "seat": 1, "source": "stock"},
        {"type": "discarded", "seat": 1, "card": "12c"},
        {"type": "drew", "seat": 0, "source": "stock"},
        {"type": "discarded", "seat": 0, "card": "3e"},
        {"type": "drew", "seat": 1, "source": "discard"},
        {"type": "discarded", "seat": 1, "card": "11b"},
    ]
    (rival,) = recall(view_of(Table().state, 0), events).rivals
    assert rival.when == dict(zip(cards("7o 12c 3e 11b"), (0, 0, 1, 1), strict=True))


def test_the_expert_knows_better_than_hard_which_cards_are_held():
    held = {Position: [], ExpertPosition: []}
    for played in play_game(["hard", "hard"], TRADITIONAL, seed_for(3, 0, 2)):
        view = played.view
        for kind, chances in held.items():
            stock = kind(view, recall(view, played.events)).reading.stock
            chances.append(sum(stock[card] for card in cards_in(played.after.hands[1 - view.seat])))
    # The chance that it gives to drawing a card which is really in the rival's hand.
    assert fmean(held[ExpertPosition]) < 0.95 * fmean(held[Position])
