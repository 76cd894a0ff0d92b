"""Routes that show and play one game."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import AFTER, read_after
from accounts.base.paging import list_of
from accounts.base.throttle import Rate
from games import looks, play
from games.api import requests
from games.api.answers import GameEvent, GameView
from games.api.base import IDEMPOTENCY_KEY, GameRoute
from games.selectors import visible_table
from games.tables import Table, locked_table
from games.views import events_view

MOVES = Rate("moves", 1200, 60)


class OneGame(GameRoute):
    permission_classes = [AllowAny]

    @extend_schema(responses=GameView)
    def get(self, request: Request, game_id: str) -> Response:
        """What I may know of a game, as a player or a spectator."""
        return self.answer(visible_table(game_id, self.caller))


class Events(GameRoute):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[AFTER], responses=list_of(GameEvent))
    def get(self, request: Request, game_id: str) -> Response:
        """The game's log, oldest first, without what is hidden from me."""
        table = visible_table(game_id, self.caller)
        after, seat = read_after(request.query_params), table.seat_of(self.caller)
        # A seat read before the start may be somebody else's by the time that the log is read.
        if not table.has_started:
            return self.log_page([])
        return self.log_page(events_view(game_id, seat.number if seat else None, after))


class Moves(GameRoute):
    rates = {"POST": MOVES}

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=requests.MoveBody, responses={201: GameView}
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Draws, discards, closes or resigns. The answer may include what bots played next."""
        with locked_table(game_id) as table:
            seat = table.require_seat(self.user)
            body = self.body(requests.MoveBody)
            if not self.spend_key(game_id):
                play.make_move(table, seat, body["move"], body["version"])
        return self.answer(table, 201)


class Orders(GameRoute):
    rates = {"PUT": MOVES, "DELETE": MOVES}

    @extend_schema(request=requests.OrdersBody, responses=GameView)
    def put(self, request: Request, game_id: str) -> Response:
        """Has the server play my turns the plain way.

        It does so until the hand ends, the stock is reshuffled, ten of my turns have passed, or I
        move myself.
        """
        with locked_table(game_id) as table:
            play.set_orders(table, table.require_seat(self.user), **self.body(requests.OrdersBody))
        return self.answer(table)

    @extend_schema(responses={200: GameView})
    def delete(self, request: Request, game_id: str) -> Response:
        """Withdraws my standing orders."""
        with locked_table(game_id) as table:
            play.clear_orders(table, table.require_seat(self.user))
        return self.answer(table)


class Seen(GameRoute):
    rates = {"PUT": Rate("looks", 1200, 60)}

    @extend_schema(request=requests.Seen, responses={204: None})
    def put(self, request: Request, game_id: str) -> Response:
        """Notes how far I have looked. Looking to the end marks the game's notifications read."""
        table = Table.load(game_id)
        looks.mark_seen(table, table.require_seat(self.user), self.body(requests.Seen)["version"])
        return Response(status=204)
