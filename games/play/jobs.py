from chinchon_site.core.jobs import handle_in_turns, job, wake
from games.models import Game
from games.play.bot_turns import CALLER, play_bot_turns


@job(every_seconds=2, queue="bots")
def play_bots() -> None:
    if handle_in_turns(Game.objects.all(), "bot_due_at", play_bot_turns, CALLER):
        wake("play_bots")
