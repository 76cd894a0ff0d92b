"""A player's precision over their latest judged games. Like a review, it is private."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models.functions import Coalesce

from accounts.models import User
from games.bots.reasons import Why
from games.play.origins import ORIGINS
from games.review.mistakes import KINDS, kind_of
from games.review.models import Precision
from games.review.scale import ANCHORS, precision_of

LATEST = 30


def trend_of(user: User) -> dict[str, Any]:
    judged = Precision.objects.filter(seat__user=user, score__isnull=False)
    dated = judged.annotate(at=Coalesce("seat__game__hand_ended_at", "seat__game__ended_at"))
    latest = list(dated.select_related("seat__game").order_by("-at")[:LATEST])
    cost, hands = sum(row.cost for row in latest), sum(row.hands for row in latest)
    with_a_mistake = (row.seat.game for row in latest if row.worst_move)
    # A position shows cards, so one from a contest waits until that has closed.
    shown = (game.id for game in with_a_mistake if ORIGINS[game.origin].shows_seed(game))
    return {
        "precision": precision_of(cost, hands) if latest else None,
        "anchors": ANCHORS,
        "games": [
            {
                "game": row.seat.game_id,
                "at": row.at,
                "precision": row.score,
                "judge": row.judge,
            }
            for row in reversed(latest)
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
