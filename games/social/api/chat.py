"""Routes of the chat at a table."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rates
from accounts.api.relations import no_content, player_list
from accounts.api.shapes import FiledReport, RelatedPlayer
from accounts.base.api import Route
from accounts.base.paging import CURSOR, paginate
from accounts.selectors import player_named
from games.social import chat
from games.social.api import shapes
from games.tables import Table

LINES_A_PAGE = 200


class Chat(Route):
    rates = {"POST": chat.LINES}

    @extend_schema(parameters=[shapes.ChatQuery, CURSOR], responses=shapes.Chat)
    def get(self, request: Request, game_id: str) -> Response:
        """For the table's players: its chat, oldest first, less those whom I mute or block."""
        lines = chat.lines_for(self.user, game_id)
        after = self.query(shapes.ChatQuery)["after"]
        page = paginate(request, lines.filter(pk__gt=after), ["id"], LINES_A_PAGE)
        answer = page.response(lambda line: shapes.ChatLine(line).data)
        answer.data["seen"] = chat.read_up_to(self.user, game_id)
        answer.data["muted"] = chat.muted_at(self.user, game_id)
        return answer

    @extend_schema(request=shapes.NewLine, responses={201: shapes.ChatLine})
    def post(self, request: Request, game_id: str) -> Response:
        """Says something to the other players. Their sockets get a `chat` hint."""
        Table.load(game_id).require_seat(self.user)
        line = chat.say(self.user, game_id, self.body(shapes.NewLine)["text"])
        return Response(shapes.ChatLine(line).data, 201)


class ChatSeen(Route):
    @extend_schema(request=shapes.LineSeen, responses={204: None})
    def put(self, request: Request, game_id: str) -> Response:
        """Marks the chat as read up to a line."""
        lines = chat.lines_for(self.user, game_id)
        chat.mark_read(self.user, lines, self.body(shapes.LineSeen)["line"])
        return Response(status=204)


class ReportLine(Route):
    @extend_schema(request=shapes.LineReport, responses={201: FiledReport})
    def post(self, request: Request, game_id: str, line_id: int) -> Response:
        """Sends a line to the moderators."""
        rates.REPORTS.require_left(self.user.pk)
        line = chat.line_numbered(self.user, game_id, line_id)
        report = chat.report(self.user, line, **self.body(shapes.LineReport))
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
