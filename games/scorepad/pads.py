"""Finds pads, and makes every change to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.services.idempotency import find_repeat
from chinchon_site.core import pubsub
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, NotFound, Refused
from chinchon_site.core.text import digest
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import Rules
from games.engine.standings import MAX_HANDS, MOST_SEATS, SEAT_COUNTS
from games.house_rules.saved import tidy
from games.scorepad import entries
from games.scorepad.entries import Entry
from games.scorepad.models import Hand, Pad
from games.scorepad.sheet import Line, count, sheet_of

LIFETIME = timedelta(days=365)
NAME_LENGTH = 20
# Removed hands count too, which bounds what one pad can store.
MOST_ROWS = 2 * MAX_HANDS
OPENING = Rate("scorepads", 60, 3600, shared_count=100)
WRITING = Rate("scorepad-writes", 300, 300, shared_count=600)
# Without the letters that are mistaken for digits, for a link that is read out at the table.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 12
KEY_LENGTH = 28


def is_key(code: str) -> bool:
    return len(code) == KEY_LENGTH


def find(code: str, *, lock: bool = False) -> Pad:
    """The pad with this id or key."""
    code = code.lower()
    pads = Pad.objects.select_for_update() if lock else Pad.objects.all()
    match = {"key_hash": digest(code)} if is_key(code) else {"id": code}
    if not code.isalnum() or (pad := pads.filter(**match).first()) is None:
        raise NotFound
    return pad


def find_to_write(key: str, *, lock: bool = False) -> Pad:
    pad = find(key, lock=lock)
    if not is_key(key):
        raise Refused("watch_only")
    return pad


def checked_names(names: Sequence[str], first_dealer: int) -> list[str]:
    names = [tidy(name) for name in names]
    if len(names) not in SEAT_COUNTS:
        fault = _("Write the names of 2 to %(most)d players.") % {"most": MOST_SEATS}
        raise Invalid({"names": [fault]})
    folded = [name.casefold() for name in names]
    if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
        fault = _("Two players are called %(name)s. Add something to tell them apart.")
        raise Invalid({"names": [fault % {"name": twice}]})
    if first_dealer not in range(len(names)):
        raise Invalid({"first_dealer": [_("The first dealer must be one of the players.")]})
    return names


def create(names: Sequence[str], rules: Rules, first_dealer: int = 0) -> str:
    """Returns the new pad's key, which cannot be recovered later: only its hash is stored."""
    key = get_random_string(KEY_LENGTH, ALPHABET)
    with write_transaction():
        Pad.objects.create(
            id=get_random_string(ID_LENGTH, ALPHABET),
            key_hash=digest(key),
            names=checked_names(names, first_dealer),
            rule_values=rules.for_seats(len(names)).to_dict(),
            first_dealer=first_dealer,
            expires_at=timezone.now() + LIFETIME,
        )
    return key


@contextmanager
def _locked(key: str) -> Iterator[Pad]:
    with write_transaction():
        yield find_to_write(key, lock=True)


def _publish(pad: Pad) -> None:
    pad.version += 1
    pad.expires_at = timezone.now() + LIFETIME
    pad.save()
    pubsub.publish(pad.topic)


def _check_version(pad: Pad, version: int | None) -> None:
    if version not in (None, pad.version):
        detail = _("The pad has just been changed somewhere else. Check it before you go on.")
        raise Refused("stale_version", detail)


def set_up(key: str, names: Sequence[str], rules: Rules, first_dealer: int) -> None:
    """Hands keep their points under new rules; who is out and who has won is worked out anew."""
    with _locked(key) as pad:
        names = checked_names(names, first_dealer)
        if len(names) != len(pad.names):
            if pad.hands.filter(removed=False).exists():
                fault = _("The number of players cannot change once a hand is written down.")
                raise Invalid({"names": [fault]})
            pad.hands.all().delete()
        pad.names, pad.first_dealer = names, first_dealer
        pad.rule_values = rules.for_seats(len(names)).to_dict()
        _publish(pad)


def mark_not_taken(pad: Pad, why: str) -> None:
    """Records why the pad's tournament has another result, or "". It increments the version."""
    Pad.objects.filter(pk=pad.pk).update(not_taken=why, version=F("version") + 1)
    pubsub.publish(pad.topic)


def delete(key: str) -> None:
    with _locked(key) as pad:
        pubsub.publish(pad.topic, {"type": "deleted"})
        pad.delete()


def preview(pad: Pad, entry: Entry, hand_id: int | None = None) -> Line:
    """The line that `entry` would make, as the next hand or in place of another. Saves nothing."""
    sheet = sheet_of(pad)
    if hand_id is not None:
        line = next((line for line in sheet.lines if line.hand.pk == hand_id), None)
        if line is None:
            raise NotFound
        hand, before = line.hand, line.before
    elif sheet.standings.result:
        raise Refused("game_not_playing", _("This game is over. Correct a hand to go on."))
    elif sheet.incomplete:
        detail = _("Hand %(number)d lacks someone's points. Complete it first.")
        raise Refused("hand_incomplete", detail % {"number": sheet.standings.hand_number})
    else:
        hand, before = Hand(pad=pad), sheet.standings
    entries.fill(hand, pad, before, entry)
    return count(pad.rules, before, hand) if before else Line(hand, "waiting", hand.points)


def add_hand(key: str, entry: Entry, version: int | None, request_key: str) -> None:
    with _locked(key) as pad:
        detail = _("That hand was already written down, with other points.")
        if find_repeat(pad.topic, request_key, request=repr(entry), lifetime=None, mismatch=detail):
            return
        _check_version(pad, version)
        if pad.hands.count() >= MOST_ROWS:
            raise Refused("pad_full")
        hand = preview(pad, entry).hand
        hand.request_key = request_key
        hand.save()
        _publish(pad)


def correct_hand(key: str, hand_id: int, entry: Entry, version: int | None) -> None:
    with _locked(key) as pad:
        _check_version(pad, version)
        preview(pad, entry, hand_id).hand.save()
        _publish(pad)


def set_removed(key: str, hand_id: int, *, removed: bool) -> None:
    """Takes a hand off the sheet, or puts it back in its old place."""
    with _locked(key) as pad:
        if not pad.hands.filter(pk=hand_id).update(removed=removed):
            raise NotFound
        _publish(pad)
