"""Giving a sanction, and ending it. accounts/auth/bans.py refuses what it forbids."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import access, bans
from accounts.models import Report, Sanction, User
from accounts.notifications.models import Notification
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.league.models import Application
from games.lobby import seating
from games.lobby.selectors import has_seat, reservations_of
from games.models import Game, Status
from games.moderation import news, role
from games.moderation.models import Decision
from games.play import vacations
from games.play.locks import lock_everything_at
from games.play.tables import Table
from games.tournaments.models import Pairing
from games.tournaments.receivers import wake_tournaments_of

Kind = Sanction.Kind
MOST_DAYS = 365
# Slow games wait for a player who is suspended for no longer than this.
MOST_DAYS_PAUSED = 7


def give(moderator: User, player: User, kind: str, reason: str, days: int | None) -> Sanction:
    """With no `days` it lasts until it is lifted. Sending the same one again adds nothing."""
    if player.is_staff or player.is_superuser:
        raise Refused("forbidden", _("Staff cannot be sanctioned."))
    rivals = Game.objects.filter(has_seat(moderator), has_seat(player), status=Status.PLAYING)
    if kind in (Kind.RATED, Kind.SUSPENSION) and not moderator.is_superuser and rivals.exists():
        raise Refused("forbidden", _("You are playing against them. Leave it to somebody else."))
    with write_transaction():
        _lock(player)
        now = timezone.now()
        ends_at = now + timedelta(days=days) if days else None
        for same in player.sanctions.filter(kind=kind, reason=reason, in_force=True):
            if (same.ends_at and (same.ends_at - same.created_at).days) == days:
                return same
        sanction = player.sanctions.create(
            kind=kind, reason=reason, created_at=now, ends_at=ends_at
        )
        if kind == Kind.SUSPENSION:
            _follow_suspensions(player)
        elif kind == Kind.RATED:
            _leave_rated_play(player)
        Decision.log(moderator, Decision.Action.SANCTIONED, player, sanction=sanction)
        news.tell(player.pk, Notification.Type.SANCTIONED)
    return sanction


def lift(moderator: User, sanction_id: int) -> Sanction:
    """It also settles the player's answer, if that is waiting."""
    theirs = Sanction.objects.exclude(user__in=role.beyond(moderator))
    sanction = get_object_or_404(theirs, pk=sanction_id)
    with write_transaction():
        now = timezone.now()
        if _end(sanction):
            theirs.filter(pk=sanction.pk).update(lifted_at=now)
            Decision.log(moderator, Decision.Action.LIFTED, sanction.user, sanction=sanction)
            news.tell(sanction.user_id, Notification.Type.SANCTION_LIFTED)
        answer = Report.objects.filter(subject=Report.Subject.ANSWER, subject_id=str(sanction.pk))
        answer.filter(status=Report.Status.OPEN).update(
            status=Report.Status.UPHELD, handled_by=moderator, handled_at=now
        )
    return sanction


def expire(sanction_id: int) -> None:
    with write_transaction():
        for sanction in Sanction.objects.filter(pk=sanction_id):
            _end(sanction)


def _end(sanction: Sanction) -> bool:
    _lock(sanction.user)
    ended = Sanction.objects.filter(pk=sanction.pk, in_force=True).update(in_force=False)
    if ended and sanction.kind == Kind.SUSPENSION:
        _follow_suspensions(sanction.user)
    return bool(ended)


def lock_account(player: User) -> User:
    """Reloads it. Answers 404 if it has been deleted meanwhile."""
    return get_object_or_404(User.objects.locking(), pk=player.pk, closed_at=None)


def _lock(player: User) -> None:
    lock_account(player)
    lock_everything_at(_games_touched(player), player)


def _games_touched(player: User) -> QuerySet[Game]:
    """Their own, and those of others whose title a suspension hides."""
    offered = Q(pk__in=reservations_of([player.pk]).values("game"))
    organised = Q(pk__in=Pairing.objects.filter(tournament__organiser=player).values("game"))
    theirs = has_seat(player) | offered | Q(titled_by=player) | organised
    return Game.objects.filter(theirs, ended_at=None)


def _follow_suspensions(player: User) -> None:
    """Brings the account and its clocks into line with the longest suspension in force, if any."""
    suspension, now = bans.longest(player, Kind.SUSPENSION), timezone.now()
    pauses = [vacations.away_until(player)]
    end = suspension.ends_at if suspension else None
    if end and end <= now + timedelta(days=MOST_DAYS_PAUSED):
        pauses.append(end)
    vacations.set_clocks(player, max(filter(None, pauses), default=None), now)
    player.is_active = suspension is None
    (access.suspend if suspension else access.reinstate)(player)


def _leave_rated_play(player: User) -> None:
    """Games under way go on. The tournaments' own job takes the player out of the rated ones."""
    waiting = Game.objects.filter(has_seat(player), status=Status.OPEN, rated=True)
    for table in map(Table.load, list(waiting.values_list("pk", flat=True))):
        seating.leave(table, table.require_seat(player))
    Application.objects.filter(user=player).delete()
    wake_tournaments_of(player)
