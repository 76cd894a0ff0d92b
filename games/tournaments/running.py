"""The job that advances tournaments. Each step reads the database, so it is safe to repeat."""

from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone

from accounts.auth import bans
from accounts.models import Sanction, User
from accounts.notifications import inbox
from accounts.notifications.models import Notification
from chinchon_site.core import pubsub
from chinchon_site.core.refusals import NotFound
from chinchon_site.core.transactions import delete_batch, delete_in_batches, repeat
from games.models import Status
from games.scorepad.models import Pad
from games.tournaments import changes, entering, forfeits, pad_results, results, rounds, tables
from games.tournaments.models import (
    EXPELLED,
    UNFINISHED,
    WON_BY_WALKOVER,
    Tournament,
    Wakeup,
    Withdrawal,
)

Step = Callable[[Tournament], bool]
NOTIFICATIONS_A_BATCH = 20


def answer(wakeup_id: int) -> None:
    """Advances the tournament once for all its due wakeups. After a crash they are still due."""
    if (wakeup := Wakeup.objects.filter(pk=wakeup_id).first()) is None:
        return
    due = Wakeup.objects.filter(tournament=wakeup.tournament_id, due_at__lte=timezone.now())
    answered = list(due.values_list("pk", flat=True))
    with suppress(NotFound):  # It has just been erased.
        advance(wakeup.tournament)
    delete_in_batches(due.filter(pk__in=answered))


def advance(tournament: Tournament) -> None:
    def run(step: Step, *statuses: str) -> None:
        repeat(lambda: _run_step(step, tournament.id, statuses))

    others = tournament.participants.exclude(user=None).exclude(user=tournament.organiser_id)
    if tournament.organiser and tournament.organiser.closed_at and not others.exists():
        _erase(tournament)
        return
    run(_withdraw_gone_accounts, *UNFINISHED)
    run(_remove_banned_players, *UNFINISHED)
    run(_apply_due_times, *UNFINISHED)
    run(_replace_expelled_winner, Status.FINISHED)
    run(pad_results.read_one, Status.PLAYING, Status.FINISHED)
    for step in (results.from_games, forfeits.withdraw, results.walk_over, tables.unseat_one):
        run(step, Status.PLAYING)
    rounds.pair(tournament.id)
    run(tables.open_one, Status.PLAYING)
    run(tables.call_off_one, Status.CANCELLED)
    run(_notify_batch, *Status.values)
    pubsub.publish(tournament.topic)


def _run_step(step: Step, tournament_id: str, statuses: tuple[str, ...]) -> bool:
    with changes.locked(tournament_id) as tournament:
        done = tournament.status in statuses and step(tournament)
        if done:
            changes.save(tournament)
        return done


def _withdraw_gone_accounts(tournament: Tournament) -> bool:
    users = User.objects.gone().filter(pk__in=tournament.participants.values("user"))
    gone = tournament.participants.filter(user__in=list(users.values_list("pk", flat=True)))
    dropped = entering.take_out(tournament, gone, Withdrawal.GONE)
    suspended = tournament.participants.filter(user__is_active=False, user__closed_at=None)
    expelled = suspended.exclude(withdrawn__in=["", *EXPELLED])
    return bool(expelled.update(withdrawn=Withdrawal.SUSPENDED) + dropped)


def _remove_banned_players(tournament: Tournament) -> bool:
    if not tournament.rated:
        return False
    users = bans.in_force(Sanction.Kind.RATED).values("user")
    banned = tournament.participants.filter(user__in=users)
    return entering.take_out(tournament, banned, Withdrawal.REMOVED)


def _apply_due_times(tournament: Tournament) -> bool:
    now, is_open = timezone.now(), tournament.status == Status.OPEN
    if is_open and tournament.starts_at and tournament.starts_at <= now:
        (rounds.begin if tournament.participants.count() > 1 else rounds.cancel)(tournament)
    elif tournament.remind_at and tournament.remind_at <= now:
        tournament.remind_at = None
        tournament.participants.update(news=Notification.Type.TOURNAMENT_SOON)
    elif (tournament.expires_at and tournament.expires_at <= now) or _is_orphaned(tournament):
        rounds.cancel(tournament)
    else:
        return False
    return True


def _is_orphaned(tournament: Tournament) -> bool:
    """Whether it cannot go on without its organiser, whose account is closed or suspended."""
    to_start = tournament.status == Status.OPEN and not tournament.starts_at
    is_gone = tournament.organiser is not None and not tournament.organiser.is_active
    return (to_start or tournament.in_person) and is_gone


def _replace_expelled_winner(tournament: Tournament) -> bool:
    """An earlier release could store a winner who had been removed."""
    if wrong := tournament.entrants.filter(won=True, withdrawn__in=EXPELLED).exists():
        rounds.end_again(tournament)
    return wrong


def _notify_batch(tournament: Tournament) -> bool:
    waiting = tournament.entrants.exclude(news="").exclude(user=None)
    batch = list(waiting.values_list("pk", "user", "news")[:NOTIFICATIONS_A_BATCH])
    about = {"tournament": tournament.id}
    slow, link = not tournament.is_live, tournament.get_absolute_url()
    inbox.post(
        [
            inbox.NewNotification(
                user,
                Notification.Type.TOURNAMENT_RULING if news == WON_BY_WALKOVER else news,
                game="",
                details=about | {"result": "won"} if news == WON_BY_WALKOVER else about,
                slow=slow or news == Notification.Type.TOURNAMENT_SOON,
                # Someone removed from a private tournament may be unable to open its page.
                link=link if news != Notification.Type.TOURNAMENT_REMOVED else "/tournaments/",
            )
            for _pk, user, news in batch
        ]
    )
    waiting.filter(pk__in=[pk for pk, _user, _news in batch]).update(news="")
    return bool(batch)


def _erase(tournament: Tournament) -> None:
    """Deletes a closed account's tournament, which no other account has entered."""

    def batch() -> bool:
        with changes.locked(tournament.id) as held:
            own_pads = Pad.objects.filter(pk__in=held.pairings.values("pad"))
            if not (more := delete_batch(own_pads) or delete_batch(held.pairings.all())):
                held.delete()
            return more

    repeat(batch)
