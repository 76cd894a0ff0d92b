"""The text of notifications, shared by the site, mail, push and the API. It never names a card."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.dispatch import Signal
from django.utils import formats, timezone, translation
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import User
from accounts.notifications import selectors, titles
from accounts.notifications.models import Notification

# With more, a phone cuts a subject or a push short before it has said what happened.
MOST_NAMES = 3
SENTENCES = {
    "your_turn": gettext_lazy("It is your turn against %(names)s"),
    "orders_stopped": gettext_lazy(
        "It is your turn against %(names)s: closing could cost you the game, so you decide"
    ),
    "reminder": gettext_lazy("Your time is running out against %(names)s"),
    "timeout": gettext_lazy("You ran out of time against %(names)s: your turn was played for you"),
    "last_chance": gettext_lazy(
        "You ran out of time against %(names)s again: next time you lose the game"
    ),
    "more_time": gettext_lazy("%(names)s has given you more time"),
    "missed": gettext_lazy("You ran out of time against %(names)s"),
    "forfeit": gettext_lazy("You ran out of time against %(names)s and are out of the game"),
    "game_over": gettext_lazy("Your game against %(names)s is over"),
    "won": gettext_lazy("You won your game against %(names)s"),
    "lost": gettext_lazy("You lost your game against %(names)s"),
    "placed": gettext_lazy("You finished in place %(place)s against %(names)s"),
    "cancelled": gettext_lazy("Your game against %(names)s was cancelled"),
    "table_starting": gettext_lazy("It is about time for your game"),
    "titled_starting": gettext_lazy("It is about time to play at “%(title)s”"),
    "table_full": gettext_lazy("Your game against %(names)s has started"),
    "table_expired": gettext_lazy("Your game was closed because it did not fill up in time"),
    "table_closed": gettext_lazy("A game in which you were waiting has closed"),
    "called_off": gettext_lazy("%(names)s has called off the game that you had agreed on"),
    "seat_released": gettext_lazy(
        "A live game of yours began, so you have left another in which you were waiting"
    ),
    "challenge": gettext_lazy("%(names)s invites you to play"),
    "challenge_declined": gettext_lazy("Your invitation was declined by %(names)s"),
    "challenge_withdrawn": gettext_lazy("The invitation from %(names)s no longer stands"),
    "rematch": gettext_lazy("A rematch against %(names)s is waiting for you"),
    "chat": gettext_lazy("%(names)s has written in your game's chat"),
    "contest_result": gettext_lazy("%(names)s has finished your contest"),
    "contest_closed": gettext_lazy("A contest of yours has closed: see who won"),
    "contest_return_match": gettext_lazy("%(names)s wants a return match"),
    "daily_deals": gettext_lazy("Today's deals are waiting for you"),
    "club_table": gettext_lazy("%(names)s has opened a game in “%(title)s”"),
    "club_contest": gettext_lazy("%(names)s has opened a contest in “%(title)s”"),
    "club_tournament": gettext_lazy("%(names)s has opened a tournament in “%(title)s”"),
    "tournament_soon": gettext_lazy("“%(title)s” starts in a few minutes"),
    "tournament_over": gettext_lazy("“%(title)s” is over: see the standings"),
    "tournament_won": gettext_lazy("You have won “%(title)s”"),
    "tournament_cancelled": gettext_lazy("“%(title)s” has been cancelled"),
    "tournament_removed": gettext_lazy("The organiser has removed you from “%(title)s”"),
    "tournament_ruling": gettext_lazy("The organiser has decided a result of yours in “%(title)s”"),
    "walkover": gettext_lazy("You have won a table of “%(title)s” by walkover"),
    "tournament_pad": gettext_lazy(
        "In “%(title)s”, the score pad of table %(table)s, round %(round)s, differs from its result"
    ),
    "report_upheld": gettext_lazy("A moderator has upheld your report. Thank you"),
    "report_dismissed": gettext_lazy("A moderator has read your report, and found no rule broken"),
    "sanctioned": gettext_lazy("A moderator has given you a sanction: see why, and answer"),
    "sanction_lifted": gettext_lazy("A moderator has lifted a sanction of yours"),
    "sanction_stands": gettext_lazy("A moderator has read your answer: the sanction stands"),
    "text_removed": gettext_lazy("A moderator has removed a text of yours that broke the rules"),
    "result_struck_out": gettext_lazy("A moderator has struck out a result of yours"),
    "league_postponed": gettext_lazy(
        "The league had no group for you this week: you stay on the list for next Monday"
    ),
    "league_withdrawn": gettext_lazy(
        "You have been withdrawn from “%(title)s” for losing two games on time"
    ),
}


# Sent with one reader's `notifications`. A feature that can say more than SENTENCES does, such as
# a rank that changes, answers with its own sentences by notification id.
being_worded = Signal()


@dataclass(frozen=True)
class Line:
    notification: Notification
    text: str
    time_limit: str
    people: list[User]
    details: dict[str, Any]


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    with translation.override(user.language), timezone.override(user.time_zone):
        yield


def lines(notifications: Sequence[Notification]) -> list[Line]:
    """In the current language and time zone."""
    people, details = selectors.people_in(notifications), titles.details_of(notifications)
    answers: list[Any] = being_worded.send(Notification, notifications=notifications)
    own = {pk: text for _receiver, texts in answers for pk, text in texts.items()}
    return [
        Line(each, own.get(each.pk) or _text(each, about, facts), _time_limit(each), about, facts)
        for each, about, facts in zip(notifications, people, details, strict=True)
    ]


def _text(notification: Notification, about: list[User], details: dict[str, Any]) -> str:
    key = notification.type
    if key == Notification.Type.TIMEOUT and details.get("forfeit"):
        key = "forfeit"
    elif key == Notification.Type.TIMEOUT and details.get("result") == "cancelled":
        key = "missed"
    elif key == Notification.Type.TIMEOUT and details.get("next_forfeits"):
        key = "last_chance"
    elif details.get("orders_stopped"):
        key = "orders_stopped"
    elif details.get("called_off"):
        key = "called_off"
    elif key == Notification.Type.TABLE_STARTING and "title" in details:
        key = "titled_starting"
    elif key == Notification.Type.TOURNAMENT_RULING and details.get("result") == "won":
        key = "walkover"
    elif key == Notification.Type.GAME_OVER and details.get("result") in SENTENCES:
        key = details["result"]
        if key == "lost" and details.get("place") and len(notification.about) > 1:
            key = "placed"
    # Anyone can send these, and could copy a friend's display name, so show the username too.
    from_a_stranger = key in ("challenge", "challenge_withdrawn")
    names = [each.identity.in_full if from_a_stranger else each.marked_name for each in about]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 1 :] = [_("%(count)d others") % {"count": len(names) - MOST_NAMES + 1}]
    listed = get_text_list(list(names), _and_before(names[-1:])) or _("a bot")
    return str(SENTENCES[key]) % {"title": _("Untitled"), **details, "names": listed}


def _and_before(last: list[str]) -> str:
    """Spanish says "Ana e Inés", but "Ana y Hierro"."""
    if last and re.match(r"h?[ií](?![aeou])", last[0], re.IGNORECASE):
        return pgettext("before the sound i", "and")
    return _("and")


def _time_limit(notification: Notification) -> str:
    if notification.deadline is None or notification.outdated:
        return ""
    if notification.type == Notification.Type.TABLE_STARTING:
        return _("It starts on %(moment)s.") % {"moment": _moment(notification.deadline)}
    return _("You have until %(moment)s.") % {"moment": _moment(notification.deadline)}


def _moment(when: datetime) -> str:
    return formats.date_format(timezone.localtime(when), _("l j F, H:i"))
