"""Computes a seat's precision: automatically after a contest's game, and with every review."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from chinchon_site.core import jobs, pubsub
from chinchon_site.core.transactions import write_transaction
from games.models import LoggedEvent, Seat
from games.play.thinking import think
from games.play.topics import player_topic
from games.review import judging
from games.review.models import Precision
from games.review.scale import precision_of

# Increment this whenever the hard bot's opinions, or the scale, change.
JUDGE = "hard-1"


def ask_for(seat: Seat) -> None:
    Precision.objects.create(seat=seat)
    jobs.wake("judge_precision")


def work_on(seat_id: int) -> None:
    """Judges the whole game at once. That is quick: it is short, and luck is not measured."""
    waiting = Precision.objects.filter(pk=seat_id, due_at__isnull=False)
    row = waiting.select_related("seat").first()
    if row is None or not cache.add(f"judging:{seat_id}", 1, judging.CLAIM_SECONDS):
        return
    stored = list(log_as_text(row.seat.game_id))
    figures = figures_of(think(judging.judge_choices, stored, row.seat.number, pool="reviews"))
    with write_transaction():
        waiting.update(**figures)
        publish_progress(row.seat)


def publish_progress(seat: Seat) -> None:
    """Tells only that player's sockets, since nobody else may know of a review."""
    if seat.user_id:
        pubsub.publish(player_topic(seat.game_id, seat.user_id), {"type": "review"})


def log_as_text(game_id: str) -> QuerySet[LoggedEvent, tuple[str, str]]:
    """Each event's type and JSON. The child process parses the JSON, to spare this one."""
    events = LoggedEvent.objects.filter(game_id=game_id).order_by("number")
    return events.values_list("type", Cast("data", TextField()))


def figures_of(entries: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The columns of a Precision, from an entry for each of the seat's moves."""
    chosen = [entry for entry in entries if entry["verdict"]]
    moves, own = (Counter(entry["hand_number"] for entry in some) for some in (entries, chosen))
    # Moves that were played for the seat cost nothing, so their share of a hand is left out.
    hands = round(sum(count / moves[hand] for hand, count in own.items()), 2)
    cost = round(sum(entry["verdict"]["cost"] for entry in chosen), 1)
    flagged = [entry for entry in chosen if entry["verdict"]["flagged"]]
    worst = max(flagged, key=lambda entry: entry["verdict"]["cost"], default=None)
    return {
        "due_at": None,
        "judge": JUDGE,
        "cost": cost,
        "hands": hands,
        "score": precision_of(cost, hands) if hands >= 1 else None,
        "mistakes": dict(Counter(entry["verdict"]["reason"]["code"] for entry in flagged)),
        "worst_move": worst["number"] if worst else None,
    }
