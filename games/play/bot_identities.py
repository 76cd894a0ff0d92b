"""The bots' names and faces. Each level has as many as can sit at one table."""

from django.utils.translation import gettext_lazy as _

from accounts.avatars import Identity

NAMES = {
    "easy": ("Pipo", "Tita", "Nino", "Lila", "Coco", "Mimí", "Bubu"),
    "medium": ("Chispa", "Rulo", "Tuerca", "Turbo", "Tele", "Bujía", "Dinamo"),
    "hard": ("Rayo", "Furia", "Trueno", "Pantera", "Acero", "Titán", "Brasa"),
    "expert": ("Merlín", "Sibila", "Tales", "Atenea", "Ulises", "Vega", "Séneca"),
}
MARKS = {
    "easy": _("easy bot"),
    "medium": _("medium bot"),
    "hard": _("hard bot"),
    "expert": _("expert bot"),
}


def bot_identity(level: str, index: int = 0) -> Identity:
    """`index` counts the bots of that level that sit before it."""
    return Identity(NAMES[level][index], f"bot-{level}-{index + 1}", str(MARKS[level]))
