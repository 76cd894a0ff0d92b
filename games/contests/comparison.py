"""One deal as two entrants played it. It shows what their seat saw, and never the stock."""

from itertools import zip_longest
from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from chinchon_site.core.refusals import Invalid, NotFound, Refused
from games.contests import selectors, wording
from games.contests.models import PAR, SEAT, Contest, Entry
from games.engine import log
from games.engine.cards import code
from games.engine.sight import view_of
from games.play.view import stored_events

# What makes two turns the same.
CHOICES = itemgetter("source", "threw", "closed")


def finished_entry(contest: Contest, user: User | None) -> Entry:
    entry = selectors.entry_of(contest.pk, user)
    if entry is None:
        if contest.day is None and not selectors.is_in(contest, user):
            raise NotFound
        raise Refused("not_a_player", _("You have not played these deals."))
    if not entry.is_over:
        raise Refused("game_not_finished")
    return entry


def rival_of(mine: Entry, game: str) -> Entry:
    """The entry with that game, or else par."""
    if not selectors.may_see_games(mine.contest, mine.user):
        raise Refused("contest_open", wording.why_hidden(mine.contest))
    which = {"game": game} if game else {"bot": PAR}
    for rival in Entry.objects.filter(contest=mine.contest_id, **which).order_by()[:1]:
        if rival.is_over:
            return rival
        raise Refused("game_not_finished")
    raise NotFound if game else Refused("game_not_finished", _("Par is still playing these deals."))


def compare(mine: Entry, rival: Entry, hand: int) -> dict[str, Any]:
    own, theirs = _play(mine, hand), _play(rival, hand)
    if not (own["turns"] or theirs["turns"]):
        raise Invalid({"hand": [_("Neither of you played that hand.")]})
    pairs = zip_longest(map(CHOICES, own["turns"]), map(CHOICES, theirs["turns"]))
    differing = (index for index, (one, other) in enumerate(pairs) if one != other)
    return {"hand_number": hand, "parted_at": next(differing, None), "mine": own, "theirs": theirs}


def _play(entry: Entry, hand: int) -> dict[str, Any]:
    events = [event for _number, _at, event in stored_events(entry.game_id)]
    states = list(log.states(events))
    turns: list[dict[str, Any]] = []
    showdown = None
    for number, (before, event) in enumerate(zip(states, events[1:], strict=False), 2):
        if before.hand_number != hand:
            continue
        seen = event.seen_by(SEAT)
        ends_a_turn = event.type in ("discarded", "closed")
        # Whoever starts with eight cards draws none.
        if event.type == "drew" or (ends_a_turn and not turns):
            held = view_of(before, SEAT).to_dict()["you"]
            turns.append(
                {
                    "number": number,
                    "seat": seen["seat"],
                    "melds": held["melds"],
                    "loose": held["loose"],
                    "discard_top": code(before.discards[-1]) if before.discards else None,
                    "source": seen.get("source"),
                    "drew": None if ends_a_turn else seen.get("card"),
                    "threw": None,
                    "closed": False,
                }
            )
        if ends_a_turn:
            turns[-1] |= {"threw": seen.get("card"), "closed": event.type == "closed"}
        elif event.type == "showdown":
            showdown = event.public
    margin = dict(enumerate(entry.hand_margins, 1)).get(hand)
    return {"game": entry.game_id, "margin": margin, "turns": turns, "showdown": showdown}
