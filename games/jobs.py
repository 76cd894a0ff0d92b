from itertools import count

from accounts.base.jobs import handle_due, job
from games import bot_turns, deadlines, idempotency, uptime
from games.models import HOUR, Game

_beats = count()


@job(every_seconds=uptime.BEAT_SECONDS, queue="web")
def heartbeat() -> None:
    uptime.beat(starting=next(_beats) == 0)


@job(every_seconds=0.5, queue="clock")
def sweep_deadlines() -> None:
    deadlines.sweep()


@job(every_seconds=2, queue="bots")
def play_bots() -> None:
    handle_due(Game.objects.all(), "bot_due_at", bot_turns.play_bot_move)


@job(every_seconds=HOUR, queue="slow")
def forget_idempotency_keys() -> None:
    idempotency.forget_expired()
