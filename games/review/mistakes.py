"""The hard bot's many reasons, gathered into a few kinds of mistake that one can work on."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.reasons import Why


class Kind(NamedTuple):
    reasons: tuple[str, ...]  # prefixes of the bot's reason codes
    name: StrOrPromise
    advice: StrOrPromise


KINDS = {
    "left_a_discard": Kind(
        ("take_",),
        _("Leaving a useful card on the pile"),
        _("Before you draw, see whether the discard melds, or could replace a dearer card."),
    ),
    "took_a_discard": Kind(
        ("draw_stock",),
        _("Taking a discard that helps little"),
        _("Unless the discard clearly improves your hand, the stock is the better bet."),
    ),
    "missed_a_close": Kind(
        ("close_",),
        _("Missing the best close"),
        _("When you can close, look for the cheapest way, and wait only for a good reason."),
    ),
    "closed_too_soon": Kind(
        ("wait_",),
        _("Closing too soon"),
        _("Check the totals first. If several cards would meld all seven, waiting often pays."),
    ),
    "threw_a_useful_card": Kind(
        ("keep_",),
        _("Discarding a card that you needed"),
        _("Keep your melds, the cards that are one short of a meld, and a low card to close with."),
    ),
    "fed_a_rival": Kind(
        ("feeds_rival", "throw_safe"),
        _("Giving the next player what they need"),
        _("Remember what they took from the pile, and hold back the cards that go with it."),
    ),
    "kept_a_useless_card": Kind(
        ("throw_dead", "throw_least_useful", "shed_points"),
        _("Holding on to a card that does nothing"),
        _("Let go of high loose cards early, above all when those that would meld them are gone."),
    ),
}


def kind_of(why: Why) -> str:
    return next(code for code, kind in KINDS.items() if why.startswith(kind.reasons))
