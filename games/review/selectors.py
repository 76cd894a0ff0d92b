"""A stored review as its player reads it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from accounts.models import User
from games.play.tables import games_at
from games.review import wording
from games.review.models import Precision, Review
from games.review.precision import figures_of
from games.review.scale import precision_of

COSTLIEST = 3


def describe_review(review: Review | None, after: int = 0) -> dict[str, Any]:
    """`after` leaves out the decisions up to that event. The summary is always of them all."""
    if review is None:
        return {"status": "not_requested", "progress": 0, "decisions": [], "summary": None}
    ready = review.due_at is None
    entries = review.entries if ready else review.entries_after(after)
    decisions = [_decision(entry) for entry in entries if entry["verdict"]]
    return {
        "status": "ready" if ready else "working",
        "progress": 1 if ready else round(review.done / max(review.moves, 1), 2),
        "decisions": [one for one in decisions if one["number"] > after],
        "summary": _summary(entries, decisions) if ready else None,
    }


def describe_precision(row: Precision | None) -> dict[str, Any]:
    if row is None or row.score is None:
        status = "working" if row and row.due_at else "none"
        return {"status": status, "precision": None, "cost_per_hand": None, "judge": None}
    cost = round(row.cost / row.hands, 1)
    return {"status": "ready", "precision": row.score, "cost_per_hand": cost, "judge": row.judge}


def judged_games(user: User, table_ids: Collection[str]) -> dict[str, list[Precision]]:
    """The player's precisions by table: a series has one for each hand that was judged."""
    rows = Precision.objects.filter(
        seat__user=user, seat__game__in=games_at(table_ids), score__isnull=False
    )
    by_table = defaultdict(list)
    for row in rows.select_related("seat__game").order_by("pk"):
        by_table[row.seat.game.table_id].append(row)
    return by_table


def score_of(rows: Sequence[Precision]) -> int | None:
    """The precision over them all. A single one keeps the score that was stored."""
    if len(rows) < 2:
        return rows[0].score if rows else None
    return precision_of(sum(row.cost for row in rows), sum(row.hands for row in rows))


def _decision(entry: dict[str, Any]) -> dict[str, Any]:
    place = {"number": entry["number"], "hand_number": entry["hand_number"]}
    return place | wording.verdict_in_words(entry["verdict"])


def _summary(entries: list[dict[str, Any]], decisions: list[dict[str, Any]]) -> dict[str, Any]:
    flagged = sorted((one for one in decisions if one["flagged"]), key=lambda one: -one["cost"])
    deals, draws = (
        round(sum(one[key] for one in entries), 1) for key in ("deal_luck", "draw_luck")
    )
    cost, luck = round(sum(one["cost"] for one in decisions), 1), round(deals + draws, 1)
    return {
        "decisions": len(decisions),
        "best": sum(not one["cost"] for one in decisions),
        "flagged": len(flagged),
        "costliest": [one["number"] for one in flagged[:COSTLIEST]],
        "cost": cost,
        "precision": figures_of(entries)["score"],
        "luck": luck,
        "deal_luck": deals,
        "draw_luck": draws,
        "text": wording.luck_against_play(luck, cost, len(decisions)),
    }
