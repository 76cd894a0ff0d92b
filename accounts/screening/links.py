"""Finds a web address, also one that is spelt out. "ana.garcia" and "Sr. Gil" are none."""

import re

from accounts.screening.spelling import plain

# These endings are no word in Spanish or English, so they count even after a space.
SURE_ENDINGS = "c[o0]m|net|[o0]rg|xyz"
ENDINGS = (
    f"{SURE_ENDINGS}|app|bet|biz|casino|click|club|dev|example|fun|games|info|link|live|online|"
    "page|poker|pro|shop|site|store|top|vip|win|"
    "ar|br|cc|cl|cn|co|es|eu|gg|gl|io|ly|me|mx|pe|ru|tk|tv|uk|us|uy|ws"
)
DOT = r"(?:[.\u3002·•]|punto|dot)"
FORMS = (
    r"://|\bhttps?\b",
    r"(?<![a-z])w ?w ?w(?:\W|_|punto|dot)+\w",
    rf"(?:[^\W_]{{2}}|\b[tx])[.\u3002](?:{ENDINGS})(?![\w]|\.[^\W\d]{{3}})",
    rf"\w[\W_]*{DOT}[\W_]*(?:{SURE_ENDINGS})(?![^\W_])",
    # "El punto es ganar" is a sentence, so the others count only at the very end.
    rf"\w(?: \. ?| ?[(\[]{DOT}[)\]] ?| punto | dot )(?:{ENDINGS})$",
    r"\w{2}\.[a-z]{2,}/\w",
    r"\b\d{1,3}(?:\.\d{1,3}){3}\b",
)
LINK = re.compile("|".join(FORMS))


def has_link(text: str) -> bool:
    return bool(LINK.search(plain(text).lower()))
