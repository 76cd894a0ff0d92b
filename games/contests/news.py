"""Telling those who are in a private contest. A job does so, so that no move waits for it."""

from typing import Literal

from accounts.notifications import inbox
from accounts.services.relations import ids_blocked_with
from chinchon_site.core import jobs
from chinchon_site.core.transactions import repeat, write_transaction
from games.contests.models import Announcement, Contest

News = Literal["contest_result", "contest_closed", "contest_return_match"]

TOLD_AT_ONCE = 20
# A duel whose link has gone far would notify each player of every stranger.
MOST_RESULTS_TOLD = 20


def announce(contest: Contest, news: News, about: int | None = None) -> None:
    """Call it in the transaction that makes it true."""
    results = contest.entries.filter(bot="", score__isnull=False)
    if news != "contest_result" or not results[MOST_RESULTS_TOLD:].exists():
        Announcement.objects.create(contest=contest, type=news, about_id=about)
        jobs.wake("tell_of_contests")


def tell(announcement_id: int) -> None:
    repeat(lambda: _tell_some(announcement_id))


def _tell_some(announcement_id: int) -> bool:
    with write_transaction():
        news = Announcement.objects.select_for_update().filter(pk=announcement_id).first()
        if news is None:
            return False
        gone = news.about is not None and not news.about.is_active
        if gone or not (readers := _next_readers(news)):
            news.delete()
            return False
        news.told_up_to = readers[-1]
        news.save(update_fields=["told_up_to"])
        spared = {news.about.pk, *ids_blocked_with(news.about)} if news.about else set()
        inbox.post([_notification(news, reader) for reader in readers if reader not in spared])
    return True


def _next_readers(news: Announcement) -> list[int]:
    """The opener and the entrants, by id. A return match is news to those of the first."""
    contest = news.contest.previous if news.type == "contest_return_match" else news.contest
    assert contest is not None
    entrants = contest.entries.filter(bot="", user__gt=news.told_up_to).order_by("user")
    readers = {contest.opener_id, *entrants.values_list("user", flat=True)[:TOLD_AT_ONCE]}
    return sorted(pk for pk in readers if pk and pk > news.told_up_to)[:TOLD_AT_ONCE]


def _notification(news: Announcement, reader: int) -> inbox.NewNotification:
    contest = news.contest
    invited = news.type == "contest_return_match"
    return inbox.NewNotification(
        reader,
        news.type,
        "",
        about=(news.about_id,) if news.about_id else (),
        details={"contest": contest.pk} | ({"invite": contest.invite} if invited else {}),
        slow=True,
        link=contest.invitation if invited else contest.get_absolute_url(),
    )
