"""Telling those who are in a private contest."""

from typing import Literal

from accounts.notifications import announcements
from accounts.notifications.models import Announcement
from games.contests.models import Contest

News = Literal["contest_result", "contest_closed", "contest_return_match"]

# A duel whose link has spread widely would otherwise notify everyone of every stranger's result.
MOST_RESULTS_TOLD = 20


def announce(contest: Contest, news: News, about: int | None = None) -> None:
    """Call it in the transaction that makes it true."""
    results = contest.entries.filter(bot="", score__isnull=False)
    if news == "contest_result" and results[MOST_RESULTS_TOLD:].exists():
        return
    details, link = {"contest": contest.pk}, contest.get_absolute_url()
    if news == "contest_return_match":
        details["invite"], link = contest.invite, contest.invitation
    announcements.announce(type=news, about_id=about, details=details, link=link)


def audience(news: Announcement, most: int) -> list[tuple[int, int]]:
    """The opener and the entrants, by id. A return match is news to those of the first duel."""
    which = "return_matches" if news.type == "contest_return_match" else "pk"
    contest = Contest.objects.get(**{which: news.details["contest"]})
    entrants = contest.entries.filter(bot="", user__gt=news.told_up_to).order_by("user")
    readers = {contest.opener_id, *entrants.values_list("user", flat=True)[:most]}
    return sorted((pk, pk) for pk in readers if pk and pk > news.told_up_to)[:most]
