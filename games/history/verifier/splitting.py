"""Cuts a file of any size into its records, holding one at a time."""

import json
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any, NamedTuple

from .reading import NotARecord

# In characters. The longest game that the rules allow takes less than half of this, indented.
LARGEST_RECORD = 64 * 2**20


class Part(NamedTuple):
    line: int
    content: bytes


def split(file: Any) -> Iterator[Part]:
    """At least one part. Within one JSON value, a `{` never follows a `}`."""
    first, size, complete = 1, 0, False
    held: list[bytes] = []
    for number, line in enumerate(_lines(file), 1):
        bare = line.strip()
        if complete and bare.startswith("{"):
            yield Part(first, b"".join(held))
            first, size, held = number, 0, []
        if (size := size + len(line)) > LARGEST_RECORD:
            raise NotARecord(f"what starts at line {first} is larger than any game")
        held.append(line.encode(errors="surrogateescape"))
        complete = bare.endswith("}") if bare else complete
    yield Part(first, b"".join(held))


def _lines(file: Any) -> Iterator[str]:
    """Bytes that are not UTF-8 pass through, for `parse` to read."""
    try:
        with TextIOWrapper(file, json.detect_encoding(file.peek(4)), "surrogateescape") as text:
            while line := text.readline(LARGEST_RECORD + 1):
                yield line.lstrip("\ufeff")
    except UnicodeError:
        raise NotARecord("it is not JSON in UTF-8, UTF-16, UTF-32 or Windows-1252") from None
