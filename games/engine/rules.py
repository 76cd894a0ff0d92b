"""The house rules as one frozen value, their allowed values, and the presets.

>>> build_rules("rioplatense", {"limit": 70}).face_values
'10-11-12'
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

MOST_SEATS_WITH_ONE_DECK = 4
HIGHEST_LIMIT = 500
SCORED_CHINCHON = -50


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the traditional game. Use `build_rules` for values from outside."""

    limit: int = 100
    hands: int | None = None
    deck: int = 40
    face_values: str = "8-9-10"
    wild: str = "none"
    wild_value: int = 25
    wilds_per_meld: int = 1
    close_loose_cards: int = 1
    close_max: int = 4
    close_in_first_round: bool = False
    clean_close: int = -10
    chinchon: int | Literal["win"] = "win"
    wild_chinchon: int = -25
    lay_offs: str = "whole_table"
    lay_offs_after_clean_close: bool = True
    throw_back: bool = True
    reentries: int = 0
    decks: int = 1
    starter_cards: int = 7
    win_at: int | None = None

    def for_seats(self, seats: int) -> "Rules":
        """These rules, with a second deck if so many seats need one."""
        return replace(self, decks=2) if self.decks < decks_needed(seats) else self

    def for_hands(self, hands: int) -> "Rules":
        """These rules for so many hands, less whatever would end a game before the last one."""
        chinchon = SCORED_CHINCHON if self.chinchon == "win" else self.chinchon
        return replace(self, hands=hands, limit=HIGHEST_LIMIT, win_at=None, chinchon=chinchon)

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ALLOWED}

    def to_record(self) -> dict[str, Any]:
        """For events and records, which name a later rule only where it is not traditional."""
        return {
            key: value
            for key, value in self.to_dict().items()
            if key in ALWAYS_RECORDED or value != getattr(TRADITIONAL, key)
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Rules":
        """Rules that were checked before they were stored. Missing keys take their defaults."""
        if stored.get("deck") == 48:
            stored = {"face_values": "10-11-12", **stored}
        return cls(**stored)


@dataclass(frozen=True, slots=True)
class Allowed:
    """The values of one rule: any of `choices`, or a whole number within `span`, ends included."""

    choices: tuple[Any, ...] = ()
    span: tuple[int, int] | None = None

    def accepts(self, value: object) -> bool:
        # Types are compared too, because True == 1 == 1.0 in Python.
        if any(type(value) is type(choice) and value == choice for choice in self.choices):
            return True
        return (
            self.span is not None and type(value) is int and self.span[0] <= value <= self.span[1]
        )


class InvalidRules(ValueError):
    """`keys` names every rule at fault, or is `("preset",)` for an unknown preset."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        super().__init__(f"invalid rules: {', '.join(keys)}")
        self.keys = keys


ALLOWED: dict[str, Allowed] = {
    "limit": Allowed(span=(20, HIGHEST_LIMIT)),
    "hands": Allowed((None,), (1, 50)),
    "deck": Allowed((40, 48)),
    "face_values": Allowed(("8-9-10", "10-10-10", "10-11-12")),
    "wild": Allowed(("none", "as_de_oros", "jokers")),
    "wild_value": Allowed(span=(0, 50)),
    "wilds_per_meld": Allowed((1, 2)),
    "close_loose_cards": Allowed(span=(0, 4)),
    "close_max": Allowed(span=(1, 12)),
    "close_in_first_round": Allowed((False, True)),
    "clean_close": Allowed(span=(-50, 0)),
    "chinchon": Allowed(("win",), (-100, -10)),
    "wild_chinchon": Allowed(span=(-100, 0)),
    "lay_offs": Allowed(("whole_table", "in_order", "closer_only", "none")),
    "lay_offs_after_clean_close": Allowed((True, False)),
    "throw_back": Allowed((True, False)),
    "reentries": Allowed(span=(0, 3)),
    "decks": Allowed((1, 2)),
    "starter_cards": Allowed((7, 8)),
    "win_at": Allowed((None,), (-200, -10)),
}

# The rules of format 1. Add new ones after them in ALLOWED, and old games stay as they are.
ALWAYS_RECORDED = tuple(ALLOWED)[:17]

# Kept as differences, so that overriding `deck` also moves a `face_values` that nobody chose.
_PRESET_CHANGES: dict[str, dict[str, Any]] = {
    "tradicional": {},
    "corta": {"hands": 3},
    "as_de_oros": {
        "wild": "as_de_oros",
        "face_values": "10-10-10",
        "close_max": 3,
        "lay_offs_after_clean_close": False,
    },
    "rioplatense": {
        "deck": 48,
        "wild": "jokers",
        "close_loose_cards": 4,
        "close_max": 5,
        "reentries": 1,
    },
}

PRESETS: dict[str, Rules] = {
    name: Rules.from_dict(changes) for name, changes in _PRESET_CHANGES.items()
}
TRADITIONAL = PRESETS["tradicional"]


def decks_needed(seats: int) -> int:
    return 1 if seats <= MOST_SEATS_WITH_ONE_DECK else 2


def build_rules(
    preset: str = "tradicional", overrides: Mapping[str, Any] = MappingProxyType({}), seats: int = 2
) -> Rules:
    """A preset with some of its rules changed, and the decks that `seats` need.

    Raises InvalidRules, also if `overrides` asks for too few decks.
    """
    faults = [] if isinstance(preset, str) and preset in PRESETS else ["preset"]
    faults += [
        str(key)
        for key, value in overrides.items()
        if key not in ALLOWED
        or not ALLOWED[key].accepts(value)
        or (key == "decks" and value < decks_needed(seats))
    ]
    if faults:
        raise InvalidRules(tuple(faults))
    return Rules.from_dict({**_PRESET_CHANGES[preset], **overrides}).for_seats(seats)


def preset_of(rules: Rules, seats: int = 2) -> str | None:
    """The name of the preset that is exactly these rules, but for a deck that `seats` need."""
    return next((name for name, each in PRESETS.items() if each.for_seats(seats) == rules), None)
