"""The examples of the rules page. The engine judges each one, so it is true under any rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.engine.cards import Card, cards_in, code, codes, distinct, mask_of, parse_cards
from games.engine.deck import deck_for
from games.engine.melds import solver_for
from games.engine.rules import Rules
from games.engine.showdown import score_showdown
from games.engine.standings import MOST_SEATS
from games.engine.table import best_arrangement, cards_of

TWO_MELDS = "4b 5b 6b 11o 11c 11e"


@dataclass(frozen=True)
class Example:
    """`groups` are lists of card codes, drawn with gaps between. `good` is the engine's verdict."""

    groups: list[list[str]]
    good: bool
    caption: str


def _cards(text: str) -> tuple[Card, ...]:
    return parse_cards(text.split())


def card_values(rules: Rules) -> list[tuple[str, int]]:
    """One suit in the order of its runs, with what each card costs."""
    deck = deck_for(rules)
    return [(code(card), deck.values[card]) for card in deck.ladders[1]]


def wild_cards(rules: Rules) -> list[str]:
    return codes(distinct(deck_for(rules).wilds))


def _judged_melds(rules: Rules, captions: Iterable[tuple[str, str]]) -> list[Example]:
    examples = []
    for text, caption in captions:
        mask = mask_of(_cards(text))
        examples.append(Example([text.split()], mask in solver_for(rules).melds(mask), caption))
    return examples


def meld_examples(rules: Rules) -> list[Example]:
    past_seven = (
        ("7e 8e 9e 10e", _("The jack follows the nine, not the seven."))
        if rules.deck == 48
        else ("6e 7e 10e 11e", _("The jack follows the seven."))
    )
    captions = [
        ("5o 5c 5b", _("A set: three or four cards of one number.")),
        ("2c 3c 4c", _("A run: three or more cards in a row, all of one suit.")),
        past_seven,
        ("4o 5e 6o", _("A run cannot mix suits.")),
        ("11b 12b 1b", _("A run stops at the king: it does not go round to the ace.")),
    ]
    return _judged_melds(rules, captions)


def twin_examples(rules: Rules) -> list[Example]:
    """Examples with two decks. Five or more players always use two, whatever the rules say."""
    captions = [
        ("5c 5c 5o", _("A set may repeat a suit. It still holds four cards at most.")),
        ("3b 4b 4b", _("A run cannot hold a number twice.")),
    ]
    return _judged_melds(rules.for_seats(MOST_SEATS), captions)


def wild_examples(rules: Rules) -> list[Example]:
    wilds = wild_cards(rules)
    if not wilds:
        return []
    captions = [
        (f"3e {wilds[0]} 5e", _("Here it stands for the four of swords.")),
        (f"12c 12b {wilds[0]}", _("Here it is a third king.")),
    ]
    if len(wilds) == 2:
        both = (
            _("Both may go in one meld, beside at least two ordinary cards.")
            if rules.wilds_per_meld == 2
            else _("A meld takes only one wild card.")
        )
        captions.append((f"2o {wilds[0]} {wilds[1]} 5o", both))
    return _judged_melds(rules, captions)


def _judged_close(rules: Rules, text: str) -> Example:
    solver, hand = solver_for(rules), mask_of(_cards(text))
    melds = best_arrangement(solver, hand)
    loose = hand ^ cards_of(melds)
    groups = [*(codes(meld.cards) for meld in melds), *([codes(loose)] if loose else [])]
    closing = solver.closing(hand)
    if closing is None:
        caption = (
            _("It leaves too many loose cards to close.")
            if len(cards_in(loose)) > rules.close_loose_cards
            else _("What is loose is worth %(points)d, too much to close.")
        )
        return Example(groups, False, caption % {"points": solver.points(loose)})
    if closing.wins:
        caption = _("Seven in a run: chinchón! It wins the game.")
    elif closing.chinchon:
        caption = _("Seven in a run: it closes and scores %(points)d.")
    elif loose:
        caption = _("It closes, and scores what is loose: %(points)d.")
    else:
        caption = _("All seven melded: it closes and scores %(points)d.")
    return Example(groups, True, caption % {"points": closing.points})


def closing_examples(rules: Rules) -> list[Example]:
    """The cleanest close, the hands on either side of the limit, and the runs of seven."""
    deck = deck_for(rules)
    swords = sorted(set(deck.ladders[2]) - set(_cards(TWO_MELDS)), key=deck.values.__getitem__)
    one_loose = [_judged_close(rules, f"{TWO_MELDS} {code(card)}") for card in swords]
    runs = [" ".join([last, "2c 3c 4c 5c 6c 7c"]) for last in ["1c", *wild_cards(rules)[:1]]]
    return [
        _judged_close(rules, f"{TWO_MELDS} 3b"),
        *[example for example in one_loose if example.good][-1:],
        *[example for example in one_loose if not example.good][:1],
        _judged_close(rules, "3b 4b 5b 6b 7b 1c 1e"),
        *(_judged_close(rules, run) for run in runs),
    ]


def showdown_example(rules: Rules) -> dict[str, Any]:
    """Each kind of lay-off gives these three hands another result."""
    seventh = "1e" if rules.close_loose_cards else "3b"
    hands = [f"{TWO_MELDS} {seventh}", "2o 3o 4o 7b 6c 5e 12e", "12o 12c 12b 5o 2c 3e 7e"]
    # A game with a fixed number of hands may never near its limit, so its totals start at 0.
    totals = None if rules.hands else [rules.limit // 5, rules.limit // 4, rules.limit - 5]
    return score_showdown(rules, [*map(_cards, hands)], totals).to_dict()
