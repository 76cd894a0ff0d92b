"""Vacation days stop a player's clocks. They are counted in seconds, not in whole days."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.models import DAY, HOUR, Game, Seat, Vacation
from games.play import due_times, notifications
from games.play.locks import unfinished_game_ids
from games.play.origins import ORIGINS
from games.play.tables import Table, locked_table
from games.play.topics import publish_table_changed

DAYS_A_YEAR = 30
CHANGES = Rate("vacations", 60, HOUR)


def applies_to(game: Game) -> bool:
    return game.turn_seconds >= DAY and ORIGINS[game.origin].allows_vacation(game)


def away_until(user: User) -> datetime | None:
    current = Vacation.objects.filter(user=user, ends_at__gt=timezone.now())
    return current.values_list("ends_at", flat=True).first()


def time_left(user: User, now: datetime) -> timedelta:
    """What remains of this calendar year's days, counting a current vacation up to now."""
    new_year = datetime(now.astimezone(UTC).year, 1, 1, tzinfo=UTC)
    taken = Vacation.objects.filter(user=user, ends_at__gt=new_year)
    spans = (min(away.ends_at, now) - max(away.starts_at, new_year) for away in taken)
    return max(timedelta(), timedelta(days=DAYS_A_YEAR) - sum(spans, timedelta()))


def start(user: User, days: int = DAYS_A_YEAR) -> None:
    """Goes away from now for `days`, or for as many as are left."""
    _go_away_for(user, timedelta(days=days))


def stop(user: User) -> None:
    _go_away_for(user, timedelta())


def _go_away_for(user: User, wanted: timedelta) -> None:
    with write_transaction():
        locked(user)
        now = timezone.now()
        Vacation.objects.filter(user=user, ends_at__gt=now).update(ends_at=now)
        until = None
        if wanted:
            if not (left := time_left(user, now)):
                raise Refused("no_vacation_left")
            until = now + min(wanted, left)
            Vacation.objects.create(user=user, starts_at=now, ends_at=until)
        set_clocks(user, until, now)


def set_clocks(user: User, until: datetime | None, now: datetime) -> None:
    """As `set_clock`, in all their games. The caller has locked the account."""
    for game_id in unfinished_game_ids(user):
        with locked_table(game_id) as table:
            for hand in table.load_hands():
                if (seat := hand.seat_of(user)) and not hand.game.is_over:
                    set_clock(hand, seat, until, now)
    notifications.follow_deadlines(Game.objects.filter(waiting_for=user))


def set_clock(table: Table, seat: Seat, until: datetime | None, now: datetime) -> None:
    """Stops a seat's clock until then, or with None lets it run. The caller holds the lock."""
    if not applies_to(table.game):
        return
    seat.away_until = until
    seat.save(update_fields=["away_until"])
    if seat is table.seat_on_turn:
        due_times.follow_vacation(table, now)
        table.game.save(update_fields=due_times.COLUMNS)
    publish_table_changed(table.game)
