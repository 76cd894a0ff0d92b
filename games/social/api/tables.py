"""Routes that bring people to a table."""

from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.paging import CURSOR, list_of, paginate
from games import lobby, selectors
from games.api.answers import GameView
from games.api.base import IDEMPOTENCY_KEY, GameRoute
from games.api.lobby import SeatingRoute
from games.api.requests import Sitting
from games.models import Game, Reservation
from games.social import challenges, offers, quick, rematches
from games.social.api import shapes
from games.social.following import games_followed
from games.tables import Table
from games.views import game_view


class Challenges(SeatingRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(shapes.Offer))
    def get(self, request: Request) -> Response:
        """Challenges and rematches, to me or from me, that wait for an answer. Newest first."""
        page = paginate(request, offers.involving(self.user), selectors.NEWEST_FIRST)
        return page.response(self._offer)

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=shapes.NewChallenge, responses={201: GameView}
    )
    def post(self, request: Request) -> Response:
        """Opens a table that keeps a seat for one player. To withdraw, leave the table."""
        with self.limits_first():
            body = self.body(shapes.NewChallenge)
            nonce, name = body.pop("nonce"), body.pop("username")
            rival, terms = challenges.rival_named(self.user, name), lobby.Terms(**body)
            challenges.check(terms)
            return self.open_once(partial(challenges.challenge, self.user, rival, terms, nonce))

    def require_room(self) -> None:
        challenges.CHALLENGES.require_left(self.user.pk)
        lobby.require_room_for_a_table(self.user)

    def _offer(self, game: Game) -> dict[str, Any]:
        table = selectors.table_of(game)
        first = table.reservations[0]
        return game_view(table, self.user) | {"kind": first.kind, "challenger": first.host.username}


class Accept(SeatingRoute):
    @extend_schema(request=Sitting, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Takes the seat that a challenge or a rematch keeps for me."""
        offers.reservation_for(self.user, Table.load(game_id))
        return self.answer(lobby.join(self.user, game_id, nonce=self.body(Sitting)["nonce"]))


class Decline(GameRoute):
    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Says no to a challenge or a rematch, which closes its table."""
        return self.answer(offers.decline(self.user, game_id))


class Rematch(SeatingRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=shapes.RematchState)
    def get(self, request: Request, game_id: str) -> Response:
        """Whether this game has a rematch, and how it stands."""
        previous = selectors.visible_table(game_id, self.caller)
        if (table := rematches.rematch_of(game_id)) is None:
            return Response({"game": None, "declined_by": None})
        declined = [
            reservation.user.username
            for reservation in table.reservations
            if reservation.answer == Reservation.Answer.DECLINED and previous.seat_of(self.caller)
        ]
        view = game_view(table, self.caller)
        return Response({"game": view, "declined_by": next(iter(declined), None)})

    @extend_schema(request=Sitting, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Offers a rematch, or accepts the one on offer. Answers with the new table."""
        Table.load(game_id).require_seat(self.user)
        return self.answer(rematches.ask(self.user, game_id, self.body(Sitting)["nonce"]))


class QuickMatch(SeatingRoute):
    @extend_schema(request=shapes.QuickMatch, responses=GameView)
    def post(self, request: Request) -> Response:
        """Seats me at a fitting table of two, or opens one. Repeated, it gives the same table."""
        return self.answer(quick.seat(self.user, **self.body(shapes.QuickMatch)))


class FollowedGames(GameRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(GameView))
    def get(self, request: Request) -> Response:
        """The public games and open tables of the people whom I follow, newest first."""
        page = paginate(request, games_followed(self.user), selectors.NEWEST_FIRST)
        return page.response(lambda game: game_view(selectors.table_of(game), self.user))
