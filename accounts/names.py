"""What a name may be, and when two names are the same name. Migrations import this."""

import gzip
import re
import unicodedata
from functools import cache
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chinchon_site.core.text import one_line

SHORTEST, LONGEST = 2, 20
LONGEST_NICKNAME = 30
DIGITS, SEPARATORS = "0123456789", "_-."
# Closed accounts are shown under these names.
RESERVED = {"anonymous", "anonimo"}
TAKEN = gettext_lazy("That name is taken. Try another.")
# What a change of case adds or drops: the dot of a Turkish İ, and the accents of Greek.
LOST_WITH_CASE = re.compile("(?<=i)\u0307|(?<=[\u03b1-\u03c9])[\u0300-\u036f]+")
WRITTEN_WITH_HAN = {"HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"}
# Unicode's own file, version 16. `User.look_key` stores what it gives, so a newer one needs a
# migration like 0010_unicode_look_keys.
CONFUSABLES = Path(__file__).parent / "unicode" / "confusables.txt.gz"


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


def clean_nickname(typed: str) -> str:
    """The form in which it is stored. It must not pass for a unique name, a bot or a link.

    >>> clean_nickname("  María   José ")
    'María José'
    """
    name = one_line(typed)
    if len(name) > LONGEST_NICKNAME:
        raise ValidationError(_("Use %(most)d characters at most.") % {"most": LONGEST_NICKNAME})
    key = search_key(name)
    if any(sign in key for sign in "()@/:"):
        raise ValidationError(_("Write the name without the signs ( ) @ / :"))
    words = re.findall(r"[^\W\d_]+", key)
    if "bot" in words or "".join(words) in RESERVED:
        raise ValidationError(_("That name is kept for the site's bots and deleted accounts."))
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing around them or Unicode form.

    >>> name_key(" ÍÑIGO ") == name_key("íñigo") != name_key("inigo")
    True
    >>> name_key("İlker") == name_key("ilker")
    True
    """
    letters = unicodedata.normalize("NFD", casefolded(name)).replace("\u0131", "i")
    return unicodedata.normalize("NFKC", LOST_WITH_CASE.sub("", letters))


def casefolded(name: str) -> str:
    """The older `name_key`. An account keeps it if its new key would clash with another's."""
    return unicodedata.normalize("NFKC", clean_name(name).casefold())


def look_key(name: str) -> str:
    """Equal for names that are drawn alike: their skeleton, by Unicode's UTS 39.

    >>> look_key("C0co") == look_key("Coco") != look_key("Cocó")
    True
    """
    # Once as typed, where a capital I looks like an l, and once more in lower case.
    return unicodedata.normalize("NFC", _skeleton(_skeleton(clean_name(name)).casefold()))


def search_key(text: str) -> str:
    """As `name_key`, but also without accents, for searching.

    >>> search_key("Íñigo")
    'inigo'
    """
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Maps each look-alike character to the text that UTS 39 treats it as."""
    table = gzip.decompress(CONFUSABLES.read_bytes()).decode()
    return {
        int(source, 16): "".join(chr(int(code, 16)) for code in prototype.split())
        for source, prototype in re.findall(r"^(\w+) ;\t([\w ]+) ;", table, re.MULTILINE)
    }


def _script(sign: str) -> str | None:
    """The alphabet of a visible letter, or None for anything else."""
    title = unicodedata.name(sign, "")
    script = title.partition(" ")[0]
    if unicodedata.category(sign)[0] not in "LM" or "FILLER" in title:
        return None
    if script in ("", "COMBINING", "VARIATION", "MODIFIER"):
        return None
    # Phonetic letters and small capitals can be mistaken for ordinary ones.
    if script == "LATIN" and not (sign < "\u0250" or "\u1e00" <= sign <= "\u1eff"):
        return None
    return "CJK" if script in WRITTEN_WITH_HAN else script
