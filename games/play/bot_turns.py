"""Bots that take time to think do so outside the game's lock, and then move like anyone else."""

from typing import Any

from django.core.cache import cache
from django.db.models import OuterRef, Subquery

from accounts.auth.neighbours import caller_key
from games.engine.events import Event
from games.engine.sight import view_of
from games.engine.view import View
from games.models import Seat
from games.play import moves
from games.play.bot_moves import moves_of_turns
from games.play.tables import Table, locked_table
from games.play.thinking import think
from games.play.view import stored_events

# A worker claims a game so that others do not compute its moves too. If two do, the version check
# below lets only one play them.
CLAIM_SECONDS = 5

_PEOPLE = Seat.objects.filter(game=OuterRef("pk"), bot="").order_by("number")
# The bots' time is shared fairly among callers. A game counts against its first person.
CALLER = Subquery(_PEOPLE.values_list(caller_key("user"))[:1])


def play_bot_turns(game_id: str, may_go_on: bool) -> None:
    """Plays one bot's turn or, if it `may_go_on`, those of the bots that follow too."""
    if not cache.add(claim := f"thinking:{game_id}", 1, CLAIM_SECONDS):
        return
    try:
        seen = Table.load(game_id)
        if seen.game.bot_due_at:
            _think_and_play(seen, most_turns=len(seen.seats) if may_go_on else 1)
    finally:
        cache.delete(claim)


def _think_and_play(seen: Table, most_turns: int) -> None:
    levels = {seat.number: seat.bot for seat in seen.seats if seat.bot not in ("", "easy")}
    chosen = think(moves_of_turns, levels, seen.state, seen.seed, _this_hand(seen), most_turns)
    with locked_table(seen.game.id) as table:
        if table.game.version == seen.game.version:
            moves.play_for_bots(table, chosen)


def known_to(table: Table, seat: int) -> tuple[View, list[dict[str, Any]]]:
    """All that a bot gets: its seat's view, and this hand's events as that seat saw them."""
    return view_of(table.state, seat), [event.seen_by(seat) for event in _this_hand(table)]


def _this_hand(table: Table) -> list[Event]:
    game = table.game
    events = stored_events(game.id, after=game.hand_began - 1)
    return [event for number, _, event in events if number <= game.version]
