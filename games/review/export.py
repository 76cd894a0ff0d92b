from typing import Any

from accounts.models import User
from accounts.services.export import section
from games.review.models import Review
from games.review.selectors import describe_review


@section("reviews")
def reviews(user: User) -> list[dict[str, Any]]:
    own = Review.objects.filter(seat__user=user).select_related("seat").order_by("pk")
    return [{"game": review.seat.game_id, **describe_review(review)} for review in own]
