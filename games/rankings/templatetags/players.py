from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.avatars import Identity
from games.play.bot_identities import MARKS

register = template.Library()


@register.filter
def identity(row: dict[str, Any]) -> Identity:
    """A player in a row of the API, for `{% player row|identity %}`."""
    if level := row.get("bot"):
        return Identity(row["bot_name"], row["avatar"], str(MARKS[level]))
    mark = _("guest") if row.get("is_guest") else ""
    username = "" if row["username"] == row["name"] else row["username"]
    return Identity(row["name"], row["avatar"], mark, username)
