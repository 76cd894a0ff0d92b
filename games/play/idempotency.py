from collections.abc import Callable

from accounts.models import User
from accounts.services.idempotency import find_repeat
from chinchon_site.core.transactions import write_transaction
from games.models import new_game_id
from games.play.tables import Table


def open_once(user: User, key: str, open_table: Callable[[str], Table], request: str = "") -> Table:
    """Calls `open_table` with a new id. A repeated request gets the table of the first."""
    game_id = new_game_id()
    with write_transaction():
        if not (earlier := find_repeat(user.pk, key, request=request, result=game_id)):
            return open_table(game_id)
    return Table.load(earlier.result)
