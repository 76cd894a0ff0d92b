"""The last event that each player has seen, so that the table can open with what they missed."""

from django.db import connection

from accounts.notifications import inbox
from chinchon_site.core.rates import Rate
from chinchon_site.core.transactions import write_transaction
from games.models import Game, Seat

RATE = Rate("seen", 1200, 60)

# These run on every turn, and building them in the ORM costs more than running them.
VERSION = f"SELECT version, at_once, part_of_id FROM {Game._meta.db_table} WHERE id = %s"
ADVANCE = f"""
    UPDATE "{Seat._meta.db_table}" SET seen = %s WHERE game_id = %s AND user_id = %s AND seen < %s
"""


def mark_seen(game_id: str, user_id: int, version: int) -> None:
    with write_transaction(), connection.cursor() as cursor:
        cursor.execute(VERSION, [game_id])
        if not (row := cursor.fetchone()):
            return
        latest, at_once, part_of = row
        version = min(version, latest)
        cursor.execute(ADVANCE, [version, game_id, user_id, version])
        if version == latest:
            inbox.mark_game_read(user_id, game_id)
            if at_once:
                inbox.mark_series_read(user_id, part_of or game_id)
