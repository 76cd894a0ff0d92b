from typing import Any

from django.dispatch import receiver

from games.rankings.performances import record_performances
from games.rankings.ratings import rate_game
from games.signals import game_finished
from games.tables import Table


@receiver(game_finished)
def count_game(table: Table, **kwargs: Any) -> None:
    record_performances(table)
    if table.game.rated:
        rate_game(table.game)
