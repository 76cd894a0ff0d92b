"""Shuffles that anyone can redo once the seed is shown, as docs/programmer/shuffle.md says."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from .cards import Card

_DOMAIN = "chinchon-shuffle-1"
_WORD_RANGE = 1 << 32


@dataclass(frozen=True, slots=True)
class Seed:
    """The server's secret, and one nonce a seat ("" for a player who gave none)."""

    secret: bytes = field(repr=False)  # so that it cannot reach a log or a traceback
    nonces: tuple[str, ...]


def seed_hash(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def words(seed: Seed, label: str) -> Iterator[int]:
    """The endless stream of 32-bit numbers that has this label."""
    texts = [text.encode("utf-8", "surrogatepass") for text in (_DOMAIN, label, *seed.nonces)]
    prefix = b"".join(struct.pack(">I", len(text)) + text for text in texts)
    for block in count():
        digest = hmac.digest(seed.secret, prefix + struct.pack(">I", block), "sha256")
        yield from struct.unpack(">8I", digest)


def below(stream: Iterator[int], bound: int) -> int:
    """A number from 0 to `bound - 1`, each equally likely."""
    fair_range = _WORD_RANGE - _WORD_RANGE % bound
    return next(word for word in stream if word < fair_range) % bound


def shuffled(seed: Seed, label: str, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Fisher-Yates, starting from deck order whatever order the cards come in."""
    stream, order = words(seed, label), sorted(cards)
    for last in range(len(order) - 1, 0, -1):
        other = below(stream, last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


def first_dealer(seed: Seed, seats: int) -> int:
    return below(words(seed, "dealer"), seats)
