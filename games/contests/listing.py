"""Which entries are listed. One that is not has no part in anybody's rank or average."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.auth.browsers import browser_key
from accounts.models import User
from chinchon_site.core.transactions import write_transaction
from games.contests import scoring
from games.contests.models import Contest, Entry, Sighting, Unlisted
from games.play.tables import locked_table


def follow_account(user: User) -> None:
    """Call it in the transaction that signs them up, suspends them or lets them back."""
    user = User.objects.get(pk=user.pk)
    outdated = Q(suspended=user.is_active)
    if not user.is_guest:
        outdated |= Q(by_guest=True)
    entries = Entry.objects.filter(outdated, user=user)
    if ids := list(entries.order_by("-pk").values_list("pk", flat=True)):
        # No scoreboard may be locked while inboxes are. After a crash, the job finishes the work.
        entries.update(relist_at=timezone.now())
        for entry_id in ids:
            transaction.on_commit(partial(relist, entry_id), robust=True)


def relist(entry_id: int, *, struck_out: bool | None = None) -> None:
    """Updates an entry, and its scoreboard, from its player's account and from `struck_out`.

    Call it before the transaction locks any inbox.
    """
    for game_id in Entry.objects.filter(pk=entry_id).values_list("game", flat=True):
        with locked_table(game_id):
            for entry in Entry.objects.filter(pk=entry_id).select_for_update(no_key=True):
                was_counted, user = entry.is_counted, entry.user
                # Deleting an account changes no standings.
                if user and not user.closed_at:
                    entry.suspended = not user.is_active
                    entry.by_guest &= user.is_guest
                if struck_out is not None:
                    entry.struck_out = struck_out
                entry.relist_at = None
                entry.save(update_fields=["struck_out", "suspended", "by_guest", "relist_at"])
                if entry.is_counted != was_counted:
                    scoring.count(entry, 1 if entry.is_counted else -1)


def note_sighting(contest_id: str, request: HttpRequest) -> None:
    """Call it when an answer shows cards of a contest."""
    if not (browser := browser_key(request)):
        return
    daily = Contest.objects.filter(pk=contest_id, day__isnull=False, closing_due_at__isnull=False)
    if daily.exclude(sightings__browser=browser).exists():
        with write_transaction():
            Sighting.objects.get_or_create(contest_id=contest_id, browser=browser)


def has_seen(contest: Contest, request: HttpRequest) -> bool:
    browser = browser_key(request)
    return bool(browser and contest.day) and contest.sightings.filter(browser=browser).exists()


def why_unlisted(contest: Contest, entry: Entry | None, request: HttpRequest) -> Unlisted | None:
    """For the caller's entry, or else for the one that they could begin."""
    if entry:
        return entry.unlisted
    if not (contest.day and contest.takes_entries):
        return None
    if has_seen(contest, request):
        return Unlisted.SAW_DEALS
    return Unlisted.BY_GUEST if getattr(request.user, "is_guest", True) else None
