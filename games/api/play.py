"""Routes that show and play one game."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from accounts.services.idempotency import find_repeat
from chinchon_site.core.idempotency import key_of
from chinchon_site.core.paging import AFTER, list_of, read_after
from chinchon_site.core.rates import Rate
from chinchon_site.core.waits import WAIT
from chinchon_site.core.workloads import note_seat
from games.api import serializers
from games.api.base import IDEMPOTENCY_KEY, GameRoute
from games.api.serializers import GameEvent, GameView
from games.models import Game
from games.play import moves, seen, work
from games.play.event_wording import EventOptions, with_text
from games.play.tables import Table, locked_table, visible_table
from games.play.topics import game_topic
from games.play.view import events_view, view_json

MOVES = Rate("moves", 1200, 60, shared_count=2400)
# One serializer checks every move: building its fields costs far more than using them.
MOVE_BODY = serializers.MoveBody()


class OneGame(PublicRoute, GameRoute):
    workloads = {"GET": "table"}

    @extend_schema(responses=GameView)
    def get(self, request: Request, game_id: str) -> Response:
        """What I may know of a game, as a player or a spectator."""
        table = visible_table(game_id, self.caller)
        note_seat(request, table.seat_of(self.caller))
        return self.answer(table)


class Events(PublicRoute, GameRoute):
    workloads = {"GET": "table"}

    @extend_schema(parameters=[AFTER, WAIT, EventOptions], responses=list_of(GameEvent))
    def get(self, request: Request, game_id: str) -> Response:
        """The game's log, oldest first, without what is hidden from me."""
        table = visible_table(game_id, self.caller)
        after, seat = read_after(request.query_params), table.seat_of(self.caller)
        note_seat(request, seat)
        # A seat read before the start may be somebody else's by the time that the log is read.
        behind = table.has_started and table.game.version > after
        events = events_view(game_id, seat.number if seat else None, after) if behind else []
        if self.query(EventOptions)["text"]:
            with self.in_language_of_texts():
                events = [with_text(each, table, seat.number if seat else None) for each in events]
        return self.log_page(
            events,
            game_topic(game_id),
            lambda: Game.objects.filter(pk=game_id, version__gt=after).exists(),
        )


class Moves(GameRoute):
    workloads = {"POST": "play"}
    rates = {"POST": MOVES}

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=serializers.MoveBody, responses={201: GameView}
    )
    def post(self, request: Request, game_id: str) -> HttpResponse:
        """Draws, discards, closes or resigns. The answer may include what bots played next."""
        with locked_table(game_id) as table:
            seat = table.require_seat(self.user)
            body = MOVE_BODY.run_validation(dict(request.data))
            if not find_repeat(self.user.pk, key_of(request), request=self.fingerprint()):
                work.charge_for_move(table, self.user, body["move"])
                moves.make_move(table, seat, body["move"], body["version"])
        return HttpResponse(view_json(table, self.user), "application/json", status=201)


class Orders(GameRoute):
    workloads = {"PUT": "play", "DELETE": "play"}
    rates = {"PUT": MOVES, "DELETE": MOVES}

    @extend_schema(request=serializers.OrdersBody, responses=GameView)
    def put(self, request: Request, game_id: str) -> Response:
        """Has the server play my turns the plain way.

        It does so until the hand ends, the stock is reshuffled, ten of my turns have passed, or I
        move myself. At a close that has a `warning`, or a discard that would give one, the orders
        stop and `you.orders_stopped` is true. Given again before my next move, they never close.
        """
        with locked_table(game_id) as table:
            seat, body = table.require_seat(self.user), self.body(serializers.OrdersBody)
            work.charge_for_orders(table, self.user, seat)
            moves.set_orders(table, seat, **body)
        return self.answer(table)

    @extend_schema(responses={200: GameView})
    def delete(self, request: Request, game_id: str) -> Response:
        """Withdraws my standing orders."""
        with locked_table(game_id) as table:
            moves.clear_orders(table, table.require_seat(self.user))
        return self.answer(table)


class Seen(GameRoute):
    rates = {"PUT": seen.RATE}

    @extend_schema(request=serializers.Seen, responses={204: None})
    def put(self, request: Request, game_id: str) -> Response:
        """Notes how far I have looked. Looking to the end marks the game's notifications read."""
        Table.load(game_id).require_seat(self.user)
        seen.mark_seen(game_id, self.user.pk, self.body(serializers.Seen)["version"])
        return Response(status=204)
