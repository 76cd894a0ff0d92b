"""`chinchon verify FILE`."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from .reading import NotARecord, Record, hex_256, parse, quoted, read_record
from .verify import differences

VERIFIED, DIFFERS, UNREADABLE = 0, 1, 2
MOST_SHOWN = 10
# The longest game that the rules allow takes less than half of this, indented and in UTF-16.
LARGEST_FILE = 128 * 2**20


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        record = read_record(parse(_content(options.file)))
        found = differences(record, options.seed_hash)
    except OSError as error:
        print(f"Cannot read {quoted(options.file)}: {error.strerror}.", file=sys.stderr)
        return UNREADABLE
    except NotARecord as error:
        print(f"This is not a game's record: {error}.", file=sys.stderr)
        return UNREADABLE
    if not found:
        print(_summary(record, noted=options.seed_hash is not None))
        return VERIFIED
    print("NOT VERIFIED: the record differs from what its seed and its moves give.")
    for difference in found[:MOST_SHOWN]:
        print(f"  {difference}")
    if len(found) > MOST_SHOWN:
        print(f"  and {len(found) - MOST_SHOWN} more")
    return DIFFERS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chinchon verify",
        description="Checks a game's seed against its hash, deals again and replays every move.",
        epilog="Exit status: 0 verified, 1 something differs, 2 the file is not a record.",
    )
    parser.add_argument("file", metavar="FILE", help="a saved record, or - for standard input")
    parser.add_argument(
        "--seed-hash", type=_hash, metavar="HASH", help="the hash that you saw when you sat down"
    )
    return parser


def _hash(text: str) -> str:
    if digits := hex_256(text):
        return digits
    raise argparse.ArgumentTypeError("a hash is 64 hexadecimal digits")


def _content(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise NotARecord("the file is larger than any game")
    return content


def _summary(record: Record, *, noted: bool) -> str:
    count = Counter(event["type"] for event in record.events)
    moves = count["drew"] + count["discarded"] + count["closed"] + count["resigned"]
    source = "the one that you noted" if noted else "compare it with the one that you saw"
    return (
        "Verified: every shuffle, move and score follows from the seed and the rules.\n"
        f"  hands: {count['dealt']}, reshuffles: {count['reshuffled']}, moves: {moves}\n"
        f"  seed hash: {record.seed_hash} ({source})\n"
        f"  nonces by seat: {', '.join(map(quoted, record.seed.nonces))}"
    )
