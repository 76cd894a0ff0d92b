"""Contests in words."""

from typing import Any

from django.conf import settings
from django.utils.formats import date_format
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.contests.models import PAR, Contest, Entry
from games.engine.rules import Rules
from games.history.templatetags.scores import signed
from games.play.bot_identities import bot_identity

# For a hand that was better than par, the same, or worse.
SQUARES = {1: "🟩", 0: "🟨", -1: "🟥"}
# An assumption about people: some seven turns of twelve seconds.
MINUTES_A_HAND = 1.4


def title(contest: Contest) -> str:
    if contest.day:
        return _("The daily deals of %(day)s") % {"day": date_format(contest.day, _("j F"))}
    name = contest.opener.marked_name if contest.opener else ""
    if contest.kind == Contest.Kind.DUEL and contest.previous_id:
        return _("A return match by %(name)s") % {"name": name}
    return _("A contest by %(name)s") % {"name": name}


def why_hidden(contest: Contest) -> str:
    text = _(
        "Others can still play these deals, so the cards stay hidden until the contest closes, "
        "in %(time)s."
    )
    return text % {"time": timeuntil(contest.closes_at)}


def played_twice(contest: Contest) -> str:
    text = _(
        "You played “%(title)s” both as a guest and with your account. The game that you began "
        "first is the one that counts."
    )
    return text % {"title": title(contest)}


def length(rules: Rules) -> str:
    hands = rules.hands or 0
    text = ngettext(
        "%(hands)d hand · about %(minutes)d minutes",
        "%(hands)d hands · about %(minutes)d minutes",
        hands,
    )
    return text % {"hands": hands, "minutes": max(2, round(hands * MINUTES_A_HAND))}


def entrant(entry: Entry) -> str:
    if entry.user:
        return entry.user.marked_name
    return _("Par") if entry.bot == PAR else str(bot_identity(entry.bot))


def sharing(contest: Contest, result: dict[str, Any]) -> dict[str, str]:
    """A text that gives away nothing of the deals, and the address that goes with it."""
    lines = [f"Chinchón · {title(contest)}"]
    if result["margin"] is not None:
        margin = signed(result["margin"])
        standing = _("%(margin)s · place %(rank)s of %(entrants)s") % (result | {"margin": margin})
        lines.append(margin if result["unlisted"] else standing)
        gaps = [hand["margin"] - hand["par"] for hand in result["hands"] if hand["par"] is not None]
        lines.append("".join(SQUARES[(gap > 0) - (gap < 0)] for gap in gaps))
    address = f"{contest.invitation}{'&' if contest.invite else '?'}by={result['game']}"
    return {"share": "\n".join(filter(None, lines)), "share_url": settings.SITE_URL + address}
