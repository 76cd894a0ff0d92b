import pickle
import random
from dataclasses import replace
from statistics import fmean

import pytest

from games.bots.advice import advise, assess, luck_of_deal, luck_of_draw
from games.bots.levels import choose_move
from games.bots.memory import recall
from games.bots.position import Position
from games.bots.reasons import Reason, Why
from games.engine.cards import parse_card
from games.engine.moves import Close, Discard, Draw, Resign
from games.engine.rules import PRESETS, TRADITIONAL
from tests.games.bots.helpers import random_turns
from tests.games.engine.helpers import Table, cards


def view_with(hand, top=None, rules=TRADITIONAL, **standings):
    return Table(2, rules).arrange(hand, top=top, **standings).view


def throw(code):
    return Discard(parse_card(code))


def reason(why, card, others=""):
    return Reason(why, parse_card(card), cards(others))


def test_hards_own_choice_is_the_hint_and_costs_nothing():
    for _, view, events in random_turns(random.Random(1), games=12, each=8):
        move = choose_move("hard", view, events)
        hint = advise(view, events)
        assert hint.move == move
        assert assess(view, events, move) == (move, 0, False, hint.reason)


def test_every_legal_move_gets_a_verdict_whose_cards_the_seat_may_know():
    codes = set()
    for _, view, events in random_turns(random.Random(2), games=12, each=6):
        for move in view.legal_moves:
            verdict = assess(view, events, move)
            assert verdict.best in view.legal_moves
            assert (verdict.cost > 0) == (verdict.best != move)
            assert view.hand >> verdict.reason.card & 1 or verdict.reason.card == view.discard_top
            assert pickle.loads(pickle.dumps(verdict)) == verdict
            if verdict.reason.code in (Why.KEEP_MELD, Why.TAKE_TO_MELD):
                assert len(verdict.reason.cards) >= 2
            codes.add(verdict.reason.code)
    assert len(codes) >= 10


def test_breaking_up_a_meld_for_nothing_is_flagged():
    verdict = assess(view_with("3c 4c 5c 12o 11e 7b 1o 6e"), [], throw("4c"))
    assert (verdict.flagged, verdict.reason) == (True, reason(Why.KEEP_MELD, "4c", "3c 5c"))
    assert verdict.cost > 5


@pytest.mark.parametrize("totals", [(0, 0), (-40, 100), (100, -40)])
def test_missing_a_chinchon_is_flagged_whatever_the_totals(totals):
    view = view_with("1c 2c 3c 4c 5c 6c 7c 1e", totals=totals)
    for move in (throw("1e"), Close(parse_card("7c"))):
        verdict = assess(view, [], move)
        assert (verdict.flagged, verdict.best) == (True, Close(parse_card("1e")))
        assert verdict.reason == reason(Why.CLOSE_CHINCHON, "1e", "1c 2c 3c 4c 5c 6c 7c")


def test_leaving_the_card_that_makes_a_chinchon_is_flagged():
    verdict = assess(view_with("1c 2c 3c 4c 5c 6c 12e", top="7c"), [], Draw("stock"))
    assert (verdict.flagged, verdict.reason) == (True, reason(Why.TAKE_TO_CLOSE, "7c"))


@pytest.mark.parametrize(
    ("rules", "standings", "why"),
    [
        (PRESETS["corta"], {"totals": (10, 40), "hands_scored": 2}, Why.CLOSE_WINS),
        (TRADITIONAL, {"totals": (0, 100)}, Why.CLOSE_LIKELY_WINS),
        (TRADITIONAL, {"totals": (80, 97)}, Why.CLOSE_LIKELY_WINS),
    ],
)
def test_missing_a_close_that_wins_on_the_totals_is_flagged(rules, standings, why):
    view = view_with("3c 4c 5c 10o 10c 10e 2e 12b", rules=rules, **standings)
    verdict = assess(view, [], throw("12b"))
    assert (verdict.flagged, verdict.reason) == (True, reason(why, "12b"))


