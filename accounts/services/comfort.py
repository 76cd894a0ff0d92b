"""How a person likes the table to look, move and sound. Only what they have chosen is stored."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from accounts.services.selectors import locked
from chinchon_site.core.transactions import write_transaction

# Each setting's label, and its values with theirs.
CHOICES = {
    "card_size": (
        pgettext_lazy("of cards", "Size"),
        {
            "normal": pgettext_lazy("card size", "Medium"),
            "large": pgettext_lazy("card size", "Large"),
            "largest": pgettext_lazy("card size", "Largest"),
        },
    ),
    "numerals": (
        _("Numerals"),
        {
            "classic": pgettext_lazy("numerals", "Classic"),
            "large": pgettext_lazy("numerals", "Large"),
            "plain": pgettext_lazy("numerals", "Only number and suit"),
        },
    ),
    "felt": (
        _("Felt"),
        {"green": _("Green"), "blue": _("Blue"), "red": _("Red"), "grey": _("Grey")},
    ),
    "back": (
        pgettext_lazy("of cards", "Backs"),
        {"red": _("Red"), "blue": _("Blue"), "green": _("Green"), "purple": _("Purple")},
    ),
    "speed": (
        _("Speed"),
        {
            "slow": pgettext_lazy("speed", "Slow"),
            "normal": pgettext_lazy("speed", "Medium"),
            "fast": pgettext_lazy("speed", "Fast"),
        },
    ),
}
SWITCHES = {"one_row": _("Hand in one row"), "less_motion": _("Less motion"), "sound": _("Sound")}
DEFAULTS = {
    "card_size": "normal",
    "numerals": "classic",
    "felt": "green",
    "back": "red",
    "speed": "normal",
    **dict.fromkeys(SWITCHES, False),
}


def read(user: User | None) -> dict[str, Any]:
    return DEFAULTS | (user.comfort if user else {})


def change(user: User, **chosen: Any) -> None:
    with write_transaction():
        user.comfort = locked(user).comfort | chosen
        user.save(update_fields=["comfort"])


def hand_over(guest: User, user: User) -> None:
    """Where both have chosen, the account's choice stands."""
    change(user, **guest.comfort | locked(user).comfort)
