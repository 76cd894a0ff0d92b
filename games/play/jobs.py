from django.utils import timezone

from chinchon_site.core.jobs import handle_in_turns, job, wake
from chinchon_site.core.transactions import delete_in_batches
from games.models import HOUR, Game, UsedKey
from games.play import bot_turns


@job(every_seconds=2, queue="bots")
def play_bots() -> None:
    if handle_in_turns(Game.objects.all(), "bot_due_at", bot_turns.play_bot_turn, bot_turns.CALLER):
        wake("play_bots")


@job(every_seconds=HOUR, queue="slow")
def forget_idempotency_keys() -> None:
    delete_in_batches(UsedKey.objects.filter(expires_at__lte=timezone.now()))
