"""The routes of the WebSockets."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from accounts.base.sockets import NoSuchSocket
from accounts.notifications.sockets import InboxSocket
from games.consumers import GameSocket, LobbySocket
from games.scorepad.consumers import PadSocket

routes: list[Any] = [
    path("ws/v1/games/<game:game_id>/", GameSocket.as_asgi()),
    path("ws/v1/lobby/", LobbySocket.as_asgi()),
    path("ws/v1/me/", InboxSocket.as_asgi()),
    path("ws/v1/scorepads/<slug:code>/", PadSocket.as_asgi()),
    re_path(r"", NoSuchSocket.as_asgi()),
]
router = URLRouter(routes)
