"""Routes that bring people to a table, and those of its chat."""

from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from accounts.api.relations import no_content, player_list
from accounts.api.serializers import FiledReport, RelatedPlayer
from accounts.auth import rates
from accounts.services.selectors import player_named
from chinchon_site.core.paging import CURSOR, NEWEST_FIRST, list_of, paginate, paginate_list
from games.api.base import IDEMPOTENCY_KEY, GameRoute
from games.api.lobby import SeatingRoute
from games.api.serializers import GameView, Nonce
from games.lobby import company, seating, selectors
from games.lobby.creation import require_room_for_a_table
from games.lobby.terms import Terms
from games.models import Reservation
from games.play.tables import Table, visible_table
from games.play.view import game_view
from games.rankings.search import EXACT_FIRST, players_called
from games.social import (
    challenges,
    chat,
    friends,
    matchmaking,
    offers,
    play_again,
    rematches,
    serializers,
)
from games.social.rivals import rival_named
from games.social.selectors import games_followed


class Challenges(SeatingRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Offer))
    def get(self, request: Request) -> Response:
        """Challenges and rematches, to me or from me, that wait for an answer. Newest first."""
        page = paginate(request, offers.involving(self.user), NEWEST_FIRST)
        results = [self._offer(table) for table in selectors.tables_of(page.rows)]
        return Response({"results": results, "next": page.next})

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=serializers.NewChallenge, responses={201: GameView}
    )
    def post(self, request: Request) -> Response:
        """Opens a table that keeps a seat for one player. To withdraw, leave the table."""
        with self.limits_first():
            body = self.body(serializers.NewChallenge)
            nonce, name = body.pop("nonce"), body.pop("username")
            rival, terms = rival_named(self.user, name, unique_name_wins=True), Terms(**body)
            challenges.check(terms)
            return self.open_once(partial(challenges.challenge, self.user, rival, terms, nonce))

    def require_room(self) -> None:
        challenges.CHALLENGES.require_left(self.user.pk)
        require_room_for_a_table(self.user)

    def _offer(self, table: Table) -> dict[str, Any]:
        first = table.reservations[0]
        return game_view(table, self.user) | {"kind": first.kind, "challenger": first.host.username}


