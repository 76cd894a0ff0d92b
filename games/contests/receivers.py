"""What becomes of entries when a game ends, and when an account closes or joins another."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, get_args

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone, translation

from accounts.models import User
from accounts.notifications import titles
from accounts.notifications.announcements import AUDIENCES
from accounts.notifications.lapsing import STILL_OPEN
from accounts.notifications.models import Notification
from accounts.notifications.wording import being_worded
from accounts.services.signals import (
    account_changed,
    account_closing,
    guest_adopted,
    time_zone_saved,
)
from chinchon_site.core.transactions import write_transaction
from games.clubs.signals import member_removed
from games.contests import adoption, competitions, habits, honours, listing, news, scoring, wording
from games.contests.models import Contest, Reminder, Scoreboard
from games.contests.origins import CONTEST
from games.models import Game, new_invite
from games.play.signals import game_cancelled, game_finished, games_locked
from games.play.tables import Table
from games.rankings.honours import honours_asked

AUDIENCES.update(dict.fromkeys(get_args(news.News), news.audience))
STILL_OPEN["club_contest"] = Contest.objects.exclude(closing_due_at=None)
STILL_OPEN["contest_return_match"] = STILL_OPEN["club_contest"]


@receiver([game_finished, game_cancelled])
def record_result(table: Table, **kwargs: Any) -> None:
    if table.origin is CONTEST:
        scoring.record_result(table)


@receiver(being_worded)
def word_notifications(notifications: Sequence[Notification], **kwargs: Any) -> dict[int, str]:
    return competitions.sentences(notifications)


@titles.source("contest")
def contest_titles(ids: Collection[str], reader: int) -> Iterable[tuple[str, str]]:
    contests = Contest.objects.filter(pk__in=ids).select_related("opener")
    return [(contest.pk, wording.title(contest)) for contest in contests]


@receiver(games_locked)
def lock_their_boards(games: QuerySet[Game], **kwargs: Any) -> None:
    contests = games.filter(origin=CONTEST.name).values("origin_id")
    scoring.lock_boards(Scoreboard.objects.filter(contest__in=contests))


@receiver(guest_adopted)
def hand_over(guest: User, user: User, **kwargs: Any) -> list[str]:
    played_twice = adoption.hand_over_entries(guest, user)
    Contest.objects.filter(opener=guest).update(opener=user)
    if not Reminder.objects.filter(user=user).exists():
        Reminder.objects.filter(user=guest).update(user=user)
        habits.reschedule(user)
    # Signing in switches the pages to the account's language.
    with translation.override(user.language):
        return [*map(wording.played_twice, played_twice)]


@receiver(account_changed)
def relist(user: User, **kwargs: Any) -> None:
    listing.follow_account(user)


@receiver(member_removed)
def renew_links(club_id: str, **kwargs: Any) -> None:
    for contest in Contest.objects.filter(club=club_id, closes_at__gt=timezone.now()):
        contest.invite = new_invite()
        with write_transaction():
            contest.save(update_fields=["invite"])


@receiver(time_zone_saved)
def move_reminder(user: User, **kwargs: Any) -> None:
    habits.reschedule(user)


@receiver(account_closing)
def forget_reminder(user: User, **kwargs: Any) -> None:
    """Results stay under the blank account, so that the ranks of others do not change."""
    Reminder.objects.filter(user=user).delete()


@receiver(honours_asked)
def daily_honours(player: User, **kwargs: Any) -> list[str]:
    return honours.honours_of(player)
