"""Where a game comes from, and what follows from that.

A feature that opens games subclasses Origin, and makes one in its own `origins.py`.
"""

from typing import TYPE_CHECKING

from accounts.models import User
from games.models import Game

if TYPE_CHECKING:
    from games.play.tables import Table

ORIGINS: dict[str, "Origin"] = {}


class Origin:
    # The error code that a record, a replay or a review gives while the seed is hidden.
    hidden_seed_code = "game_not_finished"
    # Whether a block keeps two people from being seated together.
    heeds_blocks = True

    def __init__(self, name: str) -> None:
        """Registers it. Games store the name, so it never changes."""
        self.name = name
        ORIGINS[name] = self

    def may_watch(self, game: Game, user: User | None) -> bool:
        """Asked of a private game, for someone without a seat. Anyone may watch a public one."""
        return False

    def shows_seed(self, game: Game) -> bool:
        """Asked of a game that is over. The seed gives away every card."""
        return True

    def allows_hints(self, table: "Table") -> bool:
        return not table.game.rated and len(table.people) == 1

    def allows_vacation(self, game: Game) -> bool:
        return True

    def link(self, game: Game) -> str:
        """The path that the game's notifications lead to, if not its own page."""
        return ""


LOBBY = Origin("lobby")
