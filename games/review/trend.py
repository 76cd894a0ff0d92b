"""A player's precision over their latest judged games. Like a review, it is private."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.db.models.functions import Coalesce

from accounts.models import User
from games.bots.reasons import Why
from games.models import TABLE_ID, Game
from games.play.origins import ORIGINS
from games.review.mistakes import KINDS, kind_of
from games.review.models import Precision
from games.review.scale import ANCHORS
from games.review.selectors import judged_games, score_of

LATEST = 30


def trend_of(user: User) -> dict[str, Any]:
    """A series counts as one of the latest games, however many of its hands were judged."""
    judged = Game.objects.filter(seats__user=user, seats__precision__score__isnull=False)
    dated = judged.values(table=TABLE_ID).annotate(at=Max(Coalesce("hand_ended_at", "ended_at")))
    ends = dict(dated.order_by("-at").values_list("table", "at")[:LATEST])
    by_table = judged_games(user, ends)
    latest = [row for table_id in ends for row in by_table[table_id]]
    with_a_mistake = (row.seat.game for row in latest if row.worst_move)
    # A position shows cards, so one from a contest waits until that has closed.
    shown = (game.id for game in with_a_mistake if ORIGINS[game.origin].shows_seed(game))
    return {
        "precision": score_of(latest),
        "anchors": ANCHORS,
        "games": [
            {
                "game": table_id,
                "at": ends[table_id],
                "precision": score_of(rows),
                "judge": rows[-1].judge,
            }
            for table_id in reversed(ends)
            if (rows := by_table[table_id])
        ],
        "commonest_mistake": _commonest_mistake(latest),
        "try_again": next(shown, None),
    }


def _commonest_mistake(rows: Sequence[Precision]) -> dict[str, Any] | None:
    counts = Counter[str]()
    for row in rows:
        for why, count in row.mistakes.items():
            counts[kind_of(Why(why))] += count
    if not counts:
        return None
    [(kind, count)] = counts.most_common(1)
    words = {"text": str(KINDS[kind].name), "advice": str(KINDS[kind].advice)}
    return {"kind": kind, "count": count, "of": counts.total(), **words}
