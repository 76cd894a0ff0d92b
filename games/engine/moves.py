"""What a player can do, and why it may be refused."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .cards import Card, code, parse_card

SOURCES = ("stock", "discard")


@dataclass(frozen=True, slots=True)
class Draw:
    source: str

    def __post_init__(self) -> None:
        if self.source not in SOURCES:
            raise ValueError(f"not a pile: {self.source!r}")


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card


@dataclass(frozen=True, slots=True)
class Close:
    """`card` is the one that goes face down."""

    card: Card


@dataclass(frozen=True, slots=True)
class Resign:
    pass


Move = Draw | Discard | Close | Resign


class Refusal(Exception):
    """A move that the rules do not allow. `code` is the API's error code."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def move_to_dict(move: Move) -> dict[str, Any]:
    match move:
        case Draw(source):
            return {"type": "draw", "source": source}
        case Discard(card):
            return {"type": "discard", "card": code(card)}
        case Close(card):
            return {"type": "close", "card": code(card)}
        case Resign():
            return {"type": "resign"}


def move_from_dict(data: Mapping[str, Any]) -> Move:
    """The inverse of `move_to_dict`. Ignores other keys; raises ValueError."""
    match data:
        case {"type": "draw", "source": source}:
            return Draw(source)
        case {"type": "discard", "card": card}:
            return Discard(parse_card(card))
        case {"type": "close", "card": card}:
            return Close(parse_card(card))
        case {"type": "resign"}:
            return Resign()
    raise ValueError(f"not a move: {data!r}")
