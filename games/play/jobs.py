from chinchon_site.core.jobs import handle_due, job
from games.models import HOUR, Game
from games.play import bot_turns, idempotency


@job(every_seconds=2, queue="bots")
def play_bots() -> None:
    handle_due(Game.objects.all(), "bot_due_at", bot_turns.play_bot_move)


@job(every_seconds=HOUR, queue="slow")
def forget_idempotency_keys() -> None:
    idempotency.forget_expired()
