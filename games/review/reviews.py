"""Asking for a review, and working it out a piece at a time."""

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from chinchon_site.core import jobs
from chinchon_site.core.rates import Rate
from chinchon_site.core.transactions import write_transaction
from games.models import HOUR, LoggedEvent, Seat
from games.play import work
from games.play.tables import Table
from games.play.thinking import think
from games.review import judging, precision
from games.review.models import Precision, Review

NEW_REVIEWS = Rate("reviews", 30, HOUR, shared_count=100)
MOVES_A_PIECE = 12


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
    assert seat.user
    moves = _moves_of(seat).count()
    work.charge_for_review(seat.user, moves)
    NEW_REVIEWS.spend_by(seat.user)
    with write_transaction():
        review, _ = Review.objects.get_or_create(seat=seat, defaults={"moves": moves})
        jobs.wake("review_games")
    return review


def work_on(seat_id: int) -> None:
    """Stores one more piece, and sends the review to the back of the queue."""
    review = Review.objects.select_related("seat__game").filter(pk=seat_id).first()
    if review is None or review.due_at is None:
        return
    done = review.done
    if not cache.add(f"reviewing:{seat_id}:{done}", 1, judging.CLAIM_SECONDS):
        return
    seat, bookmark = review.seat, judging.Bookmark(**review.bookmark)
    stretch = _log_slice(seat, bookmark, done + MOVES_A_PIECE)
    entries, bookmark = think(
        judging.judge_piece, stretch, seat.number, bookmark, done, seat.game.at_once, pool="reviews"
    )
    is_last = done + len(entries) >= review.moves
    figures = precision.figures_of([*review.entries, *entries]) if is_last else None
    with write_transaction():
        review = Review.objects.select_for_update().filter(pk=seat_id).first()
        if review and review.done == done:
            if entries:
                review.pieces.create(last_number=entries[-1]["number"], entries=entries)
            review.done += len(entries)
            if figures is None:
                review.bookmark, review.due_at = bookmark._asdict(), timezone.now()
            else:
                review.bookmark, review.due_at = {}, None
                Precision.objects.update_or_create(seat=seat, defaults=figures)
            review.save(update_fields=["done", "bookmark", "due_at"])
            precision.publish_progress(seat)
            jobs.wake("review_games")


def _moves_of(seat: Seat) -> QuerySet[LoggedEvent]:
    events = LoggedEvent.objects.filter(game_id=seat.game_id).order_by("number")
    return events.filter(type__in=judging.MOVES, data__public__seat=seat.number)


def _log_slice(seat: Seat, bookmark: judging.Bookmark, moves: int) -> list[tuple[str, str]]:
    """The first event, and those from the bookmark up to that many moves into the game."""
    ahead = _moves_of(seat).filter(number__gt=bookmark.number).values_list("number", flat=True)
    last = max(ahead[: moves - bookmark.moves], default=0)
    texts = precision.log_as_text(seat.game_id)
    return [*texts.filter(number=1), *texts.filter(number__gt=bookmark.number, number__lte=last)]
