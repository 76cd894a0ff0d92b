"""What the server sends unasked, for the OpenAPI schema: socket messages and webhooks."""

from collections.abc import Mapping

from django.conf import settings
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers as fields

from accounts.notifications.serializers import Unread
from chinchon_site.core.serializers import Serializer
from chinchon_site.openapi.events import one_of
from chinchon_site.openapi.operations import Json, problem_responses, reference
from games.api.serializers import GameView
from games.contests.models import Pool
from games.contests.serializers import ContestSummary
from games.lobby.board import PAGES
from games.lobby.selectors import PACES


class Hint(Serializer):
    type = fields.CharField()


class PongHint(Hint):
    """The answer to the text `ping`."""


class TableHint(Hint):
    """A seat or a clock changed with no event: read the view again."""


class ViewHint(Hint):
    """The view: on connecting, after the events that lead to it, and after any other change."""

    view = GameView()


class NextHint(Hint):
    """The game that waits for me and whose time ends first."""

    game = fields.CharField(allow_null=True, help_text="Its id.")


class PresenceHint(Hint):
    """Which seats have the table open."""

    seats = fields.ListField(child=fields.IntegerField())


class ChatHint(Hint):
    """There is a new line in the chat. Sent only to players."""

    line = fields.IntegerField(help_text="Its id.")


class RematchHint(Hint):
    """A rematch has been offered."""


class ReviewHint(Hint):
    """More of my review of this game is ready, or my precision is: read it again."""


class GamesHint(Hint):
    """One of my games changed: list them again."""


class ListedTable(Serializer):
    id = fields.CharField()
    stamp = fields.CharField(help_text="Differs whenever the rest does. See `have`.")
    game = GameView(required=False, help_text="As a spectator sees it. Absent with `page`.")
    html = fields.CharField(required=False, help_text="Only with `page`; its markup may change.")


class LobbyChanges(Hint):
    """The newest 50 public tables at which somebody waits, less those that a block hides.

    It is sent on connecting and after each change, and is never lost.
    """

    open = fields.ListField(child=fields.CharField(), help_text="Their ids, newest first.")
    playing = fields.ListField(child=fields.CharField(), help_text="To watch. Only with `page`.")
    more = fields.BooleanField(help_text="Whether there are older tables too.")
    changed = ListedTable(many=True, help_text="Those that are new to you, or have changed.")
    gone = fields.ListField(child=fields.CharField(), help_text="Those no longer among them.")


class UnreadHint(Hint, Unread):
    """The count of unread notifications changed."""


class PadChange(Hint):
    """The pad has a newer version: read it again."""

    number = fields.IntegerField(help_text="The version.")


class PadDeletedHint(Hint):
    """The pad has been erased."""


class TournamentChange(Hint):
    """The tournament has a newer version: read it again."""

    number = fields.IntegerField(help_text="The version.")
    game = fields.CharField(allow_null=True, help_text="The earliest that I am playing in it now.")


