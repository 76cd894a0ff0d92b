from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import TARGET_NAME, section
from games.lobby.selectors import reservations_of
from games.social.models import Line


@section("chat")
def chat(user: User) -> list[Any]:
    return list(Line.objects.filter(author=user).order_by("pk").values("game", "text", "at"))


@section("muted")
def muted(user: User) -> list[Any]:
    return list(user.mutes_made.order_by("pk").values("created_at", username=TARGET_NAME))


@section("challenges")
def challenges(user: User) -> list[Any]:
    names = {"by": F("host__username"), "to": F("user__username"), "at": F("game__created_at")}
    theirs = reservations_of([user.pk])
    return list(theirs.values("game", "kind", "answer", **names))
