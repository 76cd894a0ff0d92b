"""The medals on a profile. None is stored, so each lasts just as long as what earned it."""

from typing import Any

from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from accounts.models import User

HONOURS = {
    "chinchon": _("First chinchón"),
    "beat_easy": _("Beat the easy bot"),
    "beat_medium": _("Beat the medium bot"),
    "beat_hard": _("Beat the hard bot"),
    "beat_expert": _("Beat the expert bot"),
    "streak": _("7 days in a row"),
    "title": _("Won a tournament"),
}

# Sent with `player` and `viewer`. A receiver answers with the honours that the viewer may know of.
honours_asked = Signal()


def honours_of(
    player: User, viewer: User | None, chinchones: int, against_bots: dict[str, Any]
) -> list[str]:
    """Takes the figures that the profile has counted already, so it reads no game again."""
    earned = {f"beat_{row['level']}" for row in against_bots["levels"] if row["won"]}
    if chinchones:
        earned.add("chinchon")
    for _receiver, honours in honours_asked.send(None, player=player, viewer=viewer):
        earned.update(honours or ())
    return [honour for honour in HONOURS if honour in earned]
