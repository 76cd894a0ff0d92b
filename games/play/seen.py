"""The last event that each player has seen, so that the table can open with what they missed."""

from accounts.notifications import inbox
from chinchon_site.core.transactions import write_transaction
from games.models import Seat
from games.play.tables import Table


def mark_seen(table: Table, seat: Seat, version: int) -> None:
    assert seat.user_id is not None
    version = min(version, table.game.version)
    with write_transaction():
        Seat.objects.filter(pk=seat.pk, seen__lt=version).update(seen=version)
        if version == table.game.version:
            inbox.mark_read(seat.user_id, table.game.id)
