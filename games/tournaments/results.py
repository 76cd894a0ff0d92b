"""How places get into a tournament: from a game, a withdrawal or the organiser.

Everything here needs the tournament's lock. An `order` has an item for each of a table's players:
lower is better, and None means absent.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import Q

from accounts.notifications.models import Notification
from chinchon_site.core.refusals import Refused
from games.models import Status
from games.scorepad import pads
from games.tournaments import selectors, tables
from games.tournaments.formats import knockout
from games.tournaments.formats.fixtures import KNOCKOUT, Fixture, Progress, settled
from games.tournaments.models import WON_BY_WALKOVER, Pairing, Result, Ruling, Tournament

PAIRINGS_A_BATCH = 10

Order = Sequence[int | None]


def settle(pairing: Pairing, order: Order, result: str) -> None:
    done = settled(pairing.fixture, order)
    pairing.places, pairing.absent, pairing.result = done.places, done.absent, result
    pairing.save()


def order_of(pairing: Pairing, by_seat: Order, absent: Collection[int]) -> Order:
    placed = dict(zip(pairing.seated, by_seat, strict=True))
    return [None if one in absent else placed.get(one) for one in pairing.players]


def from_games(tournament: Tournament) -> bool:
    ended = tournament.pairings.filter(result="", game__ended_at__isnull=False)
    batch = list(ended.select_related("game").defer("game__snapshot")[:PAIRINGS_A_BATCH])
    for pairing in batch:
        game = pairing.game
        assert game is not None
        order: Order = [None] * len(pairing.players)
        if game.status == Status.FINISHED:
            early = tournament.participants.filter(withdrawn_at__lte=game.ended_at)
            by_seat = list(game.seats.values_list("place", flat=True))
            order = order_of(pairing, by_seat, set(early.values_list("pk", flat=True)))
        settle(pairing, order, Result.PLAYED if any(order) else Result.CANCELLED)
    return bool(batch)


def walk_over(tournament: Tournament) -> bool:
    """Settles tables at which withdrawals have left nobody to play against."""
    if not (withdrawn := selectors.withdrawn_from(tournament)):
        return False
    waiting = tournament.pairings.filter(result="", game=None)
    rows = waiting.values_list("pk", "players")
    deserted = [pk for pk, players in rows if len(set(players) - withdrawn) < 2][:PAIRINGS_A_BATCH]
    for pairing in waiting.filter(pk__in=deserted):
        order = [None if player in withdrawn else 1 for player in pairing.players]
        settle(pairing, order, Result.WALKOVER if any(order) else Result.CANCELLED)
        _notify_winner(tournament, pairing)
    return bool(deserted)


def from_the_organiser(tournament: Tournament, pairing: Pairing, order: Order) -> None:
    if settled(pairing.fixture, order) == pairing.fixture:
        return
    if pairing.result:
        correct(tournament, pairing, order, Result.CORRECTED)
        note(tournament, Ruling.Kind.CORRECTION, pairing)
    else:
        played = tournament.in_person and None not in order
        out = selectors.withdrawn_from(tournament)
        given = zip(pairing.players, order, strict=True)
        tables.call_off([pairing])
        order = [None if player in out else place for player, place in given]
        settle(pairing, order, Result.ENTERED if played else Result.WALKOVER)
        if not played:
            note(tournament, Ruling.Kind.WALKOVER, pairing)
    tournament.participants.filter(pk__in=pairing.players).update(
        news=Notification.Type.TOURNAMENT_RULING
    )
    _notify_winner(tournament, pairing)


def _notify_winner(tournament: Tournament, pairing: Pairing) -> None:
    if winner := pairing.walkover_winner:
        tournament.participants.filter(pk=winner).update(news=WON_BY_WALKOVER)


def note(tournament: Tournament, kind: str, pairing: Pairing) -> None:
    tournament.rulings.create(kind=kind, round=pairing.round, table=pairing.number)


def correct(tournament: Tournament, pairing: Pairing, order: Order, result: str) -> None:
    """In a knock-out, whoever now goes on takes over the seat of whoever no longer does."""
    if tournament.format == KNOCKOUT:
        _correct_later_tables(tournament, settled(pairing.fixture, order))
    settle(pairing, order, result)


def reopen(tournament: Tournament, pairing: Pairing) -> None:
    """Clears a result. A knock-out deletes the tables paired since, or refuses if any has begun."""
    if tournament.format == KNOCKOUT:
        play_offs = Q(round=pairing.round, number=pairing.number, play_off__gt=pairing.play_off)
        later = list(tournament.pairings.filter(play_offs | Q(round__gt=pairing.round)))
        if any(map(_has_begun, later)):
            raise Refused("too_late_to_correct")
        _close(later)
        tournament.pairings.filter(pk__in=[each.pk for each in later]).delete()
        tournament.round = pairing.round
    pairing.places, pairing.absent, pairing.result = None, [], ""
    pairing.save()


def _has_begun(pairing: Pairing) -> bool:
    """Locks the pad, so that nobody can write on it before this transaction ends."""
    written = pairing.pad_id and pads.find(pairing.pad_key, lock=True).hands.exists()
    return bool(written) or pairing.result not in ("", Result.BYE)


def _close(pairings: Sequence[Pairing]) -> None:
    tables.call_off(pairings)
    for each in pairings:
        if each.pad_id:
            pads.delete(each.pad_key)


def _correct_later_tables(tournament: Tournament, corrected: Fixture) -> None:
    """Applies a knock-out's correction to later tables, or refuses before changing anything."""
    own = tournament.pairings.filter(round=corrected.round, number=corrected.number)
    play_offs = list(own.filter(play_off__gt=corrected.play_off))
    progress = selectors.progress_of(tournament)
    before = knockout.cuts(progress, corrected.round)[corrected.number - 1]
    after = _cut_with(progress, corrected, keep_play_offs=False)
    if play_offs and set(play_offs[0].players) == set(after.undecided):
        after, play_offs = _cut_with(progress, corrected, keep_play_offs=True), []
    out, coming = set(before.through) - set(after.through), set(after.through) - set(before.through)
    changed: list[Pairing] = []
    if tournament.round > corrected.round:
        later = tournament.pairings.filter(round__gt=corrected.round)
        changed = [each for each in later if out & set(each.players)]
        seats = sum(len(out & set(each.players)) for each in changed)
        played = any(each.result not in ("", Result.BYE) for each in changed)
        if after.undecided or played or not len(out) == len(coming) == seats:
            raise Refused("too_late_to_correct")
    _close([*play_offs, *changed])
    own.filter(pk__in=[each.pk for each in play_offs]).delete()
    for each in changed:
        each.players = [coming.pop() if one in out else one for one in each.players]
        each.game, each.pad, each.seated = None, None, []
        each.save()


def _cut_with(progress: Progress, corrected: Fixture, *, keep_play_offs: bool) -> knockout.Cut:
    fixtures = []
    for fixture in progress.fixtures:
        same_table = (fixture.round, fixture.number) == (corrected.round, corrected.number)
        if same_table and fixture.play_off == corrected.play_off:
            fixtures.append(corrected)
        elif keep_play_offs or not same_table or fixture.play_off < corrected.play_off:
            fixtures.append(fixture)
    cuts = knockout.cuts(replace(progress, fixtures=fixtures), corrected.round)
    return cuts[corrected.number - 1]
