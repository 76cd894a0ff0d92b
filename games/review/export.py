from collections.abc import Iterator
from itertools import chain
from typing import Any

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row, in_batches
from games.review.models import Precision, Review
from games.review.selectors import describe_precision, describe_review


@section("reviews")
def reviews(user: User) -> Iterator[dict[str, Any]]:
    own = Review.objects.filter(seat__user=user).select_related("seat")
    return (
        {"game": review.seat.game_id, **describe_review(review)}
        for review in chain.from_iterable(in_batches(own, size=10))
    )


@section("precision")
def precision(user: User) -> Iterator[dict[str, Any]]:
    own = Precision.objects.filter(seat__user=user).select_related("seat")
    return ({"game": row.seat.game_id, **describe_precision(row)} for row in each_row(own))
