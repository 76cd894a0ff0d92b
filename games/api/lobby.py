"""Routes that list, open and fill tables."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ParseError
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.paging import CURSOR, list_of, paginate
from accounts.base.refusals import Invalid
from accounts.base.transactions import write_transaction
from accounts.models import User
from games import lobby, selectors
from games.api import requests
from games.api.answers import GameView
from games.api.base import IDEMPOTENCY_KEY, GameRoute
from games.models import Game, Status, new_game_id
from games.tables import locked_table
from games.views import game_view


class Games(GameRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]
    rates = {"POST": lobby.NEW_TABLES}

    @extend_schema(
        parameters=[requests.GameFilter, CURSOR],
        responses=list_of(GameView),
    )
    def get(self, request: Request) -> Response:
        """The public games and my own, newest first. Asked for mine, those that wait come first."""
        games, order = self._filtered(**self.query(requests.GameFilter))
        page = paginate(request, games, order)
        return page.response(lambda game: game_view(selectors.table_of(game), self.caller))

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=requests.NewGame, responses={201: GameView}
    )
    def post(self, request: Request) -> Response:
        """Opens a table and seats me at it. With bots in all other seats, it starts at once."""
        body, game_id = self.body(requests.NewGame), new_game_id()
        nonce = body.pop("nonce")
        terms = lobby.Terms(**body)
        terms.check()
        with write_transaction():
            if earlier := self.spend_key(game_id):
                table = selectors.table_opened_by(earlier, self.user)
            else:
                table = lobby.open_table(self.user, terms, nonce, game_id)
        return self.answer(table, 201)

    def _filtered(
        self, my_turn: bool, status: str = "", player: str = "", pace: str = ""
    ) -> tuple[QuerySet[Game], tuple[str, ...]]:
        order: tuple[str, ...] = selectors.NEWEST_FIRST
        if not player:
            listing = selectors.open_tables if status == Status.OPEN else selectors.visible_games
            games = listing(self.caller)
        elif (named := User.objects.named(player).first()) is None:
            games = Game.objects.none()
        elif named == self.caller:
            games, order = selectors.my_games(named), selectors.MINE_FIRST
        else:
            games = selectors.games_of(named, self.caller)
        if pace:
            games = games.filter(selectors.PACES[pace])
        if my_turn:
            games = games.filter(waiting_for=self.user)
        return games.filter(status=status) if status else games, order


class Join(GameRoute):
    rates = {"POST": lobby.NEW_TABLES}

    @extend_schema(request=requests.Join, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Takes a free seat. The game starts when the table is full."""
        try:
            body = self.body(requests.Join)
        except (ParseError, Invalid):
            # To a stranger a private game is not found, whatever else is wrong.
            selectors.visible_table(game_id, self.user, request.data.get("invite"))
            raise
        return self.answer(lobby.join(self.user, game_id, body.get("invite"), body["nonce"]))


class Leave(GameRoute):
    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Leaves an open table. It is cancelled when its last person leaves."""
        with locked_table(game_id) as table:
            lobby.leave(table, table.require_seat(self.user))
        return self.answer(table)


class Bots(GameRoute):
    @extend_schema(request=requests.Bots, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Seats bots at my open table."""
        with locked_table(game_id) as table:
            table.require_seat(self.user)
            lobby.add_bots(table, self.body(requests.Bots)["bots"])
        return self.answer(table)
