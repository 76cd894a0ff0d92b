"""What challenges and rematches share: a table that keeps seats until their people answer."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import neighbours
from accounts.models import User
from accounts.notifications import inbox
from chinchon_site.core.refusals import NotAuthenticated, Refused, Throttled
from games.lobby import company, seating, selectors
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.models import DAY, Game, Reservation, Status
from games.play import notifications
from games.play.locks import lock_everything_at
from games.play.tables import Table, locked_table
from games.social import origins

MOST_UNACCEPTED_A_DAY = 3
MOST_SHARED_UNACCEPTED_A_DAY = 20
# A live clock starts as the table fills, so whoever opened it must still be around.
LIVE_WAIT = timedelta(minutes=10)


def waiting() -> QuerySet[Reservation]:
    return Reservation.objects.filter(answer="", game__status=Status.OPEN)


def involving(user: User) -> QuerySet[Game]:
    theirs = waiting() & selectors.reservations_of([user.pk])
    return Game.objects.filter(pk__in=theirs.values("game"))


def lock_company(host: User, others: Sequence[User]) -> None:
    """Locks their accounts, so that no block, closing or other offer changes them meanwhile."""
    ids = [host.pk, *(other.pk for other in others)]
    held = User.objects.locking().filter(pk__in=ids).values_list("pk", "is_active")
    if not dict(held)[host.pk]:
        raise NotAuthenticated


def make(
    kind: str, host: User, others: Sequence[User], terms: Terms, nonce: str, game_id: str = ""
) -> Table:
    """Call it after `lock_company`, in the same transaction."""
    if refusal := company.objection([host.pk, *(other.pk for other in others)]):
        blocked = refusal.code == "blocked"
        raise Refused("blocked", _("You cannot play with this player.")) if blocked else refusal
    for other in others:
        _limit_repeated_offers(host, other)
    table = open_table(host, terms, nonce, game_id, origins.OFFERS[kind])
    if others:
        table.reservations = Reservation.objects.bulk_create(
            Reservation(game=table.game, user=other, host=host, kind=kind) for other in others
        )
        shorten_live_wait(table)
        announce(table.reservations)
    return table


def reservation_for(user: User, table: Table) -> Reservation:
    for reservation in table.shown_to(user).reservations:
        if reservation.user_id == user.pk:
            return reservation
    raise Refused("not_challenged")


def decline(user: User, game_id: str) -> Table:
    with locked_table(game_id) as table:
        reservation = reservation_for(user, table)
        if table.seat_of(user):
            raise Refused("already_seated")
        seating.require_open(table)
        reservation.answer = Reservation.Answer.DECLINED
        reservation.save(update_fields=["answer"])
        seating.close_table(table, "challenge_declined", by=user.pk)
    return table


def call_off(reservations: QuerySet[Reservation], by: User) -> None:
    """Closes their tables. The others are not told why."""
    game_ids = set(reservations.values_list("game", flat=True))
    lock_everything_at(Game.objects.filter(pk__in=game_ids))
    for game_id in sorted(game_ids):
        with locked_table(game_id) as table:
            if table.held:
                seating.close_table(table, by=by.pk)


def announce(reservations: Iterable[Reservation]) -> None:
    inbox.post(
        [
            notifications.of_offer(one.game, one.user_id, one.kind, one.host_id)
            for one in reservations
        ]
    )


def shorten_live_wait(table: Table) -> None:
    if table.game.is_live:
        table.game.expires_at = (table.game.starts_at or table.game.created_at) + LIVE_WAIT
        table.game.save(update_fields=["expires_at"])


def _limit_repeated_offers(host: User, other: User) -> None:
    """Withdrawn offers count too: each one notified the other player."""
    if not settings.THROTTLE:
        return
    day_ago = timezone.now() - timedelta(seconds=DAY)
    made = Reservation.objects.filter(user=other, game__created_at__gt=day_ago)
    unaccepted = made.exclude(answer=Reservation.Answer.ACCEPTED).order_by("-game__created_at")
    own = unaccepted.filter(host=host)
    times = list(own.values_list("game__created_at", flat=True)[:MOST_UNACCEPTED_A_DAY])
    if len(times) == MOST_UNACCEPTED_A_DAY:
        detail = _("You have asked %(name)s several times today. Try again tomorrow.")
        seconds = int((times[-1] - day_ago).total_seconds()) + 1
        raise Throttled(seconds, detail % {"name": other.username})
    neighbours.require_room(host, unaccepted, "host", MOST_SHARED_UNACCEPTED_A_DAY)
