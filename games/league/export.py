from typing import Any

from accounts.models import User
from accounts.services.export import section
from games.league.models import Application


@section("league_application")
def application(user: User) -> Any:
    """Their groups are among the tournaments that they entered."""
    return (
        Application.objects.filter(user=user).values("entered_at", "draw_at", "postponed").first()
    )
