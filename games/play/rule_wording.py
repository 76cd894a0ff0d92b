"""Rules and cards in a player's words."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.cards import JOKERS, Card, number_of, suit_of
from games.engine.rules import TRADITIONAL, Rules, preset_of

# These decide when a game ends, so they have no effect on hands at once.
RULES_OF_LENGTH = ("limit", "hands", "win_at", "reentries")


def title(rules: Rules, seats: int = 2) -> str:
    """The preset's name, or "house rules". It starts in lower case, to fit within a line."""
    return {
        "tradicional": pgettext("rules", "traditional"),
        "corta": pgettext("rules", "short game"),
        "as_de_oros": pgettext("rules", "wild ace of coins"),
        "rioplatense": pgettext("rules", "River Plate"),
        None: pgettext("rules", "house rules"),
    }[preset_of(rules, seats)]


def differences(rules: Rules, at_once: int | None = None) -> list[str]:
    """How the game differs from the traditional one. A rule that has no effect is left out."""
    if at_once:
        rules = with_usual_length(rules)
    traditional = sentences(TRADITIONAL)
    return [text for topic, text in sentences(rules).items() if text != traditional.get(topic)]


def with_usual_length(rules: Rules) -> Rules:
    return replace(rules, **{key: getattr(TRADITIONAL, key) for key in RULES_OF_LENGTH})


def rules_url(rules: Rules, at_once: int | None = None) -> str:
    """The page that teaches the game under these rules."""
    query = rules_query(rules)
    if at_once:
        query = f"{query}&at_once={at_once}".lstrip("&")
    return reverse("rules") + (f"?{query}" if query else "")


def rules_query(rules: Rules) -> str:
    if preset := preset_of(rules):
        return "" if rules == TRADITIONAL else urlencode({"preset": preset})
    # The deck moves the default of `face_values`, so compare with that deck's defaults.
    usual = Rules.from_dict({"deck": rules.deck}).to_dict() | {"deck": TRADITIONAL.deck}
    return urlencode({k: as_text(v) for k, v in rules.to_dict().items() if v != usual[k]})


def from_text(text: str) -> Any:
    """The reverse of `as_text`, in any letter case. The engine judges what comes out."""
    text = text.strip().lower()
    if re.fullmatch(r"-?[0-9]{1,9}", text):
        return int(text)
    return {"true": True, "false": False, "null": None}.get(text, text)


def as_text(value: Any) -> str:
    """A rule's value as it stands in a form or an address."""
    return value if isinstance(value, str) else json.dumps(value)


def sentences(rules: Rules) -> dict[str, str]:
    """One sentence for each topic that has any effect under these rules."""
    parts = (_cards, _closing, _laying_off, _ending)
    return {topic: text for part in parts for topic, text in part(rules)}


