"""Starting a tournament, pairing its rounds and ending it."""

import secrets
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import Block
from accounts.notifications.models import Notification
from chinchon_site.core.processes import ChildProcess
from games.models import Status
from games.tournaments import changes, selectors
from games.tournaments.formats import schedule, swiss
from games.tournaments.formats.fixtures import KNOCKOUT, SWISS, Fixture, Progress
from games.tournaments.formats.standings import standings
from games.tournaments.models import Pairing, Result, Tournament

BREAK = timedelta(seconds=20)
# Real tables have no clock, so an abandoned tournament in person is cancelled after this long.
LONGEST_IN_PERSON = timedelta(days=365)

_pairer = ChildProcess(timeout=120)


def begin(tournament: Tournament) -> None:
    now = timezone.now()
    tournament.status, tournament.starts_at = Status.PLAYING, now
    tournament.remind_at = tournament.expires_at = None
    if tournament.format == SWISS:
        tournament.rounds = tournament.rounds or swiss.usual_rounds(tournament.participants.count())
    if tournament.in_person:
        tournament.expires_at = now + LONGEST_IN_PERSON
        changes.wake(tournament.id, tournament.expires_at)


def pair(tournament_id: str) -> None:
    """Computes pairings without the lock, and retries if the tournament changed meanwhile."""
    while read := Tournament.objects.filter(pk=tournament_id, status=Status.PLAYING).first():
        under_way = read.pairings.filter(round=read.round, result="").exists()
        if under_way and read.format != KNOCKOUT:  # A knock-out pairs play-offs mid-round.
            return
        progress = selectors.progress_of(read)
        fixtures = _next_fixtures(read, progress)
        if under_way and not fixtures:
            return
        with changes.locked(tournament_id) as tournament:
            if tournament.version == read.version:
                _store_fixtures(tournament, progress, fixtures)
                changes.save(tournament)
                return


def new_draw() -> int:
    return secrets.randbits(64)


def _next_fixtures(tournament: Tournament, progress: Progress) -> list[Fixture]:
    seed = new_draw()
    if tournament.format != SWISS:
        return schedule.next_fixtures(progress, seed)
    entrant = dict(tournament.participants.exclude(user=None).values_list("user", "pk"))
    blocks = Block.objects.filter(user__in=entrant, target__in=entrant)
    apart = [(entrant[one], entrant[other]) for one, other in blocks.values_list("user", "target")]
    return _pairer.call(schedule.next_fixtures, replace(progress, blocks=apart), seed)


def _store_fixtures(tournament: Tournament, progress: Progress, fixtures: list[Fixture]) -> None:
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=fixture.round,
            number=fixture.number,
            play_off=fixture.play_off,
            players=fixture.players,
            places=fixture.places,
            result=Result.BYE if fixture.done else "",
        )
        for fixture in fixtures
    )
    undone = [fixture.round for fixture in (*progress.fixtures, *fixtures) if not fixture.done]
    if not undone:
        end(tournament, progress)
        return
    if tournament.is_live and tournament.round:
        tournament.break_until = timezone.now() + BREAK
        changes.wake(tournament.id, tournament.break_until)
    tournament.round = min(undone)


def end(tournament: Tournament, progress: Progress) -> None:
    """Runs again after a correction, and then notifies only a new winner."""
    if not schedule.survivors(progress):
        cancel(tournament)
        return
    if tournament.status != Status.FINISHED:
        tournament.status, tournament.ended_at = Status.FINISHED, timezone.now()
        tournament.round = progress.last_round
        tournament.participants.filter(withdrawn="").update(news=Notification.Type.TOURNAMENT_OVER)
    winners = [row.entrant for row in standings(progress) if row.rank == 1]
    tournament.entrants.filter(won=True).exclude(pk__in=winners).update(won=False)
    new_winners = tournament.entrants.filter(pk__in=winners, won=False)
    new_winners.update(won=True, news=Notification.Type.TOURNAMENT_WON)


def end_again(tournament: Tournament) -> None:
    """A correction to a finished tournament may change its winner, or leave a table to play."""
    progress = selectors.progress_of(tournament)
    if not all(one.done for one in progress.fixtures) or schedule.next_fixtures(progress, seed=0):
        tournament.status, tournament.ended_at = Status.PLAYING, None
        tournament.entrants.update(won=False)
    else:
        end(tournament, progress)


def cancel(tournament: Tournament) -> None:
    tournament.status, tournament.ended_at = Status.CANCELLED, timezone.now()
    tournament.entrants.filter(won=True).update(won=False)
    tournament.participants.filter(withdrawn="").update(news=Notification.Type.TOURNAMENT_CANCELLED)
