"""The two spellings of an e-mail address whose domain is not ASCII. A migration imports this."""

from contextlib import suppress

import idna

LONGEST = 254


def as_stored(address: str) -> str:
    """As mail servers want it, and as Chromium posts it.

    >>> as_stored("Eva@España.example")
    'eva@xn--espaa-rta.example'
    """
    mailbox, at, domain = address.lower().rpartition("@")
    if at and not domain.isascii():
        with suppress(UnicodeError):
            encoded = f"{mailbox}@{idna.encode(domain, uts46=True).decode()}"
            if len(encoded) <= LONGEST:
                return encoded
    return address.lower()


def as_written(address: str) -> str:
    """
    >>> as_written("eva@xn--espaa-rta.example")
    'eva@españa.example'
    """
    mailbox, _at, domain = address.rpartition("@")
    with suppress(UnicodeError):
        return f"{mailbox}@{idna.decode(domain)}"
    return address


def spellings(address: str) -> list[str]:
    """To look for, in order. Two old accounts may have verified one spelling each."""
    return list(dict.fromkeys([address.lower(), as_stored(address)]))
