"""Cuts a file of any size into its records, holding one at a time."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from .reading import NotARecord

# In bytes. The longest game that the rules allow takes less than half of this, indented.
LARGEST_RECORD = 64 * 2**20


class Part(NamedTuple):
    line: int
    content: bytes


def split(file: BinaryIO) -> Iterator[Part]:
    """Cuts where a line starts with `{` after one that ends with `}`, as no JSON value has that."""
    first, size, complete = 1, 0, False
    held: list[bytes] = []
    for number, read in enumerate(iter(lambda: file.readline(LARGEST_RECORD + 1), b""), 1):
        line = read.removeprefix(BOM_UTF8)  # Each of several joined files may begin with one.
        bare = line.strip()
        if complete and bare.startswith(b"{"):
            yield Part(first, b"".join(held))
            first, size, held = number, 0, []
        if (size := size + len(read)) > LARGEST_RECORD:
            raise NotARecord(f"what starts at line {first} is larger than any game")
        held.append(line)
        complete = bare.endswith(b"}") if bare else complete
    yield Part(first, b"".join(held))
