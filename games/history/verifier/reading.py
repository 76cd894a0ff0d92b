"""Reads a record from JSON, or says why a file is not one."""

import json
import re
from dataclasses import dataclass
from typing import Any

from games.engine.rules import TRADITIONAL, InvalidRules, Rules, build_rules
from games.engine.shuffle import Seed
from games.engine.standings import MOST_SEATS, SEAT_COUNTS

from .layout import FORMAT, FORMAT_VERSION, NO_PEOPLE_VERSION

LONGEST_QUOTE = 200
_KINDS = {dict: "an object", list: "a list", str: "a text", int: "a whole number"}


class NotARecord(ValueError):
    """The message names the cause."""


@dataclass(frozen=True)
class Record:
    rules: Rules
    seed: Seed
    seed_hash: str
    events: list[Any]
    whole: dict[str, Any]


def quoted(value: object) -> str:
    """Safe to print, whatever the file held."""
    text = json.dumps(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def hex_256(text: str) -> str | None:
    """A seed or a hash in its usual form, whatever case and spacing it was copied with."""
    digits = "".join(text.split()).lower()
    return digits if re.fullmatch("[0-9a-f]{64}", digits) else None


def parse(content: bytes, first_line: int = 1) -> Any:
    if not content.strip():
        raise NotARecord("the file is empty")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
    except NotARecord:
        raise
    except UnicodeDecodeError:
        raise NotARecord("it is not UTF-8 text. Save it as UTF-8, or download it again") from None
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        advice = ". Put each record on a new line, and save the file as UTF-8"
        cause = f"it is not JSON ({where}: {error.msg})"
        raise NotARecord(cause + advice if error.msg == "Extra data" else cause) from None
    except (RecursionError, ValueError):
        raise NotARecord("its JSON is nested too deeply or holds an enormous number") from None


def read_record(data: Any) -> Record:
    _require_format(data)
    nonces = _field(data, "nonces", list)
    if len(nonces) not in SEAT_COUNTS or not all(isinstance(nonce, str) for nonce in nonces):
        raise NotARecord(f'"nonces" must hold one text for each of 2 to {MOST_SEATS} seats')
    try:
        named = {"decks": TRADITIONAL.decks} | _field(data, "rules", dict)
        rules = build_rules(overrides=named, seats=len(nonces))
    except InvalidRules as error:
        raise NotARecord(f"no table has these rules: see {quoted(error.keys)}") from None
    _field(data, "players", list)
    seed = Seed(bytes.fromhex(_hex_field(data, "seed")), tuple(nonces))
    return Record(rules, seed, _hex_field(data, "seed_hash"), _field(data, "events", list), data)


def _require_format(data: Any) -> None:
    if isinstance(data, dict) and "code" in data and "detail" in data:
        raise NotARecord(f"it holds the server's refusal: {quoted(data['detail'])}")
    if isinstance(data, list):
        raise NotARecord("it is a JSON list. Put each record on a line of its own, with no commas")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise NotARecord(f'it lacks "format": "{FORMAT}". Save what games/ID/record/ answers')
    if (version := _field(data, "format_version", int)) not in (FORMAT_VERSION, NO_PEOPLE_VERSION):
        known = f"{FORMAT_VERSION} and {NO_PEOPLE_VERSION}"
        raise NotARecord(f"it is of version {quoted(version)}; this release reads {known}")


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if key not in data:
        raise NotARecord(f'"{key}" is missing')
    if type(data[key]) is not kind:
        raise NotARecord(f'"{key}" must be {_KINDS[kind]}')
    return data[key]


def _hex_field(data: dict[str, Any], key: str) -> str:
    if digits := hex_256(_field(data, key, str)):
        return digits
    raise NotARecord(f'"{key}" must be 64 hexadecimal digits')


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a reader one card and the check another."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise NotARecord(f"the key {quoted(key)} stands twice in one object")
        members[key] = value
    return members


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
