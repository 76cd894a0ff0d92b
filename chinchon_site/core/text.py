import hashlib
import unicodedata

from django.utils.crypto import constant_time_compare

# Bidirectional controls, which could reverse the text around them.
DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Letters and signs that are drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_secret(given: object, secret: str) -> bool:
    """Whether `given` matches the secret. An empty secret matches nothing.

    >>> is_secret(" abc ", "abc"), is_secret("", ""), is_secret(None, "abc")
    (True, False, False)
    """
    return bool(secret) and isinstance(given, str) and constant_time_compare(given.strip(), secret)


def one_line(text: str) -> str:
    """What someone typed, as it is stored. Empty if none of it can be seen."""
    text = unicodedata.normalize("NFC", text).translate(DIRECTION_MARKS)
    text = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
    unseen = (unicodedata.category(c) in ("Cf", "Zs", "Mn") or c in BLANKS for c in text)
    return "" if all(unseen) else text
