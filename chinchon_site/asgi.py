"""The whole server: HTTP through pools of threads, sockets through Channels, and jobs.

Django's own ASGI handler makes a thread and a database connection for each request, which halves
the speed, so HTTP goes to fixed pools instead.
"""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
django.setup()

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from accounts.sockets.base import NoSuchSocket
from chinchon_site.core import features
from chinchon_site.core.asgi import Message, Receive, Send
from chinchon_site.operations.metrics import SOCKETS
from chinchon_site.server.lifespan import lifespan
from chinchon_site.server.normalizing import normalized
from chinchon_site.server.scheduler import Scheduler

routes = URLRouter(features.urls("socket_urls"))
router = URLRouter([path("ws/v1/", routes), re_path("", NoSuchSocket.as_asgi())])


async def sockets(scope: Message, receive: Receive, send: Send) -> None:
    with SOCKETS.track_inprogress():
        await router(scope, receive, send)


application = ProtocolTypeRouter(
    {"http": normalized(Scheduler()), "websocket": normalized(sockets), "lifespan": lifespan}
)
