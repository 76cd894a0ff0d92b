from chinchon_site.core.jobs import handle_in_turns, job, wake
from games.models import Game
from games.play import bot_turns


@job(every_seconds=2, queue="bots")
def play_bots() -> None:
    if handle_in_turns(Game.objects.all(), "bot_due_at", bot_turns.play_bot_turn, bot_turns.CALLER):
        wake("play_bots")
