"""What becomes of entries when a game ends, and when an account closes or joins another."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import account_closing, guest_adopted
from games.contests import scoring
from games.contests.models import Announcement, Contest, Entry, Reminder, Scoreboard
from games.contests.origins import CONTEST
from games.models import Game, Seat
from games.play.signals import game_cancelled, game_finished, games_locked
from games.play.tables import Table


@receiver([game_finished, game_cancelled])
def record_result(table: Table, **kwargs: Any) -> None:
    if table.origin is CONTEST:
        scoring.record_result(table)


@receiver(games_locked)
def lock_their_boards(games: QuerySet[Game], **kwargs: Any) -> None:
    contests = games.filter(origin=CONTEST.name).values("origin_id")
    scoring.lock_boards(Scoreboard.objects.filter(contest__in=contests))


@receiver(guest_adopted)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """Where the account has an entry of its own, the guest's goes, and so does its game."""
    entered = Entry.objects.filter(user=user).values("contest")
    Entry.objects.filter(user=guest).exclude(contest__in=entered).update(user=user)
    for second in Entry.objects.filter(user=guest):
        Seat.objects.filter(game=second.game_id, user=user).update(user=guest)
        # Afterwards: with inboxes held, no scoreboard may be locked.
        transaction.on_commit(partial(scoring.withdraw, second.pk), robust=True)
    Contest.objects.filter(opener=guest).update(opener=user)
    Announcement.objects.filter(about=guest).update(about=user)
    if not Reminder.objects.filter(user=user).exists():
        Reminder.objects.filter(user=guest).update(user=user)


@receiver(account_closing)
def forget_reminder(user: User, **kwargs: Any) -> None:
    """Results stay under the blank account, so that the ranks of others do not change."""
    Reminder.objects.filter(user=user).delete()
