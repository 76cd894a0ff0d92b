"""Finds a word however it is disguised: look-alike letters, digits, spaces or stretching."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from accounts.names import look_key

# A capital I is drawn like an l, so it is read as a letter of its own that can be either.
I_OR_L = "\N{LATIN SMALL LETTER DOTLESS I}"
STAND_INS = {
    "a": "[a4@*]",
    "b": "[b8]",
    "c": "[ck]",
    "e": "[e3€*]",
    "g": "[g69]",
    "i": f"[il1!|*{I_OR_L}]",
    "l": f"[l1|{I_OR_L}]",
    "m": "(?:m|rn)",
    "n": "[nñ]",
    "o": "[o0*]",
    "s": "[s5$]",
    "t": "[t7+]",
    "u": "[uv*]",
}
# Digits and the padding of "xXnameXx" do not make a word longer.
START, END = r"(?<![^\W\d])x*", r"x*(?![^\W\d])"
NEW_CAPITAL = re.compile(r"(?<=[a-zñ])(?=[A-ZÑ])|(?<=[A-ZÑ])(?=[A-ZÑ][a-zñ])")
# How Unicode names a Latin letter that is accented, boxed, circled or a small capital.
DECORATED = re.compile(r"(?:LATIN|INDICATOR).* (?:LETTER|CAPITAL) ([A-Z])(?: WITH |$)")


def plain(text: str) -> str:
    """In the Latin letters that it looks like, with no accents and nothing invisible.

    >>> plain("Ⓒañón ᴅe Ávila")
    'Cañon de Avila'
    """
    return "".join(map(_plain_sign, unicodedata.normalize("NFKC", text)))


def readings(text: str) -> list[str]:
    """Its words in lower case: first with signs and each I as disguises, then as typed.

    >>> readings("ElGran_$apo")
    ['el gran $apo', 'el gran apo']
    """
    text = plain(text).replace("_", " ")
    disguised = NEW_CAPITAL.sub(" ", text.replace("I", I_OR_L)).lower()
    as_typed = NEW_CAPITAL.sub(" ", text).lower()
    words = re.findall(r"[\w@*€!|$+]+", disguised), re.findall(r"\w+", as_typed)
    return [" ".join(each) for each in words]


def pattern(words: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the words in a reading. A `*` at either end stands for more letters.

    >>> [bool(pattern(["sapo*"]).search(text)) for text in ("s 4 p o", "sapos", "rosa pons")]
    [True, True, False]
    """
    spaced, joined = [], []
    for word in words:
        letters = [STAND_INS.get(sign, sign) for sign in plain(word).lower() if sign.isalnum()]
        # Across spaces only the whole word counts, or "Mari Conde" would hold an insult.
        spaced.append(_stretched(letters, " ?"))
        if "*" in word:
            joined.append(_bounded(word, _stretched(letters, "")))
    return re.compile("|".join([f"{START}(?:{'|'.join(spaced)}){END}", *joined]))


def exact_pattern(words: Iterable[str]) -> re.Pattern[str]:
    """As `pattern`, but with no other letters, and with its own spaces required."""
    forms = []
    for word in words:
        signs = " ".join(re.findall(r"[^\W_]+", plain(word).lower()))
        forms.append(_bounded(word, " ?".join(signs).replace("i", f"[i{I_OR_L}]")))
    return re.compile("|".join(forms))


def _stretched(letters: list[str], gap: str) -> str:
    """A letter repeats only until the next can begin. Else "g1111..." is split in every way."""
    stops = [f"(?!{following})" for following in letters[1:]] + [""]
    pairs = zip(letters, stops, strict=True)
    return gap.join(f"{letter}(?:{gap}{stop}{letter})*" for letter, stop in pairs)


def _bounded(word: str, form: str) -> str:
    return ("" if word[0] == "*" else START) + form + ("" if word[-1] == "*" else END)


@lru_cache(maxsize=4096)
def _plain_sign(sign: str) -> str:
    if sign.isascii() or sign in "ñÑ€":
        return sign
    if unicodedata.category(sign) in ("Cf", "Mn", "Me") or "FILLER" in unicodedata.name(sign, ""):
        return ""
    named = DECORATED.search(unicodedata.name(sign, ""))
    bare = unicodedata.normalize("NFD", sign)[0]
    looks = [named[1]] if named else [look_key(bare), look_key(bare.upper())]
    # The look key of an m is "rn".
    latin = next((look for look in looks if look.isascii()), sign).replace("rn", "m")
    return latin.upper() if sign.isupper() else latin.lower()
