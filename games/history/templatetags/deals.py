"""What the check of the deals needs of other pages: `{% load deals %}`."""

from typing import Any

from django import template

from games.models import Status

register = template.Library()


@register.filter
def sealed_hashes(view: dict[str, Any]) -> list[tuple[str, str]]:
    """The hash of each seed that is still secret, with the key that hashes.js keeps it under.

    A series' later hands have no id until it starts, so their keys are its id and their number.
    """
    if not (series := view["series"]):
        return [] if view["seed"] else [(view["id"], view["seed_hash"])]
    over = (Status.FINISHED, Status.CANCELLED)
    ended = {number for number, hand in enumerate(series["hands"], 1) if hand["status"] in over}
    return [
        (f"{series['id']}/{number}", seed_hash)
        for number, seed_hash in enumerate(series["seed_hashes"], 1)
        if number not in ended
    ]
