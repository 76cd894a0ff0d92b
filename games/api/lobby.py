"""Routes that list, open and fill tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ParseError
from rest_framework.fields import BooleanField
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from accounts.auth.authentication import has_scope
from accounts.models import Scope, User
from chinchon_site.core.idempotency import key_of
from chinchon_site.core.paging import CURSOR, NEWEST_FIRST, list_of
from chinchon_site.core.refusals import NotAuthenticated, Refused
from games.api import serializers
from games.api.base import IDEMPOTENCY_KEY, INVITE, GameRoute
from games.api.serializers import GameView, LikelyLength, NewGame
from games.lobby import seating, selectors, starting
from games.lobby.calendar import calendar_file
from games.lobby.creation import NEW_TABLES, open_table, require_room_for_a_table
from games.lobby.length import ESTIMATES, likely_length, likely_turns_of, likely_visits
from games.lobby.terms import Terms
from games.models import Game, Status
from games.play.idempotency import open_once
from games.play.tables import Table, locked_table, visible_table


class SeatingRoute(GameRoute):
    workloads = {"POST": "play"}
    rates = {"POST": NEW_TABLES}

    def open_once(self, open_table: Callable[[str], Table]) -> Response:
        table = open_once(self.user, key_of(self.request), open_table, self.fingerprint())
        # On a repeat the caller may have left. A private game that began without them is hidden.
        return self.answer(table.shown_to(self.user) if table.has_started else table, 201)

    @contextmanager
    def limits_first(self) -> Iterator[None]:
        """If the request fails and the caller's quota is also full, reports the quota instead."""
        try:
            yield
        except (ParseError, Refused):
            self.require_room()
            raise

    def require_room(self) -> None:
        seats, bots = self.request.data.get("seats"), self.request.data.get("bots")
        starts_at_once = isinstance(bots, list) and seats == len(bots) + 1
        if not starts_at_once:
            require_room_for_a_table(self.user)


class Games(SeatingRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        parameters=[serializers.GameFilter, CURSOR],
        responses=list_of(GameView),
    )
    def get(self, request: Request) -> Response:
        """The public games and my own, newest first. Asked for mine, those that wait come first."""
        my_turn = request.query_params.get("my_turn", "").lower() in BooleanField.TRUE_VALUES
        if my_turn and self.caller is None:  # Ahead of any fault in the rest of the query.
            raise NotAuthenticated
        return self.answer_page(*self._filtered(**self.query(serializers.GameFilter)))

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=serializers.NewGame, responses={201: GameView}
    )
    def post(self, request: Request) -> Response:
        """Opens a table and seats me at it. With bots in all other seats, it starts at once."""
        with self.limits_first():
            body = self.body(serializers.NewGame)
            nonce = body.pop("nonce")
            terms = Terms(**body)
            terms.check()
            return self.open_once(partial(open_table, self.user, terms, nonce))

    def _filtered(
        self, my_turn: bool, status: str = "", player: str = "", pace: str = ""
    ) -> tuple[QuerySet[Game], Sequence[str]]:
        order = NEWEST_FIRST
        if not player:
            listing = selectors.open_tables if status == Status.OPEN else selectors.visible_games
            games = listing(self.caller)
        elif (named := User.objects.named(player).first()) is None:
            games = Game.objects.none()
        elif named == self.caller:
            games, order = selectors.my_games(named), selectors.MINE_FIRST
        else:
            games = selectors.visible_games(self.caller) & selectors.seated_at(named)
        if pace:
            games = games.filter(selectors.PACES[pace])
        if my_turn:
            games = games.filter(waiting_for=self.user)
        return games.filter(_viewed_as(status)) if status else games, order


def _viewed_as(status: str) -> Q:
    """The view of a series' own game has the status of its first hand, and so must this filter."""
    first_hand_finished = Q(hand_ended_at__isnull=False, snapshot__status=Status.FINISHED)
    if status == Status.FINISHED:
        return Q(status=status) | first_hand_finished
    return Q(status=status) & ~first_hand_finished


class Join(SeatingRoute):
    @extend_schema(request=serializers.Join, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Takes a free seat. The game starts when the table is full."""
        body = self.body_with_invite(serializers.Join, partial(visible_table, game_id, self.user))
        return self.answer(seating.join(self.user, game_id, body.get("invite"), body["nonce"]))


class Leave(GameRoute):
    workloads = {"POST": "play"}

    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Leaves an open table. It is cancelled when its last person leaves.

        So is a challenge or a rematch when its host, or someone whom they asked, leaves.
        """
        with locked_table(game_id) as table:
            seating.leave(table, table.require_seat(self.user))
        return self.answer(table)


class Bots(GameRoute):
    workloads = {"POST": "play"}

    @extend_schema(request=serializers.Bots, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Seats bots at my open table."""
        with locked_table(game_id) as table:
            table.require_seat(self.user)
            seating.add_bots(table, self.body(serializers.Bots)["bots"])
        return self.answer(table)


class Start(GameRoute):
    workloads = {"POST": "play"}

    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Starts a table with those who are seated. Seats are numbered anew.

        It is for its opener, and from its `starts_at` for anyone seated.
        """
        with locked_table(game_id) as table:
            starting.start_now(table, table.require_seat(self.user))
        return self.answer(table)


class Calendar(PublicRoute):
    @extend_schema(parameters=[INVITE], responses={(200, "text/calendar"): str})
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        """An iCalendar file, for a table that has a `starts_at`."""
        invite = request.query_params.get("invite")
        table = visible_table(game_id, self.caller, invite)
        # The link may open in a browser that is not signed in, so it carries the invite if known.
        may_invite = table.seat_of(self.caller) and has_scope(request.auth, Scope.PLAY)
        invited = may_invite or table.is_invited(self.caller, invite)
        path = table.game.invitation if invited else table.game.get_absolute_url()
        return calendar_file(table, request.build_absolute_uri(path))


class GameLength(PublicRoute):
    rates = {"POST": ESTIMATES}
    scope = Scope.READ

    @extend_schema(request=NewGame, responses=LikelyLength)
    def post(self, request: Request) -> Response:
        """How long a game on these terms is likely to last. It opens no table."""
        body = self.body(NewGame)
        del body["nonce"]
        terms = Terms(**body)
        terms.check()
        turns, visits = round(likely_turns_of(terms)), round(likely_visits(terms))
        return Response({"turns": turns, "visits": visits, **asdict(likely_length(terms))})
