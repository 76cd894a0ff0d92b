"""Telling the members who want it of what another has opened."""

from typing import Literal

from accounts.models import User
from accounts.notifications import announcements
from accounts.notifications.models import Announcement
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Throttled
from games.clubs.models import Member
from games.models import Game, Status

News = Literal["club_table", "club_contest", "club_tournament"]

# What someone opens beyond this rate is still on the club's page, but nobody is notified.
ANNOUNCEMENTS = Rate("club-news", 6, 3600)


def announce(club_id: str, by: User, news: News, link: str, game: Game | None = None) -> None:
    """Call it in the transaction that opens the thing. `link` is the path of its page."""
    try:
        ANNOUNCEMENTS.spend((club_id, by.pk))
    except Throttled:
        return
    announcements.announce(
        type=news,
        game=game.id if game else "",
        about=by,
        details={"club": club_id},
        slow=game is None or not game.is_live or game.waits_for_its_time,
        link=link,
    )


def audience(news: Announcement, most: int) -> list[tuple[int, int]]:
    """Nobody is told of a table that has filled or closed meanwhile."""
    if news.game and not Game.objects.filter(pk=news.game, status=Status.OPEN).exists():
        return []
    readers = Member.objects.filter(club=news.details["club"], notify=True, pk__gt=news.told_up_to)
    return list(readers.order_by("pk").values_list("pk", "user")[:most])
