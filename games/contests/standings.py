"""Ranks and results. Their cost does not grow with the number of entrants."""

from typing import Any

from django.db.models import F, QuerySet

from accounts.models import NAME_COLUMNS, User
from chinchon_site.core import pubsub
from chinchon_site.core.transactions import write_transaction
from games.contests.models import LISTED, NO_MARGIN, PAR, Entry, Scoreboard
from games.play.bot_identities import bot_identity

BEST_FIRST = ("-score", "id")
LEADERS = 10
MOST_FRIENDS = 20


def results(board: Scoreboard) -> QuerySet[Entry]:
    """The listed entries whose games are over."""
    entries = Entry.objects.filter(contest=board.contest_id, pool=board.pool, score__isnull=False)
    return _named(entries.filter(LISTED))


def rank_of(board: Scoreboard, entry: Entry) -> int:
    """For an entry that is not listed, the rank that it would have."""
    assert entry.score is not None
    return 1 + sum(count for score, count in board.counts if score > entry.score)


def entrants_with(board: Scoreboard, entry: Entry) -> int:
    """How many its rank is out of: the listed entries, plus this one if it is not listed."""
    return board.entrants + bool(entry.unlisted)


def row_of(board: Scoreboard, entry: Entry) -> dict[str, Any]:
    user = entry.user
    identity = user.identity if user else bot_identity(entry.bot)
    return {
        "rank": rank_of(board, entry),
        "username": user and user.username,
        "name": user.display_name if user and not user.closed_at else None,
        "avatar": identity.avatar,
        "is_guest": bool(user and identity.mark),
        "bot": entry.bot or None,
        "bot_name": None if user else identity.name,
        "margin": entry.margin,
        "game": entry.game_id,
    }


def summary(board: Scoreboard) -> dict[str, Any]:
    """The socket's message. It is the same for every reader, in every language."""
    leaders = results(board).order_by(*BEST_FIRST)[:LEADERS]
    return {
        "number": board.version,
        "type": "standings",
        "status": "open" if board.contest.is_open else "closed",
        "entrants": board.entrants,
        "margins": [[score, count] for score, count in board.counts if score != NO_MARGIN],
        "leaders": [row_of(board, entry) for entry in leaders],
        "removed": board.removed,
    }


def publish(board_id: int) -> None:
    """Publishes the standings if they have changed, built once for all the sockets."""
    with write_transaction():
        changed = Scoreboard.objects.filter(pk=board_id, due_at__isnull=False)
        if changed.update(version=F("version") + 1, due_at=None):
            board = Scoreboard.objects.select_related("contest").get(pk=board_id)
            pubsub.publish(board.topic, summary(board))


def result_of(entry: Entry, board: Scoreboard) -> dict[str, Any]:
    """How one entry whose game is over stands against par and the field."""
    par = Entry.objects.filter(contest=entry.contest_id, bot=PAR, pool=entry.pool).first()
    par_hands = dict(enumerate(par.hand_margins if par else ()))
    averages = {deal: round(total / n, 1) for deal, (total, n) in enumerate(board.hands) if n}
    margins = [(score, count) for score, count in board.counts if score != NO_MARGIN]
    scored = sum(count for _, count in margins)
    return {
        "game": entry.game_id,
        "pool": entry.pool,
        "margin": entry.margin,
        "rank": rank_of(board, entry),
        "entrants": entrants_with(board, entry),
        "unlisted": entry.unlisted,
        "par": par and par.margin,
        "field": round(sum(score * n for score, n in margins) / scored, 1) if scored else None,
        "played_twice": entry.played_twice,
        "hands": [
            {
                "hand_number": deal + 1,
                "points": mine,
                "bot_points": theirs,
                "margin": theirs - mine,
                "par": par_hands.get(deal),
                "field": averages.get(deal),
            }
            for deal, (mine, theirs) in enumerate(entry.hands)
        ],
    }


def bots_and_friends(board: Scoreboard, user: User | None) -> list[Entry]:
    """The entries that a reader is always shown, whatever their rank."""
    entries = _named(Entry.objects.filter(LISTED, contest=board.contest_id))
    found = list(entries.filter(bot__gt=""))
    if user:
        found += entries.filter(bot="", user__in=user.follows_made.values("target"))[:MOST_FRIENDS]
    return [entry for entry in found if entry.pool == board.pool and entry.is_over]


def _named(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    names = (f"user__{column}" for column in NAME_COLUMNS)
    return entries.select_related("user").only("pool", "bot", "game", "score", *names)
