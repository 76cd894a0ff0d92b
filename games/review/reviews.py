"""Asking for a review, and working it out a piece at a time."""

from itertools import islice

from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from chinchon_site.core import jobs
from chinchon_site.core.rates import Rate
from chinchon_site.core.transactions import write_transaction
from games.engine.events import Event
from games.models import HOUR, Seat
from games.play.tables import Table
from games.play.thinking import think
from games.play.view import stored_events
from games.review import judging
from games.review.models import Review

NEW_REVIEWS = Rate("reviews", 30, HOUR)
MOVES_A_PIECE = 12
# Spares other workers the same thinking. Correctness rests on the check under the lock.
CLAIM_SECONDS = 20


def seat_to_review(game_id: str, user: User) -> Seat:
    table = Table.load(game_id)
    seat = table.require_seat(user)
    table.require_seed_shown()
    return seat


def review_of(seat: Seat) -> Review | None:
    return Review.objects.filter(seat=seat).first()


def ask_for(seat: Seat) -> Review:
    """Asking again changes nothing and costs nothing."""
    if review := review_of(seat):
        return review
    NEW_REVIEWS.spend(seat.user_id)
    moves = judging.moves_of(_log_of(seat), seat.number)
    with write_transaction():
        review, _ = Review.objects.get_or_create(seat=seat, defaults={"moves": moves})
        jobs.wake("review_games")
    return review


def work_on(seat_id: int) -> None:
    """Stores one more piece, and sends the review to the back of the queue."""
    review = Review.objects.select_related("seat").filter(pk=seat_id).first()
    if review is None or review.due_at is None:
        return
    done = len(review.entries)
    if not cache.add(f"reviewing:{seat_id}:{done}", 1, CLAIM_SECONDS):
        return
    moments = judging.moments_of(_log_of(review.seat), review.seat.number)
    piece = think(judging.judge, list(islice(moments, done, done + MOVES_A_PIECE)), pool="reviews")
    with write_transaction():
        review = Review.objects.select_for_update().filter(pk=seat_id).first()
        if review and len(review.entries) == done:
            review.entries += piece
            review.due_at = timezone.now() if len(review.entries) < review.moves else None
            review.save(update_fields=["entries", "due_at"])
            jobs.wake("review_games")


def _log_of(seat: Seat) -> list[Event]:
    return [event for _, _, event in stored_events(seat.game_id)]
