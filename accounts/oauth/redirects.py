"""Where an app may have people sent back to, as RFC 8252 and RFC 9700 advise."""

import re

from django.utils.translation import gettext as _

LONGEST = 500
LOOPBACK = re.compile(r"\A(http://(?:127\.0\.0\.1|\[::1\]|localhost))(?::[0-9]{1,5})?(?=[/?]|\Z)")
HTTPS = re.compile(r"\A(https://[A-Za-z0-9.-]+)(?::[0-9]{1,5})?(?=[/?]|\Z)")
# A phone app's own scheme is a domain in reverse. The dot keeps out `javascript:` and its like.
OWN_SCHEME = re.compile(r"\A([a-z][a-z0-9+-]*(?:\.[a-z0-9+-]+)+:)(?=/)")
URI_CHARACTERS = re.compile(r"[\w.~:/?\[\]@!$&'()+,;=%-]+", re.ASCII)


def fault(uri: str) -> str | None:
    if len(uri) > LONGEST:
        return _("An address can have %(count)d characters at most.") % {"count": LONGEST}
    if not URI_CHARACTERS.fullmatch(uri):
        return _("“%(uri)s” may hold no #, *, spaces or accents.") % {"uri": uri}
    if not destination(uri):
        return _(
            "“%(uri)s” must start with https:// and a host name, with http://127.0.0.1, or with "
            "your app's own scheme, such as com.example.app:/"
        ) % {"uri": uri}
    return None


def matches(registered: str, asked: str) -> bool:
    """An exact match, except that a loopback address may use any port.

    >>> matches("http://127.0.0.1/back", "http://127.0.0.1:5123/back")
    True
    >>> matches("https://app.example/back", "https://app.example:5123/back")
    False
    """
    return LOOPBACK.sub(r"\1", registered) == LOOPBACK.sub(r"\1", asked)


def destination(uri: str) -> str:
    """The scheme and host, to show who will get the code. Empty if the address is not allowed."""
    found = HTTPS.match(uri) or LOOPBACK.match(uri) or OWN_SCHEME.match(uri)
    return found[1] if found else ""
