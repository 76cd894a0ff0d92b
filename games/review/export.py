from typing import Any

from accounts.export import section
from accounts.models import User
from games.review.models import Review
from games.review.views import review_view


@section("reviews")
def reviews(user: User) -> list[dict[str, Any]]:
    own = Review.objects.filter(seat__user=user).select_related("seat").order_by("pk")
    return [{"game": review.seat.game_id, **review_view(review)} for review in own]
