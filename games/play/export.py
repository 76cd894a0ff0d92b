from typing import Any

from accounts.models import User
from accounts.services.export import section
from games.play.view import timestamp


@section("vacations")
def vacations(user: User) -> list[dict[str, Any]]:
    return [
        {"starts_at": timestamp(one.starts_at), "ends_at": timestamp(one.ends_at)}
        for one in user.vacations.order_by("starts_at")
    ]
