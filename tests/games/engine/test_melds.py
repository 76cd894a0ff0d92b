import random

import pytest

from games.engine.cards import cards_in, codes, mask_of, minus, with_card, without_card
from games.engine.deck import deck_for
from games.engine.melds import Closing, solver_for
from games.engine.rules import build_rules
from games.engine.table import best_arrangement, cards_of
from tests.games.engine.brute_force import BruteForce
from tests.games.engine.helpers import mask, random_rules, rich_pool

JOKERS = {"wild": "jokers"}
ACE = {"wild": "as_de_oros"}
TWO = {"decks": 2}


@pytest.mark.parametrize("wild", ["none", "as_de_oros", "jokers"])
@pytest.mark.parametrize("decks", [1, 2])
def test_the_solver_agrees_with_brute_force_on_meld_rich_hands(wild, decks):
    rng, closed = random.Random(f"{wild}{decks}"), 0
    for _ in range(24 if decks == 1 else 10):
        rules = random_rules(rng, wild=wild, decks=decks)
        solver, brute = solver_for(rules), BruteForce(rules)
        for size in (7, 7, 8) * 5:
            hand = mask_of(rng.sample(rich_pool(rng, rules, rng.randint(9, 16)), size))
            costs = [(brute.points(rest), len(rest)) for _, rest in brute.arrangements(codes(hand))]
            loose = hand ^ cards_of(best_arrangement(solver, hand))
            assert (solver.points(loose), loose.bit_count()) == min(costs)
            assert solver.loose_points(hand) == min(costs)[0]
            assert solver.fewest_loose(hand) == min(cost[::-1] for cost in costs)
            assert solver.most_melded(hand) == size - min(count for _, count in costs)
            if size == 7:
                closing = solver.closing(hand)
                score = closing and (-1000 if closing.wins else closing.points)
                assert score == min((close[0] for close in brute.closes(codes(hand))), default=None)
                closed += closing is not None
    assert closed > 10


def test_the_shortcuts_of_outs_and_closes_miss_no_card():
    rng = random.Random(1)
    for _ in range(100):
        solver = solver_for(random_rules(rng))
        for _ in range(10):
            eight = rng.sample(rich_pool(rng, solver.rules, rng.randint(9, 40)), 8)
            hand = mask_of(eight[:7])
            melded = solver.most_melded(hand)
            assert solver.outs(hand) == mask_of(
                card
                for card in cards_in(minus(solver.deck.mask, hand))
                if solver.most_melded(with_card(hand, card)) > melded
            )
            each = {card: solver.closing(without_card(mask_of(eight), card)) for card in eight}
            assert solver.closes(mask_of(eight), eight) == {k: v for k, v in each.items() if v}


@pytest.mark.parametrize(
    ("overrides", "hand", "expected"),
    [
        ({}, "3c 4c 5c 10o 10c 10e 4e", Closing(4)),
        ({}, "3c 4c 5c 10o 10c 10e 5e", None),
        ({}, "4e 5e 6e 7e 10e 11e 12e", Closing(0, chinchon=True, wins=True)),
        ({"close_loose_cards": 0}, "3c 4c 5c 10o 10c 10e 1e", None),
        ({"close_loose_cards": 4, "close_max": 5}, "10o 10c 10e 1o 1c 2e 2b", None),
        ({"close_loose_cards": 4, "close_max": 6}, "10o 10c 10e 1o 1c 2e 2b", Closing(6)),
        ({"close_loose_cards": 3, "close_max": 12}, "10o 10c 10e 1o 1c 2e 2b", None),
        ({"chinchon": -30}, "1c 2c 3c 4c 5c 6c 7c", Closing(-30, chinchon=True)),
        ({"chinchon": -10, "clean_close": -40}, "1c 2c 3c 4c 5c 6c 7c", Closing(-40, True)),
        (JOKERS, "1c 2c 3c j1 5c 6c 7c", Closing(-25, chinchon=True)),
        (JOKERS | {"wild_chinchon": 0}, "1c 2c 3c j1 5c 6c 7c", Closing(-10, chinchon=True)),
        (JOKERS, "1c 2c j2 4c j1 6c 7c", Closing(-10)),
        (JOKERS | {"wilds_per_meld": 2}, "1c 2c j2 4c j1 6c 7c", Closing(-25, chinchon=True)),
        (JOKERS | {"wilds_per_meld": 2}, "j1 j2 12e 5o 5c 5e 5b", None),
        (JOKERS, "j1 5o 5c 5e 5b 12o 12c", Closing(-10)),
        (ACE, "1o 2o 3o 4o 5o 6o 7o", Closing(0, chinchon=True, wins=True)),
        (ACE | {"chinchon": -15}, "1o 2o 3o 4o 5o 6o 7o", Closing(-15, chinchon=True)),
        (ACE, "1o 3o 4o 5o 6o 7o 10o", Closing(-25, chinchon=True)),
        (TWO, "5c 5c 5o 1e 2e 3e 4b", Closing(4)),
        (TWO, "3c 4c 5c 3c 4c 5c 1o", Closing(1)),
        (TWO, "1b 2b 3b 3b 4b 5b 6b", Closing(-10)),
        (TWO, "7o 7o 7c 7c 7e 7b 7b", Closing(-10)),
        (TWO, "3c 4c 4c 10o 10c 10e 10b", None),
        (TWO, "7o 7o 7c 7c 7e 1b 2b", None),
        (TWO | JOKERS, "5c 5c j1 7e 7e j1 1b", Closing(1)),
        (TWO | ACE, "1o 1o 2o 3o 4o 5o 6o", Closing(-25, chinchon=True)),
        (TWO | ACE, "1o 1o 3o 12c 12c 12e 4b", Closing(4)),
        (TWO | ACE, "1o 1o 1c 4e 5e 6e 7e", Closing(-10)),
        (TWO | ACE | {"wilds_per_meld": 2}, "1o 1o 5c 12c 12c 12e 12e", None),
    ],
)
def test_closing_scores(overrides, hand, expected):
    assert solver_for(build_rules(overrides=overrides)).closing(mask(hand)) == expected


@pytest.mark.parametrize(
    ("hand", "points"), [("3c 4c 4c 10o 10c 10e 10b", 11), ("7o 7o 7c 7c 7e 1b 2b", 10)]
)
def test_a_run_holds_no_twin_and_a_set_no_fifth_card(hand, points):
    assert solver_for(build_rules(overrides=TWO)).loose_points(mask(hand)) == points


@pytest.mark.parametrize(
    ("overrides", "size", "points"),
    [
        ({}, 40, 220),
        ({"face_values": "10-10-10"}, 40, 232),
        ({"deck": 48}, 48, 312),
        (ACE, 40, 244),
        (TWO, 80, 440),
        (TWO | JOKERS | {"deck": 48, "wild_value": 50}, 100, 824),
        (JOKERS | {"deck": 48, "wild_value": 50}, 50, 412),
    ],
)
def test_decks(overrides, size, points):
    deck = deck_for(build_rules(overrides=overrides))
    assert (len(deck.cards), deck.points(deck.mask)) == (size, points)
