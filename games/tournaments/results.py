"""How places get into a tournament: from a game, a score pad, a withdrawal or the organiser.

All of it is called under the tournament's lock.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from chinchon_site.core.refusals import Refused
from games.models import Status
from games.scorepad import pads
from games.scorepad.sheet import sheet_of
from games.tournaments import selectors, tables
from games.tournaments.formats import knockout
from games.tournaments.formats.fixtures import KNOCKOUT, Progress, as_places
from games.tournaments.models import Pairing, Result, Ruling, Tournament

AT_ONCE = 10
# The last save ends the tournament, and may hold a slip.
LAST_ROUND_MENDED_FOR = timedelta(hours=1)


def settle(pairing: Pairing, places: list[int] | None, result: str) -> None:
    pairing.places, pairing.result = places, result
    pairing.save()


def from_games(tournament: Tournament) -> bool:
    ended = tournament.pairings.filter(result="", game__ended_at__isnull=False)
    batch = list(ended.select_related("game").defer("game__snapshot")[:AT_ONCE])
    for pairing in batch:
        game, places = pairing.game, None
        assert game is not None
        if game.status == Status.FINISHED:
            early = tournament.field.filter(withdrawn_at__lte=game.ended_at)
            by_seat = list(game.seats.values_list("place", flat=True))
            places = _places(pairing, by_seat, set(early.values_list("pk", flat=True)))
        settle(pairing, places, Result.PLAYED if places else Result.CANCELLED)
    return bool(batch)


def from_a_pad(tournament: Tournament) -> bool:
    """A table may mend its own result until the next round ends, unless the organiser has ruled."""
    if tournament.ended_at and tournament.ended_at < timezone.now() - LAST_ROUND_MENDED_FOR:
        return False
    earliest = tournament.round if tournament.ended_at else tournament.round - 1
    recent = tournament.pairings.filter(round__gte=earliest)
    changed = recent.filter(result__in=["", Result.PLAYED], pad__version__gt=F("pad_version"))
    pairing = changed.select_related("pad").first()
    if pairing is None or pairing.pad is None:
        return False
    pairing.pad_version = pairing.pad.version
    pairing.save(update_fields=["pad_version"])
    if (ending := sheet_of(pairing.pad).standings.result) is None:
        return True
    if not pairing.result:
        absent = selectors.withdrawn_from(tournament)
        settle(pairing, _places(pairing, ending.places, absent), Result.PLAYED)
    elif (places := _places(pairing, ending.places)) != pairing.places:
        with suppress(Refused):
            correct(tournament, pairing, places, Result.PLAYED)
            note(tournament, Ruling.Kind.PAD_CORRECTION, pairing)
    return True


def walk_over(tournament: Tournament) -> bool:
    """Settles tables at which withdrawals have left nobody to play against."""
    if not (withdrawn := selectors.withdrawn_from(tournament)):
        return False
    waiting = tournament.pairings.filter(result="", game=None)
    rows = waiting.values_list("pk", "players")
    deserted = [pk for pk, players in rows if len(set(players) - withdrawn) < 2][:AT_ONCE]
    for pairing in waiting.filter(pk__in=deserted):
        places = as_places([None if player in withdrawn else 1 for player in pairing.players])
        settle(pairing, places, Result.WALKOVER if places else Result.CANCELLED)
    return bool(deserted)


def _places(
    pairing: Pairing, by_seat: Sequence[int | None], absent: Collection[int] = ()
) -> list[int] | None:
    placed = dict(zip(pairing.seated, by_seat, strict=True))
    return as_places([None if one in absent else placed.get(one) for one in pairing.players])


def note(tournament: Tournament, kind: str, pairing: Pairing) -> None:
    tournament.rulings.create(kind=kind, round=pairing.round, table=pairing.number)


def correct(
    tournament: Tournament, pairing: Pairing, places: list[int] | None, result: str
) -> None:
    """In a knock-out, whoever now goes on takes over the seat of whoever no longer does."""
    if tournament.format == KNOCKOUT:
        _follow_through(tournament, pairing, places)
    settle(pairing, places, result)


def _follow_through(tournament: Tournament, pairing: Pairing, places: list[int] | None) -> None:
    """If it refuses, it has changed nothing."""
    own = tournament.pairings.filter(round=pairing.round, number=pairing.number)
    play_offs = list(own.filter(play_off__gt=pairing.play_off))
    progress = selectors.progress_of(tournament)
    before = knockout.cuts(progress, pairing.round)[pairing.number - 1]
    after = _cut_with(progress, pairing, places, keep_play_offs=False)
    if play_offs and set(play_offs[0].players) == set(after.undecided):
        after, play_offs = _cut_with(progress, pairing, places, keep_play_offs=True), []
    out, coming = set(before.through) - set(after.through), set(after.through) - set(before.through)
    changed: list[Pairing] = []
    if tournament.round > pairing.round:
        later = tournament.pairings.filter(round__gt=pairing.round)
        changed = [each for each in later if out & set(each.players)]
        seats = sum(len(out & set(each.players)) for each in changed)
        played = any(each.result not in ("", Result.BYE) for each in changed)
        if after.undecided or played or not len(out) == len(coming) == seats:
            raise Refused("too_late_to_correct")
    tables.call_off([*play_offs, *changed])
    for each in [*play_offs, *changed]:
        if each.pad_id:
            pads.delete(each.pad_key)
    own.filter(pk__in=[each.pk for each in play_offs]).delete()
    for each in changed:
        each.players = [coming.pop() if one in out else one for one in each.players]
        each.game, each.pad, each.seated = None, None, []
        each.save()


def _cut_with(
    progress: Progress, pairing: Pairing, places: list[int] | None, *, keep_play_offs: bool
) -> knockout.Cut:
    fixtures = []
    for fixture in progress.fixtures:
        same_table = (fixture.round, fixture.number) == (pairing.round, pairing.number)
        if same_table and fixture.play_off == pairing.play_off:
            fixtures.append(replace(fixture, places=places))
        elif keep_play_offs or not same_table or fixture.play_off < pairing.play_off:
            fixtures.append(fixture)
    return knockout.cuts(replace(progress, fixtures=fixtures), pairing.round)[pairing.number - 1]