class Accept(SeatingRoute):
    @extend_schema(request=Nonce, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Takes the seat that a challenge or a rematch keeps for me."""
        offers.reservation_for(self.user, Table.load(game_id))
        return self.answer(seating.join(self.user, game_id, nonce=self.body(Nonce)["nonce"]))


class Decline(GameRoute):
    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Says no to a challenge or a rematch, which closes its table."""
        return self.answer(offers.decline(self.user, game_id))


class Rematch(SeatingRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=serializers.RematchState)
    def get(self, request: Request, game_id: str) -> Response:
        """Whether this game has a rematch, and how it stands."""
        previous = visible_table(game_id, self.caller)
        table = rematches.rematch_of(game_id)
        barred = previous.seat_of(self.caller) and company.objection(previous.company)
        impossible = {"impossible": True} if barred else {}
        if table is None or not (previous.seat_of(self.caller) or table.may_watch(self.caller)):
            return Response({"game": None, "declined_by": None, **impossible})
        declined = [
            reservation.user.username
            for reservation in table.reservations
            if reservation.answer == Reservation.Answer.DECLINED and previous.seat_of(self.caller)
        ]
        view = game_view(table, self.caller)
        return Response({"game": view, "declined_by": next(iter(declined), None), **impossible})

    @extend_schema(request=Nonce, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Offers a rematch, or accepts the one on offer. Answers with the new table."""
        Table.load(game_id).require_seat(self.user)
        return self.answer(rematches.ask(self.user, game_id, self.body(Nonce)["nonce"]))


class QuickMatch(SeatingRoute):
    @extend_schema(request=serializers.QuickMatch, responses=GameView)
    def post(self, request: Request) -> Response:
        """Seats me at a fitting table of two, or opens one. Repeated, it gives the same table."""
        return self.answer(matchmaking.seat(self.user, **self.body(serializers.QuickMatch)))


class Friends(Route):
    workloads = {"GET": "history"}

    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Friend))
    def get(self, request: Request) -> Response:
        """Those whom I have played or follow, with our score. Those who are here come first."""
        rows, following = paginate_list(request, friends.listed(self.user))
        return Response({"results": serializers.Friend(rows, many=True).data, "next": following})


class PlayAgain(SeatingRoute):
    @extend_schema(request=Nonce, responses=GameView)
    def post(self, request: Request, username: str) -> Response:
        """Challenges a player on our last terms, or gives the offer that stands between us."""
        friend = player_named(username)
        return self.answer(play_again.ask(self.user, friend, self.body(Nonce)["nonce"]))


class FollowedGames(GameRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(GameView))
    def get(self, request: Request) -> Response:
        """The public games and open tables of the people whom I follow, newest first."""
        return self.answer_page(games_followed(self.user), NEWEST_FIRST)


class Players(PublicRoute):
    workloads = {"GET": "history"}

    @extend_schema(
        parameters=[serializers.PlayerQuery, CURSOR], responses=list_of(serializers.FoundPlayer)
    )
    def get(self, request: Request) -> Response:
        """Finds listed players, ranked or not. Whole names come first, and guests never."""
        found = players_called(self.query(serializers.PlayerQuery)["search"])
        page = paginate(request, found, EXACT_FIRST)
        return page.response(lambda player: serializers.FoundPlayer(player).data)


LINES_A_PAGE = 200


class Chat(Route):
    rates = {"POST": chat.LINES}

    @extend_schema(parameters=[serializers.ChatQuery, CURSOR], responses=serializers.Chat)
    def get(self, request: Request, game_id: str) -> Response:
        """For the table's players: its chat, oldest first, less those whom I mute or block."""
        table_id = chat.table_id_for(self.user, game_id)
        lines = chat.lines_for(self.user, table_id)
        after = self.query(serializers.ChatQuery)["after"]
        page = paginate(request, lines.filter(pk__gt=after), ["id"], LINES_A_PAGE)
        answer = page.response(lambda line: serializers.ChatLine(line).data)
        answer.data["seen"] = chat.read_up_to(self.user, table_id)
        muted = chat.muted_at(self.user, game_id)
        answer.data |= {"muted": list(muted), "muted_names": muted}
        return answer

    @extend_schema(request=serializers.NewLine, responses={201: serializers.ChatLine})
    def post(self, request: Request, game_id: str) -> Response:
        """Says a text or a phrase to the other players. Their sockets get a `chat` hint."""
        Table.load(game_id).require_seat(self.user)
        line = chat.say(self.user, game_id, **self.body(serializers.NewLine))
        return Response(serializers.ChatLine(line).data, 201)


class ChatSeen(Route):
    @extend_schema(request=serializers.LineSeen, responses={204: None})
    def put(self, request: Request, game_id: str) -> Response:
        """Marks the chat as read up to a line."""
        lines = chat.lines_for(self.user, chat.table_id_for(self.user, game_id))
        chat.mark_read(self.user, lines, self.body(serializers.LineSeen)["line"])
        return Response(status=204)


class ReportLine(Route):
    @extend_schema(request=serializers.LineReport, responses={201: FiledReport})
    def post(self, request: Request, game_id: str, line_id: int) -> Response:
        """Sends a line to the moderators."""
        rates.REPORTS.require_left(self.user.pk)
        line = chat.line_numbered(self.user, game_id, line_id)
        report = chat.report(self.user, line, **self.body(serializers.LineReport))
        return Response(FiledReport(report).data, 201)


class Mute(Route):
    @no_content
    def put(self, request: Request, username: str) -> Response:
        """Hides a player's chat from me, at every table. They are not told."""
        rates.RELATIONS.require_left(self.user.pk)
        chat.mute(self.user, player_named(username))
        return Response(status=204)

    @no_content
    def delete(self, request: Request, username: str) -> Response:
        """Shows a player's chat again."""
        chat.unmute(self.user, player_named(username))
        return Response(status=204)


class Muted(Route):
    @player_list
    def get(self, request: Request) -> Response:
        """Whom I mute, latest first."""
        page = paginate(request, self.user.mutes_made.select_related("target"), ["-id"])
        return page.response(lambda row: RelatedPlayer(row).data)