def socket_paths(describer: AutoSchema) -> Json:
    def sends(serializers: Mapping[str, type[Serializer]], log: str = "") -> Json:
        hints = one_of(describer, {**serializers, "pong": PongHint})
        return {"oneOf": [reference(log), hints]} if log else hints

    at_a_table = {
        "table": TableHint,
        "view": ViewHint,
        "presence": PresenceHint,
        "chat": ChatHint,
        "rematch": RematchHint,
        "review": ReviewHint,
    }
    after = _query("after", {"type": "integer", "minimum": 0}, "The last number that you have.")
    return {
        "/ws/v1/games/{game_id}/": _socket(
            "followGame",
            "A game's events, each once and in order",
            sends(at_a_table, "GameEvent"),
            [
                _path("game_id"),
                after,
                _query("presence", {"enum": ["1"]}, "Adds `presence`."),
                _query("view", {"enum": ["1"]}, "Adds `view`."),
                _query("text", {"type": "boolean"}, "Adds `text` to each event."),
                _query("language", {"type": "string"}, "In place of Accept-Language."),
            ],
            takes='A player with the scope `play` may send `{"type": "seen", "version": N}`, which '
            "does what the route `seen/` does and gets no answer.",
        ),
        "/ws/v1/me/": _socket(
            "followNotifications",
            "My notifications, each once and in order",
            sends({"unread": UnreadHint, "next": NextHint, "games": GamesHint}, "Notification"),
            [
                after,
                _query("current", {"type": "boolean"}, "Only those that are still true."),
                _query("language", {"type": "string"}, "Of `text`, in place of Accept-Language."),
                _query("unread", {"enum": ["true"]}, "Adds `unread`."),
                _query("next", {"enum": ["1"]}, "Adds `next`."),
                _query("games", {"enum": ["1"]}, "Adds `games`."),
                _query(
                    "except",
                    {"type": "string"},
                    "A game to leave out of `unread` and `next`. No notifications are then sent.",
                ),
            ],
            anonymous=False,
        ),
        "/ws/v1/lobby/": _socket(
            "followLobby",
            "Changes to the public tables",
            sends({"changes": LobbyChanges}),
            [
                _query("have", {"type": "string"}, "The stamps that you have, with commas."),
                _query("pace", {"enum": list(PACES)}, "Only the tables of this pace."),
                _query("language", {"enum": list(dict(settings.LANGUAGES))}, "Of names and HTML."),
                _query("page", {"enum": list(PAGES)}, "For the site's own pages."),
            ],
        ),
        "/ws/v1/contests/{contest_id}/": _socket(
            "followStandings",
            "The head of a contest's standings, as it changes",
            sends({"standings": ContestSummary}),
            [
                _path("contest_id"),
                after,
                _query("invite", {"type": "string"}, "For a private contest that I am not yet in."),
                _query("pool", {"enum": Pool.values}, "`people` if left out."),
            ],
        ),
        "/ws/v1/tournaments/{tournament_id}/": _socket(
            "followTournament",
            "Changes to a tournament",
            sends({"changed": TournamentChange}),
            [
                _path("tournament_id"),
                after,
                _query("invite", {"type": "string"}, "If private."),
                _query("only", {"enum": ["mine"]}, "At once only when a table of mine opens."),
            ],
        ),
        "/ws/v1/scorepads/{code}/": _socket(
            "followPad",
            "Changes to a score pad",
            sends({"changed": PadChange, "deleted": PadDeletedHint}),
            [_path("code"), after],
        ),
    }


def _socket(
    name: str,
    summary: str,
    message: Json,
    parameters: list[Json],
    *,
    anonymous: bool = True,
    takes: str = "",
) -> Json:
    codes = ["throttled", "not_authenticated", "insufficient_scope", "invalid"]
    if any(parameter["in"] == "path" for parameter in parameters):
        codes.append("not_found")
    opened = {"description": "Each message.", "content": {"application/json": {"schema": message}}}
    operation = {
        "operationId": name,
        "tags": ["Sockets"],
        "summary": summary,
        "description": "A WebSocket, which this page cannot try. A message with no `number` is a "
        "hint, and may be lost. Close code 4401 means that access has ended. After any other, "
        f"connect again with `after`. {takes}".strip(),
        "parameters": parameters,
        "security": [{"token": []}, {"cookieAuth": []}, *([{}] if anonymous else [])],
        "responses": {"101": opened, **problem_responses(codes)},
    }
    return {"get": operation}


def _path(name: str) -> Json:
    return {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}


def _query(name: str, schema: Json, description: str) -> Json:
    return {"name": name, "in": "query", "schema": schema, "description": description}


def webhooks(notification: Json) -> Json:
    """`notification` is an example of one."""
    kind = {"type": "string", "description": "The same as `data.type`."}
    nothing = {"type": "object", "maxProperties": 0}
    sent_at = notification["created_at"]
    return {
        "notification": _webhook(
            "receiveNotification",
            "One of my notifications",
            kind,
            reference("Notification"),
            {"type": notification["type"], "timestamp": sent_at, "data": notification},
        ),
        "test": _webhook(
            "receiveTest",
            "A test that I asked for",
            {"const": "test"},
            nothing,
            {"type": "test", "timestamp": sent_at, "data": {}},
        ),
    }


def _webhook(name: str, summary: str, kind: Json, data: Json, example: Json) -> Json:
    time = {"type": "string", "format": "date-time"}
    parts = {"type": kind, "timestamp": time, "data": data}
    body = {"type": "object", "properties": parts, "required": list(parts)}
    headers = {
        "webhook-id": "The same on each retry.",
        "webhook-timestamp": "When this try was sent, in Unix seconds.",
        "webhook-signature": "`v1,` and the base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`.",
    }
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    operation = {
        "operationId": name,
        "tags": ["Webhooks"],
        "summary": summary,
        "description": "Signed as Standard Webhooks specifies. It may come twice, or out of order.",
        "parameters": [
            header | {"name": key, "description": text} for key, text in headers.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": body, "example": example}},
        },
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Switches the webhook off until a test succeeds."},
            "default": {"description": "A notification is tried again later."},
        },
    }
    return {"post": operation}
