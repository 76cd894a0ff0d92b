"""How other pages show a record against the bots: `{% load rankings %}`."""

from typing import Any

from django import template

from accounts.models import User
from games.models import Seat
from games.pages.forms import LEVEL_NAMES
from games.play.bot_identities import bot_identity
from games.rankings import bot_records
from games.rankings.honours import HONOURS

register = template.Library()
register.filter("bot", bot_identity)


@register.simple_tag
def bot_record(user: User) -> dict[str, Any]:
    if user.is_authenticated:
        return bot_records.own_record(user)
    return bot_records.record_of(Seat.objects.none())


@register.filter
def level_name(level: str) -> str:
    return str(LEVEL_NAMES[level])


@register.filter
def honour_name(honour: str) -> str:
    return str(HONOURS[honour])


@register.filter
def has_games(record: dict[str, Any]) -> bool:
    return any(row["won"] or row["lost"] for row in record["levels"])
