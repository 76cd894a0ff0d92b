"""A game that is over, whole."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from chinchon_site.core.rates import Rate
from games.engine import log
from games.history.sheet import players_of
from games.history.verifier import layout
from games.play.refusals import refuse
from games.play.tables import Table, visible_table
from games.play.view import stored_events, timestamp

WHOLE_LOGS = Rate("whole-logs", 300, 60)


def ended_table(game_id: str, user: User | None) -> Table:
    """The gate before anything that shows hidden cards."""
    table = visible_table(game_id, user)
    if not table.game.is_over:
        raise refuse("game_not_finished")
    if not table.has_started:
        raise refuse("game_not_finished", _("This table closed before any card was dealt."))
    return table


def record_of(table: Table) -> dict[str, Any]:
    game = table.game
    assert game.is_over
    numbers, times, events = zip(*stored_events(game.id), strict=True)
    states = list(log.states(events))
    return {
        "format": layout.FORMAT,
        "format_version": layout.FORMAT_VERSION,
        "id": game.id,
        **layout.outcome_of(states[-1], len(events)),
        "players": [
            player | standing
            for player, standing in zip(
                players_of(table), layout.standings_of(states[-1]), strict=True
            )
        ],
        "rules": game.rules,
        "rated": game.rated,
        "created_at": timestamp(game.created_at),
        "ended_at": timestamp(game.ended_at),
        "seed": game.seed,
        "seed_hash": game.seed_hash,
        "nonces": list(table.seed.nonces),
        "events": [
            layout.entry_of(number, event, state) | {"at": timestamp(at)}
            for number, at, event, state in zip(numbers, times, events, states, strict=True)
        ],
    }
