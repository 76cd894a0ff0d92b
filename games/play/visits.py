"""When a series' mail and pushes go out: one for a rival's whole visit, not one for each hand.

Every change to a series works the time out afresh and stores it on the deliveries, in its own
transaction. So they go out on time even if no move follows, or the server is killed.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.notifications import inbox, selectors
from games.engine.events import Event
from games.models import Game, LoggedEvent
from games.play.tables import Table

# A player who has not moved for this long has ended their visit.
PAUSE = timedelta(minutes=1)
# The turns of one visit begin at most this far apart, and so they run out as close together.
BETWEEN_TURNS = 2 * PAUSE
LAST_REMINDER = timedelta(minutes=5)
MOVES = ("drew", "discarded", "closed")


def holds(table: Table) -> list[inbox.Hold]:
    """None for an ordinary game."""
    if not table.series:
        return []
    visits, people = Visits(table), [seat.user_id for seat in table.seats if seat.user_id]
    return [inbox.Hold(pk, table.series.id, visits.time_to_tell(pk)) for pk in people]


def needs_no_reminder(table: Table) -> bool:
    """Whether the player on turn was reminded of another hand, plays one, or just missed one."""
    player = table.game.waiting_for_id
    if not (table.series and player):
        return False
    reminders = selectors.turns_in(table.series.id, player).filter(type="reminder")
    just_missed = LoggedEvent.objects.filter(
        game__in=[hand.id for hand in table.series.hands],
        type="timed_out",
        data__public__seat=table.state.turn,
        at__gte=timezone.now() - 2 * LAST_REMINDER,
    )
    return reminders.exists() or just_missed.exists() or Visits(table).is_playing(player)


def when_to_ask_again(game: Game) -> datetime | None:
    """Halfway to the deadline, in case the player leaves this hand unplayed."""
    assert game.deadline
    half = (game.deadline - timezone.now()) / 2
    return game.deadline - half if half > LAST_REMINDER else None


class Visits:
    """Who has been at a series in the last minutes. All keys are user ids."""

    def __init__(self, table: Table) -> None:
        assert table.series
        self._series, self._now = table.series, timezone.now()
        self._moved: dict[int | None, datetime] = {}
        self._timed_out: set[int | None] = set()
        recent = LoggedEvent.objects.filter(
            game__in=[hand.id for hand in self._series.hands],
            type__in=(*MOVES, "timed_out"),
            at__gte=self._now - BETWEEN_TURNS - PAUSE,
        )
        for at, kind, data in recent.order_by("at").values_list("at", "type", "data"):
            event = Event.from_stored(kind, data)
            seat = table.seats[event.public["seat"]]
            if kind == "timed_out":
                self._timed_out.add(seat.user_id)
            elif "auto" not in event.seen_by(seat.number):
                self._moved[seat.user_id] = at

    def is_playing(self, user_id: int) -> bool:
        return user_id in self._moved and self._moved[user_id] + PAUSE > self._now

    def time_to_tell(self, reader: int) -> datetime:
        """Now, unless more news is about to follow, or the reader may still be at the table."""
        waits = [self._now]
        for hand in self._series.unfinished:
            player, deadline = hand.game.waiting_for_id, hand.game.deadline
            if player != reader and player in self._moved:
                waits.append(self._moved[player] + PAUSE)
            if player in self._timed_out and deadline and deadline < self._now + BETWEEN_TURNS:
                waits.append(max(deadline, self._now) + PAUSE)
        if last_here := self._moved.get(reader, self._series.game.started_at):
            waits.append(last_here + timedelta(seconds=settings.MAIL_DELAY_SECONDS))
        return max(waits)
