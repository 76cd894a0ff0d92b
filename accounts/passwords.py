"""The rules for a password: long enough, and not among the first that anyone would try."""

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import search_key

SHORTEST = 8
# Django's list is mostly English.
OBVIOUS_HERE = {
    "chinchon",
    "chinchon1",
    "chinchon123",
    "contrasena",
    "contrasena1",
    "contrasena123",
}


class PasswordRules(CommonPasswordValidator):
    def validate(self, password: str, user: object = None) -> None:
        if len(password) < SHORTEST:
            message = _("The password needs at least %(shortest)d characters.")
            raise ValidationError(message % {"shortest": SHORTEST})
        plain = search_key(password)
        if plain in self.passwords or plain in OBVIOUS_HERE or len(set(password)) == 1:
            raise ValidationError(_("That password is too easy to guess. Choose another."))

    def get_help_text(self) -> str:
        return _("At least %(shortest)d characters. A few words work well.") % {
            "shortest": SHORTEST
        }
