from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row
from games.tournaments.models import Entrant, Tournament


@section("tournaments_entered")
def entered(user: User) -> Iterator[Any]:
    entries = Entrant.objects.filter(user=user)
    title = F("tournament__name")
    return each_row(entries.values("tournament", "entered_at", "withdrawn", "won", title=title))


@section("tournaments_organised")
def organised(user: User) -> Iterator[Any]:
    """Includes the names that the organiser typed for playing in person."""
    own = Tournament.objects.filter(organiser=user)
    for row in each_row(own.values("id", "name", "format", "status", "club", "created_at")):
        typed = Entrant.objects.filter(tournament=row["id"], user=None)
        yield row | {"names": list(typed.values_list("name", flat=True))}
