from collections.abc import Iterator
from typing import Any

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import each_row
from games.contests import habits
from games.contests.models import Contest, Entry


@section("contest_entries")
def entries(user: User) -> Iterator[dict[str, Any]]:
    for entry in each_row(Entry.objects.filter(user=user)):
        said = {"contest": entry.contest_id, "game": entry.game_id, "margin": entry.margin}
        yield said | {"unlisted": entry.unlisted}


@section("contests_opened")
def opened(user: User) -> Iterator[Any]:
    said = ("id", "kind", "club", "created_at", "closes_at", "seed_hash")
    return each_row(Contest.objects.filter(opener=user).values(*said))


@section("daily_reminder_hour")
def reminder(user: User) -> int | None:
    return habits.reminder_hour(user)
