"""How a record writes down what the engine did, as docs/programmer/record.md says."""

from collections.abc import Iterator
from typing import Any

from games.engine.cards import codes
from games.engine.events import Event
from games.engine.standings import NO_PEOPLE
from games.engine.state import State

FORMAT = "chinchon-record"
FORMAT_VERSION = 1
# The version of a game that ended because only bots were left. All other games are version 1.
NO_PEOPLE_VERSION = 2


def entry_of(number: int, event: Event, after: State) -> dict[str, Any]:
    """An event with every card face up. It does not show whether standing orders made a move."""
    entry = {"number": number, **event.revealed()}
    if "auto" not in event.public:
        entry.pop("auto", None)
    if event.type == "discarded":
        # Otherwise a hand's last discard could be swapped for another with nothing to show it.
        entry["kept"] = codes(after.hands[entry["seat"]])
    return entry


def outcome_of(final: State, events: int) -> dict[str, Any]:
    result = final.standings.result
    no_people = result is not None and result.reason == NO_PEOPLE
    return {
        "format_version": NO_PEOPLE_VERSION if no_people else FORMAT_VERSION,
        "status": final.status,
        "winners": list(final.winners),
        "version": events,
    }


def standings_of(final: State) -> Iterator[dict[str, Any]]:
    for seat, (total, place) in enumerate(zip(final.totals, final.places, strict=True)):
        yield {"seat": seat, "total": total, "place": place, "hand": codes(final.hands[seat])}
