"""A guest's entries pass to the account that they sign in to, which keeps one in each contest."""

from datetime import UTC, datetime
from functools import partial

from django.db import transaction

from accounts.models import User
from games.contests import listing, scoring
from games.contests.models import SEAT, Contest, Entry
from games.models import LoggedEvent, Seat

MOVES = ("drew", "discarded", "closed", "resigned")
NEVER = datetime.max.replace(tzinfo=UTC)


def hand_over_entries(guest: User, user: User) -> list[Contest]:
    """Returns the contests in which both had made moves, so that a game with moves was dropped."""
    entered = Entry.objects.filter(user=user).values("contest")
    Entry.objects.filter(user=guest).exclude(contest__in=entered).update(user=user)
    played_twice = []
    for guests in Entry.objects.filter(user=guest).select_related("contest__opener"):
        own = Entry.objects.get(user=user, contest=guests.contest_id)
        # The later game was played knowing the cards. If neither has moves, the account's stays.
        kept, dropped = sorted([own, guests], key=_first_move_at)
        if _first_move_at(dropped) != NEVER:
            kept.played_twice = True
            played_twice.append(guests.contest)
        _keep_one(kept, user, dropped, guest)
    listing.follow_account(user)
    return played_twice


def _first_move_at(entry: Entry) -> datetime:
    moves = LoggedEvent.objects.filter(game=entry.game_id, type__in=MOVES, data__public__seat=SEAT)
    return moves.order_by("number").values_list("at", flat=True).first() or NEVER


def _keep_one(kept: Entry, user: User, dropped: Entry, guest: User) -> None:
    """The dropped game goes to the guest, whose closing resigns it."""
    # An account can have only one entry, so the dropped row is deleted while the owners swap.
    Entry.objects.filter(pk=dropped.pk).delete()
    kept.user, dropped.user = user, guest
    kept.save(update_fields=["user", "played_twice"])
    dropped.save(force_insert=True)
    Seat.objects.filter(game=dropped.game_id, user=user).update(user=guest)
    # After the commit, because no scoreboard may be locked while inboxes are.
    transaction.on_commit(partial(scoring.withdraw, dropped.pk), robust=True)
    if dropped.struck_out:
        transaction.on_commit(partial(listing.relist, kept.pk, struck_out=True), robust=True)
