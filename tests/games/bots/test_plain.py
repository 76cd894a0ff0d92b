import random

import pytest

from games.bots.plain import plain_move
from games.engine import game
from games.engine.cards import cards_in, parse_card
from games.engine.melds import solver_for
from games.engine.moves import Close, Discard, Draw
from games.engine.rules import TRADITIONAL, build_rules
from games.engine.sight import view_of
from tests.games.engine.helpers import Table, cards, random_game, random_rules


def move_with(hand, top=None, rules=TRADITIONAL, keep="", close=True):
    view = Table(2, rules).arrange(hand, top=top).view
    return plain_move(view, keep=frozenset(cards(keep)), close=close)


@pytest.mark.parametrize(
    ("hand", "top", "source"),
    [
        ("3c 4c 12o 11e 7b 1o 5e", "5c", "discard"),
        ("3c 4c 12o 11e 7b 1o 5e", "1e", "stock"),
        ("3c 4c 5c 5e 12o 11e 1b", "5b", "stock"),  # a new meld, but no more cards melded
        ("3c 4c 5c 10o 10c 10e 12b", "2e", "discard"),  # melds nothing, but closes
        ("3c 4c 5c 10o 10c 10e 12b", "5e", "stock"),
    ],
)
def test_it_takes_a_discard_that_melds_more_or_closes(hand, top, source):
    assert move_with(hand, top) == Draw(source)


def test_told_not_to_close_it_neither_closes_nor_draws_for_a_close():
    assert move_with("3c 4c 5c 10o 10c 10e 12b", "2e", close=False) == Draw("stock")
    assert move_with("3c 4c 5c 10o 10c 10e 12b 2e", close=False) == Discard(parse_card("12b"))


def test_it_closes_with_a_chinchon_first_and_else_for_the_fewest_points():
    assert move_with("1c 2c 3c 4c 5c 6c 7c j1", rules=build_rules("rioplatense")) == Close(
        parse_card("j1")
    )
    assert move_with("3c 4c 5c 10o 10c 10e 1e 3b") == Close(parse_card("3b"))


def test_it_keeps_dear_cards_that_could_meld_over_a_cheap_one_that_cannot():
    assert move_with("2c 3c 4c 5c 12o 12e 11e 1b") == Discard(parse_card("1b"))


def test_between_equal_chances_it_throws_the_most_points():
    assert move_with("2c 3c 4c 5c 12o 7e 1b 10b") == Discard(parse_card("12o"))


def test_kept_and_wild_cards_go_only_when_no_other_may():
    hand = "2c 3c 4c 5c 12o 7e 1b 10b"
    assert move_with(hand, keep="12o") == Discard(parse_card("10b"))
    assert move_with(hand, keep=hand) == Discard(parse_card("12o"))
    jokers = build_rules(overrides={"wild": "jokers"})
    assert move_with("j1 j2 1o 4c 7e 12b 10o 2e", rules=jokers).card not in cards("j1 j2")


def test_it_leaves_a_discard_that_kept_cards_would_make_it_throw_again():
    assert move_with("3c 4c 12o 11e 7b 1o 5e", "5c", keep="12o 11e 7b 1o 5e") == Draw("stock")


def test_it_moves_only_on_its_turn():
    with pytest.raises(ValueError, match="turn"):
        plain_move(view_of(Table().state, 1))


def test_its_moves_are_legal_under_any_rules_and_orders():
    rng, seed, closes = random.Random(0), Table().seed, 0
    for _ in range(20):
        rules = random_rules(rng, limit=20, hands=2)
        for state, _ in random_game(rng, rules, rng.randint(2, 4)):
            if state.status != "playing":
                break
            view, close = view_of(state, state.turn), rng.random() < 0.7
            keep = frozenset(rng.sample(cards_in(view.hand), rng.randint(0, 7)))
            move = plain_move(view, keep=keep, close=close)
            game.apply(state, state.turn, move, seed)
            assert isinstance(move, Close) == bool(close and view.closes)
            closes += isinstance(move, Close)
            precious = keep | set(cards_in(solver_for(rules).deck.wilds))
            if isinstance(move, Discard) and move.card in precious:
                assert set(view.throwable) <= precious
    assert closes > 10
