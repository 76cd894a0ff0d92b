"""The two spellings of an e-mail address whose domain is not ASCII. A migration imports this."""

from contextlib import suppress

import idna

LONGEST = 254


def as_stored(address: str) -> str:
    """In lower case with an ASCII (punycode) domain, as mail servers and Chromium use it.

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
    """With the domain in Unicode, for people to read.

    >>> as_written("eva@xn--espaa-rta.example")
    'eva@españa.example'
    """
    mailbox, _at, domain = address.rpartition("@")
    with suppress(UnicodeError):
        return f"{mailbox}@{idna.decode(domain)}"
    return address


def spellings(address: str) -> list[str]:
    """The forms to look up, in order. In old data, two accounts may each have verified one."""
    return list(dict.fromkeys([address.lower(), as_stored(address)]))
