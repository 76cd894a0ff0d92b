"""How lists and notifications name an entry. A rank changes, so it is read and never copied."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.notifications.models import Notification
from games.contests import standings, wording
from games.contests.models import Entry, Pool, Scoreboard
from games.history.templatetags.scores import standing
from games.play.origins import Competition

Type = Notification.Type


def of_entries(entries: QuerySet[Entry]) -> dict[str, Competition]:
    """By game id, in two queries. A bot's game is ranked among the people."""
    rows = list(entries.filter(Q(bot="") | Q(pool=Pool.PEOPLE)).select_related("contest__opener"))
    stored = Scoreboard.objects.filter(contest__in={entry.contest_id for entry in rows})
    boards = {(board.contest_id, board.pool): board for board in stored}
    return {row.game_id: _competition(row, boards[row.contest_id, row.pool]) for row in rows}


def sentences(notifications: Sequence[Notification]) -> dict[int, str]:
    """By id, for those of one reader's notifications that are about an entry of theirs."""
    against_bots = [each for each in notifications if each.game and not each.about]
    closings = [each for each in notifications if each.type == Type.CONTEST_CLOSED]
    if not (against_bots or closings):
        return {}
    concerned = Q(game__in={each.game for each in against_bots})
    concerned |= Q(contest__in={each.details["contest"] for each in closings})
    by_game = of_entries(Entry.objects.filter(concerned, user=notifications[0].inbox_id))
    by_contest = {each.id: each for each in by_game.values()}
    found = [(each, by_game.get(each.game)) for each in against_bots]
    found += [(each, by_contest.get(each.details["contest"])) for each in closings]
    texts: dict[str, str] = {
        Type.YOUR_TURN: _("%(title)s: it is your turn"),
        Type.GAME_OVER: _("%(title)s: %(standing)s"),
        Type.CONTEST_CLOSED: _("“%(title)s” has closed: %(standing)s"),
    }
    return {
        each.pk: texts[each.type] % {"title": where.title, "standing": standing(where)}
        for each, where in found
        if where and each.type in texts
    }


def _competition(entry: Entry, board: Scoreboard) -> Competition:
    contest = entry.contest
    return Competition(
        id=contest.id,
        title=wording.title(contest),
        url=contest.get_absolute_url(),
        closes_at=contest.closes_at if contest.is_open else None,
        margin=entry.margin,
        rank=standings.rank_of(board, entry) if entry.is_over else None,
        entrants=standings.entrants_with(board, entry),
        listed=not entry.unlisted,
    )
