import random

import pytest

from games.bots.plain import plain_move
from games.engine.moves import Resign
from games.engine.sight import view_of
from games.models import Status
from games.play import moves
from games.play.tables import locked_table
from tests.support.callers import ok
from tests.support.games import Match


def play_out(match, rng=None, *, trouble=0.0):
    """Ends a game through the services, with some blunders, timeouts and departures if asked."""
    rng = rng or random.Random(0)
    with locked_table(match.id) as table:
        while table.game.status == Status.PLAYING:
            seat, roll = table.seat_on_turn, rng.random()
            view = view_of(table.state, seat.number)
            if roll >= trouble:
                moves.make_move(table, seat, plain_move(view))
            elif roll >= trouble / 2:
                moves.make_move(table, seat, rng.choice(view.legal_moves))
            elif roll >= trouble / 20:
                moves.time_out(table)
            else:
                moves.make_move(table, rng.choice(table.people_still_in), Resign())
    return match


def record_of(match, caller=None):
    return ok((caller or match.players[0]).get(f"{match.path}record/"))


@pytest.fixture
def finished(db):
    """A game of two that was played to its end."""
    return play_out(Match(rules={"hands": 2, "chinchon": -25, "limit": 500}))