def _cards(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.deck == 48:
        yield "deck", _("The deck has 48 cards, with eights and nines.")
    else:
        yield "deck", _("The deck has 40 cards, without eights or nines.")
    if rules.decks == 2:
        yield "decks", _("Two decks are shuffled together, so every card has a twin.")
    if rules.starter_cards == 8:
        yield "starter", _("Whoever starts gets eight cards and begins by discarding.")
    faces = dict(zip(("jack", "knight", "king"), rules.face_values.split("-"), strict=True))
    if len(set(faces.values())) == 1:
        yield "faces", _("Jacks, knights and kings are all worth %(king)s.") % faces
    else:
        yield "faces", _("A jack is worth %(jack)s, a knight %(knight)s, a king %(king)s.") % faces
    if rules.wild == "none":
        yield "wild", _("No card is wild.")
        return
    value = {"points": rules.wild_value}
    if rules.wild == "as_de_oros":
        yield "wild", _("The ace of coins is wild; left loose, it is worth %(points)d.") % value
    elif rules.decks == 2:
        yield "wild", _("Four jokers are wild; left loose, each is worth %(points)d.") % value
    else:
        yield "wild", _("Two jokers are wild; left loose, each is worth %(points)d.") % value
    if rules.wilds_per_meld == 2 and rules.decks == 2:
        yield "wilds_per_meld", _("One meld may hold two wild cards.")
    elif rules.wilds_per_meld == 2 and rules.wild == "jokers":
        yield "wilds_per_meld", _("One meld may hold both jokers.")


def _closing(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.throw_back:
        yield "throw_back", _("You may throw back the card you have just taken.")
    else:
        yield "throw_back", _("You may not throw back, or close on, the discard you just took.")
    if rules.close_loose_cards:
        text = ngettext(
            "You can close with %(cards)d loose card worth %(points)d or less.",
            "You can close with up to %(cards)d loose cards that add up to %(points)d or less.",
            rules.close_loose_cards,
        )
        yield "close", text % {"cards": rules.close_loose_cards, "points": rules.close_max}
    else:
        yield "close", _("You can close only with all seven cards melded.")
    if rules.close_in_first_round:
        yield "first_round", _("You can close from your very first turn.")
    else:
        yield "first_round", _("Nobody can close until everyone has had a turn.")
    clean = {"points": rules.clean_close}
    yield "clean_close", _("Closing with all seven melded scores %(points)d.") % clean
    # A run of seven is also a close with all seven, and takes the better of the two scores.
    if rules.chinchon == "win":
        yield "chinchon", _("A chinchón wins the game at once.")
    else:
        score = {"points": min(rules.chinchon, rules.clean_close)}
        yield "chinchon", _("A chinchón scores %(points)d and the game goes on.") % score
    if rules.wild != "none":
        score = {"points": min(rules.wild_chinchon, rules.clean_close)}
        yield "wild_chinchon", _("A run of seven that needs a wild card scores %(points)d.") % score


def _laying_off(rules: Rules) -> Iterator[tuple[str, str]]:
    kinds = {
        "whole_table": _("You can lay off on any meld on the table."),
        "in_order": _("You can lay off only on the melds shown before yours."),
        "closer_only": _("You can lay off only on the closer's melds."),
        "none": _("Nobody lays off cards."),
    }
    yield "lay_offs", kinds[rules.lay_offs]
    if rules.lay_offs == "none":
        return
    if rules.lay_offs_after_clean_close:
        yield "after_clean_close", _("You can lay off even after a close with all seven.")
    else:
        yield "after_clean_close", _("Nobody lays off after a close with all seven.")


def _ending(rules: Rules) -> Iterator[tuple[str, str]]:
    yield "limit", _("Whoever goes over %(limit)d points is out.") % {"limit": rules.limit}
    if rules.hands:
        text = ngettext(
            "The game lasts %(hands)d hand; the lowest total wins.",
            "The game lasts at most %(hands)d hands; the lowest total wins.",
            rules.hands,
        )
        yield "hands", text % {"hands": rules.hands}
    if rules.win_at is not None:
        goal = {"total": rules.win_at}
        yield "win_at", _("A total of %(total)d or lower wins the game at once.") % goal
    if rules.reentries and rules.hands != 1:
        text = ngettext(
            "Whoever goes over re-enters %(times)d time, if two others are still in.",
            "Whoever goes over re-enters up to %(times)d times, if two others are still in.",
            rules.reentries,
        )
        yield "reentries", text % {"times": rules.reentries}


def card_name(card: Card) -> str:
    """As it is spoken: "jack of swords"."""
    if card in JOKERS:
        return _("joker")
    named = {
        1: pgettext("card", "ace"),
        10: pgettext("card", "jack"),
        11: pgettext("card", "knight"),
        12: pgettext("card", "king"),
    }
    suits = (
        pgettext("suit", "coins"),
        pgettext("suit", "cups"),
        pgettext("suit", "swords"),
        pgettext("suit", "clubs"),
    )
    number = number_of(card)
    parts = {"number": named.get(number, number), "suit": suits[suit_of(card)]}
    return _("%(number)s of %(suit)s") % parts
