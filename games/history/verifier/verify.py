"""Plays a record's moves again from its seed, and compares everything that follows from them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine import game, log
from games.engine.cards import UnknownCard, code, parse_card
from games.engine.moves import Refusal, move_from_dict
from games.engine.rules import TRADITIONAL
from games.engine.shuffle import seed_hash
from games.engine.standings import NO_PEOPLE
from games.engine.state import State

from .layout import entry_of, outcome_of, standings_of
from .reading import Record, quoted

_MOVES = {"drew": "draw", "discarded": "discard", "closed": "close", "resigned": "resign"}
_EARLY_END = ("finished", NO_PEOPLE)
_ABSENT = object()


class Difference(NamedTuple):
    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}"


class _Impossible(Exception):
    """An event that no command could have caused."""


def differences(record: Record, noted_hash: str | None = None) -> list[Difference]:
    """Empty if the record checks out. The replay stops at the first event that is wrong."""
    actual = seed_hash(record.seed.secret)
    found = [
        Difference("seed", f"its SHA-256 is {actual}, but {whose} is {claimed}")
        for whose, claimed in [
            ("the record's seed_hash", record.seed_hash),
            ("the hash that you noted", noted_hash),
        ]
        if claimed not in (None, actual)
    ]
    return found + _replay(record)


def _replay(record: Record) -> list[Difference]:
    events, done, late_turn = record.events, 0, None
    step, state = game.start(record.rules, len(record.seed.nonces), record.seed), None
    while True:
        for event in step.events:
            # The showdown that puts the last person out is followed by no deal.
            if event.type == "dealt" and 1 < done < len(events) and _ends_early(events[done]):
                break
            autoplayed = state is not None and state.turns_played == late_turn
            state = log.advance(state, event) if state else log.opening_state(event)
            expected = entry_of(done + 1, event, state)
            if autoplayed and event.type in ("drew", "discarded", "closed"):
                expected["auto"] = "timeout"
            if event.type == "timed_out" and not event.public["forfeit"]:
                late_turn = state.turns_played
            if found := _compare_event(events, done, expected, state):
                return found
            done += 1
        assert state is not None
        if done == len(events):
            break
        try:
            step = _command(state, events[done], record)
        except _Impossible as error:
            return [Difference(_place(done + 1, state), str(error))]
    if state.status == "playing":
        return [Difference(_place(done, state), "the record stops here, before the game's end")]
    return list(_compare_outcome(record.whole, state, done))


def _command(state: State, entry: Any, record: Record) -> game.Step:
    """Does what the entry says that a player, or the clock, did."""
    if state.status != "playing":
        raise _Impossible("the game is over, but the record goes on")
    fields = entry if isinstance(entry, dict) else {}
    kind, seat, seed = fields.get("type"), fields.get("seat"), record.seed
    if _ends_early(entry):
        if people := set(state.standings.seats_in) - _bots(record):
            raise _Impossible(f"it ends for want of people, but seat {min(people)} is still in")
        return game.end_without_people(state)
    if kind == "cancelled" and isinstance(fields.get("reason"), str):
        return game.cancel(state, fields["reason"])
    if kind not in (*_MOVES, "timed_out") or type(seat) is not int:
        raise _Impossible(f"a move of seat {state.turn} is due, but the record has {quoted(entry)}")
    try:
        if kind == "timed_out":
            return game.time_out(state, seat, seed, forfeit=fields.get("forfeit") is True)
        return game.apply(state, seat, move_from_dict(fields | {"type": _MOVES[kind]}), seed)
    except Refusal as refusal:
        why = refusal.code.replace("_", " ")
    except ValueError:
        why = "no such card or pile"
    move = {key: fields[key] for key in ("type", "seat", "source", "card") if key in fields}
    raise _Impossible(f"the rules refuse {quoted(move)}: {why}")


def _ends_early(entry: Any) -> bool:
    return isinstance(entry, dict) and (entry.get("type"), entry.get("reason")) == _EARLY_END


def _bots(record: Record) -> set[int]:
    return {
        seat
        for seat, player in enumerate(record.whole["players"])
        if isinstance(player, dict) and str(player.get("username")).startswith("bot:")
    }


def _compare_event(
    events: list[Any], index: int, expected: dict[str, Any], state: State
) -> list[Difference]:
    where = _place(index + 1, state)
    if index == len(events):
        return [Difference(where, f'the record stops before this "{expected["type"]}"')]
    given = events[index]
    if not isinstance(given, dict) or given.get("type") != expected["type"]:
        return [Difference(where, f'"{expected["type"]}" is due; the record has {quoted(given)}')]
    checked = {key: value for key, value in given.items() if key != "at"}
    if given["type"] == "started" and isinstance(named := given.get("rules"), dict):
        # A rule that the record does not name has its traditional value.
        checked["rules"] = TRADITIONAL.to_dict() | named
        expected = expected | {"rules": state.rules.to_dict()}
    where = f"{where}, {expected['type']}"
    return [Difference(where, fault) for fault in _faults("", checked, expected)]


def _compare_outcome(whole: dict[str, Any], final: State, events: int) -> Iterator[Difference]:
    standings = list(standings_of(final))
    expected = outcome_of(final, events) | {"players": standings}
    given = _only(whole, expected) | {
        "players": [_only(player, standings[0]) for player in whole["players"]]
    }
    return (Difference("result", fault) for fault in _faults("", given, expected))


def _only(given: Any, like: dict[str, Any]) -> Any:
    return {key: given[key] for key in like if key in given} if isinstance(given, dict) else given


def _faults(path: str, given: Any, expected: Any) -> Iterator[str]:
    if isinstance(given, dict) and isinstance(expected, dict):
        for key in expected | given:
            name = key if key in expected else quoted(key)
            inner = f"{path}.{name}" if path else name
            yield from _faults(inner, given.get(key, _ABSENT), expected.get(key, _ABSENT))
    elif isinstance(given, list) and isinstance(expected, list) and len(given) == len(expected):
        for index, pair in enumerate(zip(given, expected, strict=True)):
            yield from _faults(f"{path}[{index}]", *pair)
    elif type(given) is not type(expected) or expected not in (given, _as_card(given)):
        yield f"{path} is {_shown(given)} in the record, but {_shown(expected)} on replaying"


def _as_card(value: Any) -> Any:
    try:
        return code(parse_card(value))
    except UnknownCard:
        return value


def _shown(value: Any) -> str:
    return "absent" if value is _ABSENT else quoted(value)


def _place(number: int, state: State) -> str:
    return f"event {number}, hand {state.hand_number}"
