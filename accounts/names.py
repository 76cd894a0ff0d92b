"""What a name may be, and when two names are the same name. A migration imports this."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

SHORTEST, LONGEST = 2, 20
DIGITS, SEPARATORS = "0123456789", "_-."
# What a closed account is shown as.
RESERVED = {"anonymous", "anonimo"}
TAKEN = gettext_lazy("That name is taken. Try another.")
WRITTEN_WITH_HAN = {"HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"}


def clean_name(typed: str) -> str:
    """The form in which a name is stored."""
    return unicodedata.normalize("NFKC", typed).strip()


def validate_name(typed: str) -> None:
    """The site's own names ("bot:easy", "closed:7") hold a colon, so nobody can take them."""
    name = clean_name(typed)
    if not SHORTEST <= len(name) <= LONGEST:
        limits = {"shortest": SHORTEST, "longest": LONGEST}
        raise ValidationError(_("A name has %(shortest)d to %(longest)d characters.") % limits)
    scripts = {_script(sign) for sign in name if sign not in DIGITS + SEPARATORS}
    if None in scripts:
        raise ValidationError(_("Use only letters, numbers and the signs _ - . with no spaces."))
    if not name[0].isalnum():
        raise ValidationError(_("Start the name with a letter or a number."))
    if len(scripts) > 1:
        raise ValidationError(_("Do not mix letters of different alphabets."))
    if search_key(name) in RESERVED:
        raise ValidationError(TAKEN)


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing around them or Unicode form.

    >>> name_key(" ÍÑIGO ") == name_key("íñigo") != name_key("inigo")
    True
    """
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).strip().casefold())


def search_key(text: str) -> str:
    """Forgets accents too, for searching.

    >>> search_key("Íñigo")
    'inigo'
    """
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _script(sign: str) -> str | None:
    """The alphabet of a visible letter, or None for anything else."""
    title = unicodedata.name(sign, "")
    script = title.partition(" ")[0]
    if unicodedata.category(sign)[0] not in "LM" or "FILLER" in title:
        return None
    if script in ("", "COMBINING", "VARIATION", "MODIFIER"):
        return None
    # Phonetic letters and small capitals pass for ordinary ones.
    if script == "LATIN" and not (sign < "\u0250" or "\u1e00" <= sign <= "\u1eff"):
        return None
    return "CJK" if script in WRITTEN_WITH_HAN else script
