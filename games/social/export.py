from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.services.export import TARGET_NAME, section
from chinchon_site.core.paging import each_row
from games.lobby.selectors import reservations_of
from games.social.models import LastAnswers, Line


@section("chat")
def chat(user: User) -> Iterator[Any]:
    return each_row(Line.objects.filter(author=user).values("game", "text", "at"))


@section("muted")
def muted(user: User) -> Iterator[Any]:
    return each_row(user.mutes_made.values("created_at", username=TARGET_NAME))


@section("challenges")
def challenges(user: User) -> Iterator[Any]:
    names = {"by": F("host__username"), "to": F("user__username"), "at": F("game__created_at")}
    theirs = reservations_of([user.pk])
    return each_row(theirs.values("game", "kind", "answer", **names))


@section("last_answers")
def last_answers(user: User) -> Any:
    answers = LastAnswers.objects.filter(user=user)
    return answers.values("company", "pace", "level", "preset", "friendly").first()
