"""Gives players back the time during which the site could not take moves or send notifications.

Each web process records a heartbeat, with the time up to which it has handled its moves. A deadline
counts as passed only when all have got beyond it, so a move that waits in a queue is never late.
"""

import secrets
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import DurationField, ExpressionWrapper, F, Q, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from chinchon_site.core import backlog
from chinchon_site.core.transactions import write_transaction
from games.models import HOUR, Game, Heartbeat
from games.play import notifications
from games.play.locks import lock_games

# A timeout waits for the beat that follows its deadline, so this adds to how late it can be.
BEAT_SECONDS = 0.5
# A busy process may beat late, so only a gap this long, or a restart, counts as an outage.
STALL = timedelta(seconds=5)
DELIVERIES_STALL = timedelta(minutes=1)
# Players of these games rely on notifications, so they also get back time when delivery stops.
SLOW_GAMES = Q(turn_seconds__gte=HOUR)
PROCESS = secrets.token_hex(8)


class Passed(NamedTuple):
    """Deadlines up to these moments have really passed. Later ones may yet be given back."""

    live: datetime
    slow: datetime


def beat(*, starting: bool) -> None:
    with write_transaction():
        heart = _locked_heart()
        now, caught_up = timezone.now().timestamp(), backlog.caught_up_to()
        up_to = datetime.fromtimestamp(caught_up, UTC)
        if up_to - heart.at > (timedelta(seconds=BEAT_SECONDS) if starting else STALL):
            _give_back(Q(), heart.at, up_to)
            if heart.told_at:  # So that this time is not given back twice.
                heart.told_at += up_to - heart.at
        heart.at = max(heart.at, up_to)
        heart.told_at = heart.told_at or heart.at
        recent = now - STALL.total_seconds()
        heart.processes = {name: last for name, last in heart.processes.items() if last[0] > recent}
        heart.processes[PROCESS] = now, caught_up
        heart.save()


def beat_for_deliveries() -> None:
    with write_transaction():
        heart = _locked_heart()
        if heart.told_at and heart.at - heart.told_at > DELIVERIES_STALL:
            _give_back(SLOW_GAMES, heart.told_at, heart.at)
        heart.told_at = heart.at
        heart.save()


def passed() -> Passed:
    now = timezone.now()
    if (heart := Heartbeat.objects.first()) is None:
        return Passed(now, now)
    behind = (datetime.fromtimestamp(last[1], UTC) for last in heart.processes.values())
    live = min(now, heart.at, *behind)
    return Passed(live, min(live, heart.told_at or live))


def _locked_heart() -> Heartbeat:
    hearts = Heartbeat.objects.select_for_update()
    return hearts.get_or_create(pk=1, defaults={"at": timezone.now()})[0]


def _give_back(games: Q, since: datetime, until: datetime) -> None:
    stopped_at = Greatest(F("clock_from"), Value(since))
    lost = ExpressionWrapper(Value(until) - stopped_at, DurationField())
    running = Game.objects.filter(games, deadline__isnull=False, clock_from__lt=until)
    lock_games(running)
    running.update(deadline=F("deadline") + lost, remind_at=F("remind_at") + lost)
    notifications.follow_deadlines(running)
