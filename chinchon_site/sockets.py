"""The routes of the WebSockets."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from accounts.base.sockets import NoSuchSocket

routes: list[Any] = [
    re_path(r"", NoSuchSocket.as_asgi()),
]
router = URLRouter(routes)
