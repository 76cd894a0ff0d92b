"""What happened in a game, in sentences.

The table's page gets SENTENCES with its translations, and fills them in itself (table/wording.js),
since it shows a move before the server has answered. Programs get them filled in here.
"""

from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from rest_framework.serializers import BooleanField

from chinchon_site.core.serializers import Serializer
from games.engine.cards import parse_card
from games.play.rule_wording import card_name
from games.play.tables import Table
from games.play.view import seat_name

SENTENCES = {
    # By the type of event, if the reader did it. A few keys are not types: see `_key`.
    "mine": {
        "drew": gettext_lazy("You draw %(card)s from the stock."),
        "took": gettext_lazy("You take %(card)s from the discard pile."),
        "discarded": gettext_lazy("You discard %(card)s."),
        "closed": gettext_lazy("You close."),
        "resigned": gettext_lazy("You resign."),
        "timed_out": gettext_lazy("Your time ran out."),
        "forfeited": gettext_lazy("Your time ran out, and you are out of the game."),
    },
    "theirs": {
        "drew": gettext_lazy("%(name)s draws from the stock."),
        "took": gettext_lazy("%(name)s takes %(card)s from the discard pile."),
        "discarded": gettext_lazy("%(name)s discards %(card)s."),
        "closed": gettext_lazy("%(name)s closes."),
        "resigned": gettext_lazy("%(name)s resigns."),
        "timed_out": gettext_lazy("%(name)s ran out of time."),
        "forfeited": gettext_lazy("%(name)s ran out of time and is out of the game."),
        "dealt": gettext_lazy("Hand %(hand)s is dealt."),
        "dealt_at_once": gettext_lazy("The cards are dealt."),
        "reshuffled": gettext_lazy("The discards are shuffled into a new stock."),
        "hand_void": gettext_lazy("Nobody closed in time: the hand is void and nobody scores."),
    },
    # Why a game ended.
    "reasons": {
        "chinchon": gettext_lazy("A chinchón wins the game at once."),
        "limit": gettext_lazy("The game ended on going over %(limit)s points."),
        "win_at": gettext_lazy("A total of %(win_at)s or lower wins at once."),
        "hands": gettext_lazy("The last hand has been played: the lowest total wins."),
        "left": gettext_lazy("Nobody else is left in the game."),
        "stalled": gettext_lazy("Three hands in a row were void: the lowest total wins."),
        "max_hands": gettext_lazy(
            "The game reached the most hands allowed: the lowest total wins."
        ),
        "no_people": gettext_lazy("Only bots were left: they are placed by their totals."),
        "abandoned": gettext_lazy("Everyone stopped playing, so nobody wins."),
        "contest_closed": gettext_lazy("The contest closed before this game was over."),
        "idle": gettext_lazy("Nobody moved for a long time, so nobody wins."),
        "organiser": gettext_lazy(
            "The organiser has stopped this game. See its result in the tournament."
        ),
        "operator": gettext_lazy("The site cancelled this game, so nobody wins."),
    },
}


class EventOptions(Serializer):
    text = BooleanField(default=False, help_text="Adds `text` to each event.")


def with_text(event: dict[str, Any], table: Table, seat: int | None) -> dict[str, Any]:
    """`event` is as `seat` may see it, so its sentence can name no hidden card."""
    return {**event, "text": _sentence(event, table, seat)}


def _sentence(event: dict[str, Any], table: Table, seat: int | None) -> str:
    if event["type"] == "started":
        return _("The game has started.")
    if event["type"] == "showdown":
        return _showdown(event, table)
    if event["type"] in ("finished", "cancelled"):
        return _ending(event, table, seat)
    actor = event.get("seat")
    whose = "mine" if seat is not None and actor == seat else "theirs"
    return str(SENTENCES[whose][_key(event, table)]) % {
        "name": None if actor is None else _name(table, actor),
        "card": _the_card(event["card"]) if "card" in event else None,
        "hand": event.get("hand_number"),
    }


def _key(event: dict[str, Any], table: Table) -> str:
    if event["type"] == "dealt" and table.game.at_once:
        return "dealt_at_once"
    if event.get("source") == "discard":
        return "took"
    return "forfeited" if event.get("forfeit") else event["type"]


def _showdown(event: dict[str, Any], table: Table) -> str:
    if event["chinchon"]:
        return _("Chinchón!")
    scores = [(_name(table, each["seat"]), _points(each["points"])) for each in event["players"]]
    return " ".join(f"{name}: {points}." for name, points in scores)


def _ending(event: dict[str, Any], table: Table, seat: int | None) -> str:
    if event["type"] == "finished" and table.game.at_once:
        return _("This hand is over.")  # The result is the series', and comes as `game_over`.
    limits = {"limit": table.rules.limit, "win_at": _with_minus(table.rules.win_at)}
    why = str(SENTENCES["reasons"][event["reason"]]) % limits
    if event["type"] == "cancelled" or table.origin.makes_entries:
        return why
    winners = event["winners"]
    if seat in winners:
        return f"{_('You share the win!') if len(winners) > 1 else _('You win!')} {why}"
    names = get_text_list([_name(table, winner) for winner in winners], _("and"))
    who = ngettext("%(names)s wins", "%(names)s win", len(winners)) % {"names": names}
    return f"{who}. {why}"


def _name(table: Table, seat: int) -> str:
    return seat_name(table, table.seats[seat])


def _the_card(code: str) -> str:
    """In Spanish only the sota is feminine."""
    if code.startswith("10"):
        text = pgettext("a jack", "the %(card)s")
    else:
        text = pgettext("any card but a jack", "the %(card)s")
    return text % {"card": card_name(parse_card(code))}


def _points(count: int) -> str:
    text = ngettext("%(count)s point", "%(count)s points", abs(count))
    return text % {"count": _with_minus(count)}


def _with_minus(number: int | None) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")
