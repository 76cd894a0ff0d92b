"""Plays one hand against the easy bot, with a generated client: see docs/programmer/clients.md."""

import os
import sys
from typing import TypeVar

from chinchon_client import AuthenticatedClient
from chinchon_client.api.history import get_record
from chinchon_client.api.play import make_move
from chinchon_client.api.tables import create_game
from chinchon_client.models import (
    BotLevel,
    FinishedEvent,
    GameView,
    LegalMove,
    LegalMoveType,
    MoveRequest,
    NewGameRequest,
    Problem,
    RuleChanges,
    Status,
)

Answer = TypeVar("Answer")


def ok(answer: Answer | Problem | None) -> Answer:
    if isinstance(answer, Problem):
        sys.exit(f"{answer.code}: {answer.detail}")
    assert answer is not None
    return answer


def choose(view: GameView) -> LegalMove:
    assert view.you
    assert view.legal_moves
    closes = [move for move in view.legal_moves if move.type_ == LegalMoveType.CLOSE]
    spare = [move for move in view.legal_moves if move.card in view.you.loose]
    return (closes or spare or view.legal_moves)[0]


client = AuthenticatedClient(
    os.environ["CHINCHON_URL"], os.environ["CHINCHON_TOKEN"], headers={"Accept-Language": "en"}
)
terms = NewGameRequest(seats=2, bots=[BotLevel.EASY], rules=RuleChanges(hands=1))
view = ok(create_game.sync(client=client, body=terms))
# The easy bot answers within the same call, so it is our turn until the end.
while view.status == Status.PLAYING:
    move = MoveRequest.from_dict(choose(view).to_dict() | {"version": view.version})
    view = ok(make_move.sync(view.id, client=client, body=move))
for event in ok(get_record.sync(view.id, client=client)).events:
    if isinstance(event, FinishedEvent):
        print(f"Game {view.id}: totals", *event.totals)
