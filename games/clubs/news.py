"""Telling the members who want it. A job does so in batches, so that no move waits."""

from typing import Literal

from accounts.models import User
from accounts.notifications import inbox
from accounts.services.relations import ids_blocked_with
from chinchon_site.core import jobs
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Throttled
from chinchon_site.core.transactions import repeat, write_transaction
from games.clubs.models import Announcement
from games.models import Game, Status

News = Literal["club_table", "club_contest", "club_tournament"]

# What someone opens beyond this is on the club's page, and sends no notification.
ANNOUNCEMENTS = Rate("club-news", 6, 3600)
TOLD_AT_ONCE = 20


def announce(club_id: str, by: User, news: News, link: str, game: Game | None = None) -> None:
    """Call it in the transaction that opens the thing. `link` is the path of its page."""
    try:
        ANNOUNCEMENTS.spend((club_id, by.pk))
    except Throttled:
        return
    Announcement.objects.create(club_id=club_id, author=by, type=news, link=link, game=game)
    jobs.wake("tell_clubs")


def tell(announcement_id: int) -> None:
    repeat(lambda: _tell_some(announcement_id))


def _tell_some(announcement_id: int) -> bool:
    with write_transaction():
        news = Announcement.objects.select_for_update().filter(pk=announcement_id).first()
        if news is None:
            return False
        game = news.game
        stands = news.author.is_active and (game is None or game.status == Status.OPEN)
        readers = news.club.members.filter(notify=True, pk__gt=news.told_up_to).order_by("pk")
        batch = list(readers.values_list("pk", "user")[:TOLD_AT_ONCE]) if stands else []
        if not batch:
            news.delete()
            return False
        news.told_up_to = batch[-1][0]
        news.save(update_fields=["told_up_to"])
        spared = {news.author_id, *ids_blocked_with(news.author)}
        inbox.post([_notification(news, user) for _, user in batch if user not in spared])
    return True


def _notification(news: Announcement, user_id: int) -> inbox.NewNotification:
    return inbox.NewNotification(
        user_id,
        news.type,
        news.game_id or "",
        about=(news.author_id,),
        details={"club": news.club_id},
        slow=news.game is None or not news.game.is_live or news.game.waits_for_its_time,
        link=news.link,
    )
