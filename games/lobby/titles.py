from typing import Any

from django.db.models import QuerySet

from games.models import TABLE_ID, Game
from games.play.locks import lock_games
from games.play.tables import games_at
from games.play.topics import publish_table_changed


def retitle(games: QuerySet[Game], **columns: Any) -> None:
    """Writes the title of these games, with every hand of a series, and updates open pages."""
    if not (table_ids := list(games.values_list(TABLE_ID, flat=True))):
        return
    hands = games_at(table_ids)
    lock_games(hands)
    hands.update(**columns)
    for game in hands.filter(ended_at=None).only("private"):
        publish_table_changed(game)
