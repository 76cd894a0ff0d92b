from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row
from games.rankings.models import Rating, RatingChange
from games.rankings.profiles import profile


@section("ratings")
def ratings(user: User) -> dict[str, Any]:
    periods = Rating.objects.filter(user=user, games__gt=0).order_by("period")
    changes = RatingChange.objects.filter(user=user)
    return {
        "periods": list(periods.values("period", "points", "mu", "sigma", "games", "provisional")),
        "games": each_row(
            changes.values("verdict", "before", "after", game=F("seat__game")), ("at", "pk")
        ),
    }


@section("honours")
def honours(user: User) -> Iterator[str]:
    yield from profile(user, user)["honours"]
