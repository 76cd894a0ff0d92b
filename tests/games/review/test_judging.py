import random
import re
from dataclasses import replace

import pytest
from django.utils import translation

from games.bots.advice import assess
from games.bots.hard import hard_move
from games.bots.reasons import Why
from games.engine import game, log
from games.engine.cards import parse_card
from games.engine.moves import Discard
from games.engine.rules import build_rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.review import wording
from games.review.judging import Moment, judge, moments_from, reason_to_dict
from tests.games.engine.helpers import Table, random_game, random_rules


def moments_of(events, seat):
    return moments_from(log.opening_state(events[0]), events[1:], seat, 1)


def verdict_on(table, thrown):
    view, move = table.view, Discard(parse_card(thrown))
    return judge([Moment(9, move, True, view, view_of(table.play(move).state, 0), [])])[0][
        "verdict"
    ]


def test_breaking_up_a_meld_for_nothing_is_flagged():
    verdict = verdict_on(Table().arrange("3c 4c 5c 12o 11e 7b 1o 6e"), "4c")
    assert verdict["flagged"]
    assert verdict["best"]["card"] not in ("3c", "4c", "5c")
    with translation.override("es"):
        assert wording.explained(verdict["reason"])["text"] == (
            "Al descartar el 4 de copas rompes lo que tenías ligado "
            "con el 3 de copas y el 5 de copas."
        )


def test_missing_a_close_that_wins_the_game_is_flagged():
    verdict = verdict_on(Table().arrange("3c 4c 5c 10o 10c 10e 2e 12b", totals=(20, 100)), "12b")
    assert verdict["flagged"]
    assert verdict["best"] == {"type": "close", "card": "12b"}
    with translation.override("en"):
        assert wording.explained(verdict["reason"])["text"].startswith("Closing now wins the game")


def test_a_low_card_is_not_said_to_allow_a_close_that_is_not_there():
    view = replace(Table().arrange("1o 2o 3o 5c 6c 12e 1b 11b", top="7e").view, may_close=False)
    reason = reason_to_dict(assess(view, [], Discard(parse_card("1b"))).reason)
    with translation.override("es"):
        assert wording.explained(reason)["text"] == (
            "Conviene guardar el as de bastos: vale poco y puede servirte para cerrar más adelante."
        )


def test_before_anyone_may_close_no_reason_speaks_of_a_close_but_a_later_one():
    with translation.override("en"):
        of_closing_now = {
            why
            for why, text in wording.SENTENCES.items()
            if "clos" in text.lower() and not re.search("later|if someone", str(text))
        }
    assert Why.TAKE_TO_CLOSE in of_closing_now
    assert Why.KEEP_LOW_CARD not in of_closing_now
    for hand in ("1c 2c 3c 4c 5c 6c 12e", "3c 4c 5c 10o 10c 10e 2e 12b"):
        allowed = Table().arrange(hand, top="7c").view
        for view in (allowed, replace(allowed, may_close=False)):
            given = {assess(view, [], move).reason.code for move in view.legal_moves}
            assert bool(given & of_closing_now) == view.may_close


def test_the_bots_own_choices_cost_nothing():
    seed = Seed(bytes(32), ("", ""))
    state, events = game.start(build_rules(overrides={"hands": 1}), 2, seed)
    while state.status == "playing":
        seen = [event.seen_by(state.turn) for event in events]
        state, more = game.apply(
            state, state.turn, hard_move(view_of(state, state.turn), seen), seed
        )
        events += more
    entries = judge(list(moments_of(events, 0)))
    assert len(entries) >= 4
    assert {(one["verdict"]["cost"], one["verdict"]["flagged"]) for one in entries} == {(0, False)}
    assert [bool(one["deal_luck"]) for one in entries[:3]] == [True, False, False]


def test_a_moment_holds_nothing_that_the_seat_could_not_see():
    events = [
        e for step in random_game(random.Random(1), build_rules("corta"), 3) for e in step.events
    ]
    deal, seat = events[1], events[1].public["turn"]
    left, right = (other for other in range(3) if other != seat)
    swapped = replace(
        deal,
        private=deal.private | {left: deal.private[right], right: deal.private[left]},
        sealed={"stock_order": deal.sealed["stock_order"][::-1]},
    )
    assert next(moments_of(events, seat)) == next(
        moments_of([events[0], swapped, *events[2:]], seat)
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_move_under_any_rules_gets_a_whole_sentence(seed):
    rng = random.Random(seed)
    steps = random_game(rng, random_rules(rng, hands=1), 2 + seed, blunders=0.3, leaving=0.02)
    moments = list(moments_of([event for step in steps for event in step.events], 0))[-16:]
    assert moments
    for entry in judge(moments):
        assert re.fullmatch(
            r"[A-Z]\S*( [^\s.,]+,?)+\.",
            wording.explained(entry["verdict"]["reason"])["text"].replace(":", ""),
        )


@pytest.mark.parametrize("why", Why)
def test_every_reason_reads_differently_in_each_language(why):
    texts = set()
    for language in ("es", "en"):
        with translation.override(language):
            texts.add(
                wording.explained({"code": why, "card": "10o", "cards": ["1c", "j1"]})["text"]
            )
    assert len(texts) == 2
    assert not any(re.search(r"%|\b(de|a) el\b|el sota", text) for text in texts)


@pytest.mark.parametrize(
    ("luck", "cost", "text"),
    [
        (
            30,
            2,
            "The cards were on your side. You played them about as well as the hard bot would.",
        ),
        (-30, 12, "The cards were against you. Luck weighed more than your choices did."),
        (-2, 12, "Your cards were about average. Your choices weighed more than luck did."),
    ],
)
def test_luck_is_told_apart_from_play(luck, cost, text):
    with translation.override("en"):
        assert wording.luck_against_play(luck, cost, 10) == text
