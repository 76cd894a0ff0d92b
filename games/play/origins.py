"""Where a game comes from, and what follows from that.

A feature that opens games subclasses Origin, and makes one in its own `origins.py`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q
from django.http import HttpRequest

from accounts.models import User
from chinchon_site.core.text import is_secret
from games.models import Game

if TYPE_CHECKING:
    from games.play.tables import Table

ORIGINS: dict[str, "Origin"] = {}


@dataclass(frozen=True)
class Competition:
    """A competition, and one game's standing in it. Pages show this instead of won or lost."""

    id: str
    title: str
    url: str
    # None once it has closed. Until then the game has no replay.
    closes_at: datetime | None
    # None for a game that was not played to its end.
    margin: int | None
    # None while the game is being played.
    rank: int | None
    entrants: int
    # If not, the rank is the one that it would have.
    listed: bool


class Origin:
    # The error code that a record, a replay or a review gives while the seed is hidden.
    hidden_seed_code = "game_not_finished"
    # Whether a block keeps two people from being seated together.
    heeds_blocks = True
    # Whether its games are entries in a competition, which count as neither won nor lost.
    makes_entries = False
    # Whether, in an unrated game, the one who waits may give a rival more time.
    allows_more_time = True

    def __init__(self, name: str) -> None:
        """Registers it. Games store the name, so it never changes."""
        self.name = name
        ORIGINS[name] = self

    def may_watch(self, game: Game, user: User | None) -> bool:
        """Asked of a private game, for someone without a seat. Anyone may watch a public one."""
        return False

    def is_invited(self, game: Game, user: User | None, invite: object) -> bool:
        return is_secret(invite, game.invite)

    def note_shown(self, game: Game, request: HttpRequest) -> None:
        """Called when the game's page is about to show its cards."""

    def shows_seed(self, game: Game) -> bool:
        """Asked of a game that is over. The seed gives away every card."""
        return True

    def hidden_seed_detail(self, game: Game) -> str:
        """What a player is told with `hidden_seed_code`, if not that code's usual words."""
        return ""

    def competitions(self, games: Sequence[Game]) -> dict[str, Competition]:
        """By game id, for an origin that makes entries. More games cost no more queries."""
        return {}

    def result_details(self, game: Game) -> dict[str, object]:
        """What `game_over` says of a game that has just ended, besides its result and place."""
        return {}

    def allows_hints(self, table: "Table") -> bool:
        return not table.game.rated and len(table.people) == 1

    def allows_vacation(self, game: Game) -> bool:
        return True

    def link(self, game: Game) -> str:
        """The path that the game's notifications lead to, if not its own page."""
        return ""


LOBBY = Origin("lobby")


def competitions_of(games: Iterable[Game]) -> dict[str, Competition]:
    """By game id, for those of the games that are entries."""
    entries: dict[Origin, list[Game]] = {}
    for game in games:
        if (origin := ORIGINS[game.origin]).makes_entries:
            entries.setdefault(origin, []).append(game)
    return {
        game_id: competition
        for origin, own in entries.items()
        for game_id, competition in origin.competitions(own).items()
    }


def is_an_entry(path: str = "game__") -> Q:
    """For a query of seats, or with an empty `path` of games."""
    names = [name for name, origin in ORIGINS.items() if origin.makes_entries]
    return Q(**{f"{path}origin__in": names})
