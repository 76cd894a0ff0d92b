from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row
from games.clubs.models import ClubGame, Removal


@section("clubs")
def clubs(user: User) -> Iterator[Any]:
    own = user.memberships.values("club", "role", "notify", "joined_at", name=F("club__name"))
    return each_row(own)


@section("club_games")
def club_games(user: User) -> Iterator[Any]:
    return each_row(ClubGame.objects.filter(game__seats__user=user).values("club", "game"))


@section("removed_from_clubs")
def removals(user: User) -> Iterator[Any]:
    return each_row(Removal.objects.filter(user=user).values("club"))
