"""Reports about a player are left out, since they would tell who made them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row
from games.moderation.models import Decision, Measure, Trace


@section("sanctions")
def sanctions(user: User) -> Iterator[Any]:
    told = ("kind", "reason", "created_at", "ends_at", "in_force", "lifted_at", "answer")
    return each_row(user.sanctions.values(*told))


@section("moderation")
def decisions(user: User) -> Iterator[Any]:
    return each_row(Decision.objects.filter(player=user).values("action", "note", "created_at"))


@section("measures")
def measures(user: User) -> Iterator[Any]:
    ready = Measure.objects.filter(seat__user=user, due_at=None)
    return each_row(ready.values("hands", "cost", "luck", "variance", game=F("seat__game")))


@section("traces")
def traces(user: User) -> Iterator[Any]:
    return each_row(Trace.objects.filter(user=user).values("kind", "digest", "seen_at"))
