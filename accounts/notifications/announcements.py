"""One notification for many people. A job posts it in batches, so that no move waits."""

from collections.abc import Callable, Sequence
from typing import Any

from accounts.notifications import inbox
from accounts.notifications.models import Announcement
from accounts.services.relations import ids_blocked_with
from chinchon_site.core import jobs
from chinchon_site.core.transactions import repeat, write_transaction

TOLD_AT_ONCE = 20

# Takes an announcement and a count. Returns (position, user id) for at most that many readers,
# in order, whose positions are above its `told_up_to`.
Audience = Callable[[Announcement, int], Sequence[tuple[int, int]]]

# By the type of notification. Each feature adds its own in its `receivers.py`.
AUDIENCES: dict[str, Audience] = {}


def announce(**fields: Any) -> None:
    """Call it in the transaction that makes the news true."""
    Announcement.objects.create(**fields)
    jobs.wake("post_announcements")


def post(announcement_id: int) -> None:
    repeat(lambda: _post_batch(announcement_id))


def _post_batch(announcement_id: int) -> bool:
    with write_transaction():
        news = Announcement.objects.select_for_update().filter(pk=announcement_id).first()
        if news is None:
            return False
        author_gone = news.about and not news.about.is_active
        if author_gone or not (readers := AUDIENCES[news.type](news, TOLD_AT_ONCE)):
            news.delete()
            return False
        news.told_up_to = readers[-1][0]
        news.save(update_fields=["told_up_to"])
        skipped = {news.about.pk, *ids_blocked_with(news.about)} if news.about else set()
        inbox.post([_for_reader(news, user) for _, user in readers if user not in skipped])
    return True


def _for_reader(news: Announcement, user_id: int) -> inbox.NewNotification:
    about = (news.about_id,) if news.about_id else ()
    return inbox.NewNotification(
        user_id, news.type, news.game, about, news.details, slow=news.slow, link=news.link
    )
