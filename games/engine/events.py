"""What happened in a game, split by who may know it. The OpenAPI schema lists the types."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Event:
    """All parts are ready for JSON. `private` is by seat; `sealed` waits for the game's end."""

    type: str
    public: dict[str, Any]
    private: dict[int, dict[str, Any]] = field(default_factory=dict, repr=False)
    sealed: dict[str, Any] = field(default_factory=dict, repr=False)

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        """What a seat, or a spectator, may know while the game is played."""
        own = {} if seat is None else self.private.get(seat, {})
        return {"type": self.type, **self.public, **own}

    def revealed(self) -> dict[str, Any]:
        """Everything. The private hands of a deal become `hands`, a list by seat."""
        whole = {"type": self.type, **self.public}
        if self.type == "dealt":
            seats = range(len(self.public["cards"]))
            whole["hands"] = [self.private.get(seat, {}).get("hand", []) for seat in seats]
        else:
            for part in self.private.values():
                whole |= part
        return whole | self.sealed

    def to_stored(self) -> dict[str, Any]:
        private = {str(seat): part for seat, part in self.private.items()}
        return {"public": self.public, "private": private, "sealed": self.sealed}

    @classmethod
    def from_stored(cls, type: str, data: Mapping[str, Any]) -> "Event":
        private = {int(seat): part for seat, part in data["private"].items()}
        return cls(type, data["public"], private, data["sealed"])
