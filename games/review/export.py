from collections.abc import Iterator
from itertools import chain
from typing import Any

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import in_batches
from games.review.models import Review
from games.review.selectors import describe_review


@section("reviews")
def reviews(user: User) -> Iterator[dict[str, Any]]:
    own = Review.objects.filter(seat__user=user).select_related("seat")
    return (
        {"game": review.seat.game_id, **describe_review(review)}
        for review in chain.from_iterable(in_batches(own, size=10))
    )
