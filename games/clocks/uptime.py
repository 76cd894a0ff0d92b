"""Time during which nobody could move is given back to whoever was on turn."""

from datetime import datetime, timedelta

from django.db.models import DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from chinchon_site.core.transactions import write_transaction
from games.models import Game, Heartbeat
from games.play import notifications
from games.play.locks import lock_games

# A timeout waits for the beat that follows its deadline, so this adds to how late it can be.
BEAT_SECONDS = 0.5
# A busy process may beat late. Only a silence this long, or a start, is a time of being down.
STALL = timedelta(seconds=5)


def beat(*, starting: bool) -> None:
    with write_transaction():
        heart, _ = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        if now - heart.at > (timedelta(seconds=BEAT_SECONDS) if starting else STALL):
            _give_back(heart.at, now)
        heart.at = max(heart.at, now)
        heart.save()


def up_until() -> datetime:
    """Deadlines up to this moment have really passed. Later ones may yet be given back."""
    now = timezone.now()
    last_beat = Heartbeat.objects.values_list("at", flat=True).first()
    return min(now, last_beat) if last_beat else now


def _give_back(down_since: datetime, now: datetime) -> None:
    stopped_at = Greatest(F("clock_from"), Value(down_since))
    lost = ExpressionWrapper(Value(now) - stopped_at, DurationField())
    running = Game.objects.filter(deadline__isnull=False, clock_from__lt=now)
    lock_games(running)
    running.update(deadline=F("deadline") + lost, remind_at=F("remind_at") + lost)
    notifications.follow_deadlines(running)