@pytest.mark.parametrize(
    ("hand", "top", "move", "expected"),
    [
        ("3c 4c 12o 11e 7b 1o 6e", "5c", Draw("stock"), (Why.TAKE_TO_MELD, "5c", "3c 4c")),
        ("3c 4c 5c 6o 6e 2b 1o", "12b", Draw("discard"), (Why.DRAW_STOCK, "12b")),
        ("1o 2o 3o 5c 6c 12e 1b 10b", "7e", throw("5c"), (Why.KEEP_OUTS, "5c", "4c 7c")),
        ("1o 2o 3o 5c 6c 12e 1b 11b", "7e", throw("1b"), (Why.KEEP_LOW_CARD, "1b")),
        ("1c 2c 3c 4c 6o 6e 6b 3e", "7e", Close(parse_card("4c")), (Why.CLOSE_CHEAPER, "3e")),
    ],
)
def test_a_mistake_gets_the_reason_that_a_player_would_give(hand, top, move, expected):
    assert assess(view_with(hand, top), [], move).reason == reason(*expected)


def test_throwing_a_joker_is_flagged():
    view = view_with("1o 4c 7e 10b 12o 2e 8c j1", rules=PRESETS["rioplatense"])
    assert assess(view, [], throw("j1"))[2:] == (True, reason(Why.KEEP_WILD, "j1"))


def test_the_hint_says_why_not_to_close():
    over = view_with("3c 4c 5c 10o 10c 10e 4b 12b", totals=(98, 20))
    assert advise(over, []).reason == reason(Why.WAIT_OVER_LIMIT, "12b")
    six = view_with("2c 3c 4c 5c 6c 7c 4b 12b", top="12o", totals=(70, 10))
    why = advise(six, []).reason
    assert (why.code, why.cards) == (Why.WAIT_FOR_CHINCHON, cards("1c 10c"))


@pytest.mark.parametrize("move", [Resign(), Draw("stock"), throw("12b"), Close(parse_card("3c"))])
def test_a_move_that_could_not_be_played_is_refused(move):
    with pytest.raises(ValueError, match="not a legal move"):
        assess(view_with("3c 4c 5c 12o 11e 7b 1o 6e"), [], move)


def test_a_deal_is_lucky_or_unlucky_by_its_melds():
    assert luck_of_deal(view_with("3c 4c 5c 10o 10c 10e 2e", top="7b"), []) > 10
    assert luck_of_deal(view_with("12o 11c 10e 7b 6o 5c 4e", top="1b"), []) < -3


def after_drawing(seven, code):
    return replace(view_with(f"{seven} {code}", top="7b"), drawn=parse_card(code))


def test_a_draw_is_lucky_if_it_melds_and_a_card_from_the_pile_is_no_luck():
    seven = "3c 4c 5c 10o 10c 2e 12b"
    assert luck_of_draw(after_drawing(seven, "10e"), []) > 8
    assert luck_of_draw(after_drawing(seven, "6e"), []) < 0
    assert luck_of_draw(replace(after_drawing(seven, "10e"), taken=parse_card("10e")), []) == 0


def test_the_luck_of_all_possible_draws_averages_zero():
    seven, pile = "3c 4c 5c 10o 10c 2e 12b", "1o 2o 3o 4o 5o 6o 7o 1e 3e 4e 5e 1b 2b 3b 4b 5b 6b 7b"
    before = view_with(seven, top=pile)
    chances = Position(before, recall(before, [])).reading.stock
    drawn = {
        card: replace(before, hand=before.hand | 1 << card, drawn=card, phase="discard")
        for card, chance in enumerate(chances)
        if chance
    }
    lucks = [luck_of_draw(view, []) for view in drawn.values()]
    assert max(lucks) > 5
    assert fmean(lucks, [chances[card] for card in drawn]) == pytest.approx(0, abs=0.06)
