"""`chinchon verify FILE`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from unicodedata import is_normalized

from .reading import NotARecord, Record, hex_256, parse, quoted, read_record
from .splitting import Part, split
from .verify import Difference, differences

VERIFIED, DIFFERS, UNREADABLE = 0, 1, 2
MOST_SHOWN = 10
ALL_FOLLOWS = "every shuffle, move and score follows from the seed and the rules."


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            parts = split(file)
            opening = list(islice(parts, 2))
            if len(opening) == 1:
                return _verify_one(opening[0], options.seed_hash)
            if options.seed_hash:
                print("--seed-hash is for one game, and this file holds several.", file=sys.stderr)
                return UNREADABLE
            return _verify_all(chain(opening, parts))
    except OSError as error:
        print(f"Cannot read {quoted(options.file)}: {error.strerror}.", file=sys.stderr)
    except NotARecord as error:
        print(f"This is not a game's record: {error}.", file=sys.stderr)
    return UNREADABLE


def _verify_one(part: Part, seed_hash: str | None) -> int:
    record = read_record(parse(part.content, part.line))
    if found := differences(record, seed_hash):
        _print_differences("the record", record, found)
        return DIFFERS
    print(_summary(record, noted=seed_hash is not None))
    return VERIFIED


def _verify_all(parts: Iterable[Part]) -> int:
    """A bad record is reported, and the rest are still checked."""
    verdicts: Counter[int] = Counter()
    events: Counter[str] = Counter()
    for part in parts:
        try:
            record = read_record(parse(part.content, part.line))
            found = differences(record)
        except NotARecord as error:
            print(f"Line {part.line} is not a game's record: {error}.", file=sys.stderr)
            verdicts[UNREADABLE] += 1
            continue
        verdicts[DIFFERS if found else VERIFIED] += 1
        if found:
            subject = f"game {quoted(record.whole.get('id'))}, line {part.line},"
            _print_differences(subject, record, found)
        else:
            events.update(event["type"] for event in record.events)
    if verdicts[VERIFIED] == verdicts.total():
        print(f"Verified {verdicts.total()} games: {ALL_FOLLOWS}\n  {_totals(events)}")
        return VERIFIED
    print(
        f"NOT VERIFIED: of {verdicts.total()} records, verified: {verdicts[VERIFIED]}, "
        f"different: {verdicts[DIFFERS]}, unreadable: {verdicts[UNREADABLE]}."
    )
    return DIFFERS if verdicts[DIFFERS] else UNREADABLE


def _print_differences(subject: str, record: Record, found: Sequence[Difference]) -> None:
    print(f"NOT VERIFIED: {subject} differs from what its seed and its moves give.")
    for difference in found[:MOST_SHOWN]:
        print(f"  {difference}")
    if len(found) > MOST_SHOWN:
        print(f"  and {len(found) - MOST_SHOWN} more")
    if not all(is_normalized("NFC", nonce) for nonce in record.seed.nonces):
        print("  A nonce has an accent stored apart from its letter. Nonces count byte for byte,")
        print("  so if an editor did that, download the record again.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chinchon verify",
        description="Checks a game's seed against its hash, deals again and replays every move.",
        epilog="Exit status: 0 verified, 1 something differs, 2 the file is not a record.",
    )
    parser.add_argument("file", metavar="FILE", help="one or many records, or - for standard input")
    parser.add_argument(
        "--seed-hash", type=_hash, metavar="HASH", help="the hash that you saw when you sat down"
    )
    return parser


def _hash(text: str) -> str:
    if digits := hex_256(text):
        return digits
    raise argparse.ArgumentTypeError("a hash is 64 hexadecimal digits")


def _totals(count: Counter[str]) -> str:
    moves = count["drew"] + count["discarded"] + count["closed"] + count["resigned"]
    return f"hands: {count['dealt']}, reshuffles: {count['reshuffled']}, moves: {moves}"


def _summary(record: Record, *, noted: bool) -> str:
    source = "the one that you noted" if noted else "compare it with the one that you saw"
    return (
        f"Verified: {ALL_FOLLOWS}\n"
        f"  {_totals(Counter(event['type'] for event in record.events))}\n"
        f"  seed hash: {record.seed_hash} ({source})\n"
        f"  nonces by seat: {', '.join(map(quoted, record.seed.nonces))}"
    )
