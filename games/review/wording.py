"""The hard bot's moves and reasons, in a player's words."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.bots.reasons import Why
from games.engine.cards import parse_card
from games.play.rule_wording import card_name

MOST_NAMED = 4
# Less than this, in points, is neither good luck nor bad, and no real loss.
NOTICEABLE = 5

SENTENCES = {
    Why.TAKE_TO_CLOSE: gettext_lazy("With %(card)s you can close."),
    Why.TAKE_WILD: gettext_lazy("%(card)s is wild: it fits almost any meld."),
    Why.TAKE_TO_MELD: gettext_lazy("%(card)s melds with %(all)s."),
    Why.TAKE_FOR_OUTS: gettext_lazy("With %(card)s you could also meld %(any)s."),
    Why.TAKE_TO_SHED: gettext_lazy(
        "%(card)s costs fewer points than %(all)s, which you can throw."
    ),
    Why.TAKE_FOR_SHAPE: gettext_lazy("%(card)s suits your hand better than %(all)s."),
    Why.DRAW_STOCK: gettext_lazy("A card from the stock is likely to help you more than %(card)s."),
    Why.CLOSE_CHINCHON: gettext_lazy("You have a chinchón, and closing with it wins the game."),
    Why.CLOSE_WINS: gettext_lazy("With these totals, closing now wins the game for certain."),
    Why.CLOSE_LIKELY_WINS: gettext_lazy(
        "Closing now wins the game, unless an opponent has almost no loose points."
    ),
    Why.CLOSE_CHEAPER: gettext_lazy("With %(card)s face down, you close for fewer points."),
    Why.CLOSE_NOW: gettext_lazy("You can close, and waiting risks more than it can gain."),
    Why.WAIT_OVER_LIMIT: gettext_lazy("Closing now would put you over the limit."),
    Why.WAIT_FOR_CHINCHON: gettext_lazy("It pays to wait: %(any)s would give you a chinchón."),
    Why.WAIT_FOR_CLEAN: gettext_lazy("It pays to wait: %(any)s would meld all your seven cards."),
    Why.WAIT_FOR_BETTER: gettext_lazy(
        "This close gains little; playing on is likely to gain more."
    ),
    Why.KEEP_WILD: gettext_lazy("%(card)s is wild, and too useful to give away."),
    Why.KEEP_MELD: gettext_lazy("Throwing %(card)s breaks up its meld with %(all)s."),
    Why.KEEP_OUTS: gettext_lazy("By keeping %(card)s you could still meld %(any)s."),
    Why.KEEP_LOW_CARD: gettext_lazy(
        "%(card)s is worth keeping: it is low, and may help you close later."
    ),
    Why.FEEDS_RIVAL: gettext_lazy("%(card)s goes with %(all)s, which the next player took."),
    Why.THROW_SAFE: gettext_lazy("The next player is less likely to want %(card)s."),
    Why.THROW_DEAD: gettext_lazy("To meld %(card)s you need %(any)s, no longer in the stock."),
    Why.SHED_POINTS: gettext_lazy("%(card)s is loose, and would cost you if someone closes."),
    Why.THROW_LEAST_USEFUL: gettext_lazy("%(card)s is the card that does least for your hand."),
}
# The bot cannot always name a meld's other cards.
_WITHOUT_CARDS = {
    Why.KEEP_MELD: gettext_lazy("Throwing %(card)s leaves more of your cards loose."),
}


def with_text(move: dict[str, Any]) -> dict[str, Any]:
    if move["type"] == "draw":
        stock = move["source"] == "stock"
        return move | {"text": _("Draw from the stock") if stock else _("Take the discard")}
    text = _("Close, with %(card)s face down") if move["type"] == "close" else _("Discard %(card)s")
    return move | {"text": text % {"card": _the(move["card"])}}


def explained(reason: dict[str, Any]) -> dict[str, Any]:
    why, cards = Why(reason["code"]), reason["cards"]
    sentence = SENTENCES[why] if cards else _WITHOUT_CARDS.get(why, SENTENCES[why])
    parts = {
        "card": _the(reason["card"]),
        "all": _listed(cards, _("and")),
        "any": _listed(cards[:MOST_NAMED], _("or")),
    }
    return reason | {"text": capfirst(sentence % parts)}


def verdict_in_words(verdict: dict[str, Any]) -> dict[str, Any]:
    moves = {key: with_text(verdict[key]) for key in ("played", "best")}
    return verdict | moves | {"reason": explained(verdict["reason"])}


def luck_against_play(luck: float, cost: float, decisions: int) -> str:
    if not decisions:
        return _("You made no moves of your own in this game.")
    if abs(luck) < NOTICEABLE:
        cards = _("Your cards were about average.")
    else:
        cards = _("The cards were on your side.") if luck > 0 else _("The cards were against you.")
    if cost < NOTICEABLE:
        play = _("You played them about as well as the hard bot would.")
    elif cost > abs(luck):
        play = _("Your choices weighed more than luck did.")
    else:
        play = _("Luck weighed more than your choices did.")
    return f"{cards} {play}"


def _the(code: str) -> str:
    """In Spanish only the sota is feminine."""
    if code.startswith("10"):
        text = pgettext("a jack", "the %(card)s")
    else:
        text = pgettext("any card but a jack", "the %(card)s")
    return text % {"card": card_name(parse_card(code))}


def _listed(codes: Sequence[str], last_word: str) -> str:
    return str(get_text_list([_the(code) for code in codes], last_word))
