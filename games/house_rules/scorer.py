"""Turns the engine's complaints about hands of cards into refusals that a player can act on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid, Refused
from games.engine.cards import Card, code
from games.engine.moves import Refusal
from games.engine.rules import Rules
from games.engine.showdown import InvalidHands
from games.engine.standings import MOST_SEATS
from games.play.rule_wording import card_name, sentences


@contextmanager
def explained(
    rules: Rules, hands: Sequence[Sequence[Card]], labels: Sequence[str], field: str
) -> Iterator[None]:
    """`hands` and their `labels` start with the closer's; `field` is where the caller put them."""
    try:
        yield
    except InvalidHands as fault:
        raise Invalid(_errors(fault, rules, hands, labels, field)) from None
    except Refusal:
        detail = _("%(hand)s: these cards cannot close.") % {"hand": labels[0]}
        raise Refused("cannot_close", f"{detail} {sentences(rules)['close']}") from None


def _errors(
    fault: InvalidHands,
    rules: Rules,
    hands: Sequence[Sequence[Card]],
    labels: Sequence[str],
    field: str,
) -> dict[str, list[str]]:
    if fault.code == "totals_count":
        return {"totals": [_("Give one total for each hand.")]}
    if fault.seat is None:
        counts = {"most": MOST_SEATS, "count": len(hands)}
        return {field: [_("Give 2 to %(most)d hands, not %(count)d.") % counts]}
    parts = {"hand": labels[fault.seat], "count": len(hands[fault.seat])}
    if fault.card is None:
        return {field: [_("%(hand)s: a hand has seven cards, not %(count)d.") % parts]}
    parts["card"] = f"{code(fault.card)} ({card_name(fault.card)})"
    if fault.code == "repeated_card" and rules.decks == 2:
        text = _("%(hand)s: the card %(card)s is given three times, and two decks have only two.")
        return {field: [text % parts]}
    if fault.code == "repeated_card":
        return {field: [_("%(hand)s: the card %(card)s is repeated.") % parts]}
    return {field: [_("%(hand)s: the card %(card)s is not in this deck.") % parts]}
