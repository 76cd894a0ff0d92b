"""Takes results from score pads. If one is refused, the table and the organiser are told.

The functions that write need the tournament's lock.
"""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.notifications import inbox
from accounts.notifications.models import Notification
from chinchon_site.core.refusals import Refused
from games.models import Status
from games.scorepad import pads
from games.scorepad.models import NotTaken, Pad
from games.scorepad.sheet import sheet_of
from games.tournaments import results, rounds, selectors
from games.tournaments.formats.fixtures import as_places
from games.tournaments.models import Pairing, Result, Ruling, Tournament

# The last pad's result ends the tournament, so its table gets this long to correct a mistake.
TIME_TO_CORRECT_LAST_ROUND = timedelta(hours=1)


def are_taken(tournament: Tournament) -> bool:
    if tournament.status == Status.FINISHED and tournament.ended_at:
        return timezone.now() <= tournament.ended_at + TIME_TO_CORRECT_LAST_ROUND
    return tournament.status == Status.PLAYING


def read_one(tournament: Tournament) -> bool:
    """Reads one pad that has changed. Returns whether there was one."""
    changed = tournament.pairings.filter(pad__version__gt=F("pad_version"))
    pairing = changed.select_related("pad").first()
    if pairing is None or (pad := pairing.pad) is None:
        return False
    pairing.pad_version = pad.version
    pairing.save(update_fields=["pad_version"])
    order = _order_on(pad, tournament, pairing)
    if not pairing.result:
        if order:
            results.settle(pairing, order, Result.PLAYED)
    elif _agrees(order, pairing) or _take_correction(tournament, pairing, order):
        _mark(pad, pairing, differs=False)
    else:
        _mark(pad, pairing, differs=True)
        _notify_organiser(tournament, pairing)
    return True


def compare(tournament: Tournament, pairing: Pairing) -> None:
    """Marks the pad if it differs from the organiser's ruling. A blank pad is left alone."""
    if (pad := pairing.pad) and pad.hands.exists():
        _mark(pad, pairing, differs=not _agrees(_order_on(pad, tournament, pairing), pairing))


def _order_on(pad: Pad, tournament: Tournament, pairing: Pairing) -> results.Order | None:
    """None while its game is not over. Whoever withdrew after it ended keeps their place."""
    if (ending := sheet_of(pad).standings.result) is None:
        return None
    absent = selectors.withdrawn_from(tournament)
    if pairing.result:
        absent &= set(pairing.absent)
    return results.order_of(pairing, ending.places, absent)


def _agrees(order: results.Order | None, pairing: Pairing) -> bool:
    return order is not None and as_places(order) == pairing.places


def _take_correction(tournament: Tournament, pairing: Pairing, order: results.Order | None) -> bool:
    """A table may correct its result until the next round ends, unless the organiser has ruled."""
    earliest = tournament.round if tournament.is_over else tournament.round - 1
    if pairing.result != Result.PLAYED or pairing.round < earliest or not are_taken(tournament):
        return False
    try:
        if order:
            results.correct(tournament, pairing, order, Result.PLAYED)
        else:
            results.reopen(tournament, pairing)
    except Refused:
        return False
    results.note(tournament, Ruling.Kind.PAD_CORRECTION, pairing)
    if tournament.is_over:
        rounds.end_again(tournament)
    return True


def _mark(pad: Pad, pairing: Pairing, *, differs: bool) -> None:
    why = NotTaken.TOO_LATE if pairing.result == Result.PLAYED else NotTaken.RULED
    if (mark := why if differs else "") != pad.not_taken:
        pads.mark_not_taken(pad, mark)
        pairing.pad_version += 1  # Marking raised the pad's version, but changed no result.
        pairing.save(update_fields=["pad_version"])


def _notify_organiser(tournament: Tournament, pairing: Pairing) -> None:
    """Notifies only once, until there is another ruling on that table."""
    own = tournament.rulings.filter(round=pairing.round, table=pairing.number)
    if (latest := own.last()) and latest.kind == Ruling.Kind.PAD_NOT_TAKEN:
        return
    results.note(tournament, Ruling.Kind.PAD_NOT_TAKEN, pairing)
    assert tournament.organiser_id  # One in person always has one.
    news = inbox.NewNotification(
        tournament.organiser_id,
        Notification.Type.TOURNAMENT_PAD,
        game="",
        details={"tournament": tournament.id, "round": pairing.round, "table": pairing.number},
        slow=True,
        link=f"{tournament.get_absolute_url()}?round={pairing.round}",
    )
    inbox.post([news])
