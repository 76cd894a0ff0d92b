"""When two names are the same name."""

import unicodedata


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
