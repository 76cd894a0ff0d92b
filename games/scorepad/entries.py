"""Checks a hand, typed or given as cards, against the game as it stood, and fills in its row."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid
from games.engine.cards import Card, mask_of
from games.engine.showdown import check_hands, settle
from games.engine.standings import Standings
from games.house_rules.scorer import explained
from games.scorepad.models import Hand, Pad
from games.scorepad.sheet import count, without


@dataclass(frozen=True)
class Entry:
    """`points` or `cards`, by seat, with None for a player who is out."""

    points: list[int | None] | None = None
    cards: list[list[Card] | None] | None = None
    closer: int | None = None
    chinchon: bool = False
    left: Sequence[int] = ()


def fill(hand: Hand, pad: Pad, before: Standings | None, entry: Entry) -> None:
    """`before` is None for a hand that does not count at present. Saves nothing."""
    _check_shape(pad, entry)
    given = entry.cards or entry.points or [None] * len(pad.names)
    table = before and without(before, entry.left)
    # A corrected hand may hold points for a player who is out now, but was in when it was played.
    _check_absent(pad, entry, table if hand.pk is None else None)
    hand.closer, hand.left = entry.closer, list(entry.left)
    if entry.cards:
        _score_cards(hand, pad, entry.cards, table)
    else:
        hand.points, hand.chinchon, hand.showdown = given, entry.chinchon, None
    if before and table and (line := count(pad.rules, before, hand)).status == "incomplete":
        lacking = [pad.names[seat] for seat in table.seats_in if line.points[seat] is None]
        fault = _("Nothing is written for %(names)s.") % {"names": ", ".join(lacking)}
        raise Invalid({"cards" if entry.cards else "points": [fault]})


def _check_shape(pad: Pad, entry: Entry) -> None:
    seats = len(pad.names)
    if entry.cards is not None and (entry.points is not None or entry.chinchon):
        raise Invalid({"cards": [_("With the cards, leave out `points` and `chinchon`.")]})
    if entry.cards is None and entry.points is None and not (entry.chinchon or entry.left):
        raise Invalid({"points": [_("Give the points of the hand, or its cards.")]})
    for field, given in (("points", entry.points), ("cards", entry.cards)):
        if given is not None and len(given) != seats:
            fault = _("Give one for each of the %(count)d players, with null for any who is out.")
            raise Invalid({field: [fault % {"count": seats}]})
    if not set(entry.left) < set(range(seats)):
        raise Invalid({"left": [_("Only players can leave, and someone must stay.")]})
    needs_closer = entry.chinchon or entry.cards is not None
    if (needs_closer or entry.closer is not None) and entry.closer not in range(seats):
        raise Invalid({"closer": [_("Say which of the players closed.")]})


def _check_absent(pad: Pad, entry: Entry, table: Standings | None) -> None:
    given = entry.cards or entry.points
    for seat, name in enumerate(pad.names):
        if seat in entry.left or (table and table.is_out(seat)):
            fault = _("%(name)s is out of the game.") % {"name": name}
            if seat == entry.closer:
                raise Invalid({"closer": [fault]})
            if given and given[seat] is not None:
                raise Invalid({"cards" if entry.cards else "points": [fault]})


def _score_cards(
    hand: Hand, pad: Pad, cards: list[list[Card] | None], before: Standings | None
) -> None:
    closer, seats = hand.closer, len(pad.names)
    assert closer is not None
    playing = {closer, *(before.seats_in if before else ())}
    absent = tuple(seat for seat in range(seats) if cards[seat] is None and seat not in playing)
    # Only melds and points are wanted here: totals come from the sheet.
    table = Standings.new(seats).record_hand({}, out=absent, reentered=())
    order = table.in_order_from(closer)
    hands = [cards[seat] or [] for seat in order]
    with explained(pad.rules, hands, [pad.names[seat] for seat in order], "cards"):
        check_hands(pad.rules, hands)
        showdown = settle(pad.rules, table, closer, [mask_of(held or ()) for held in cards])[0]
    points = {shown.seat: shown.points for shown in showdown.players if showdown.scored}
    hand.points = [points.get(seat) for seat in range(seats)]
    hand.chinchon, hand.showdown = not showdown.scored, showdown.to_dict()
