"""The whole server: HTTP through Django's WSGI handler, sockets through Channels, and jobs.

Django's own ASGI handler makes a thread and a database connection for each request, which halves
the speed, so HTTP goes to a fixed pool instead.
"""

import asyncio
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
django.setup()

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from accounts.base import doorbell, jobs
from chinchon_site.server.body import Message, Receive, Send, with_whole_body
from chinchon_site.server.job_threads import JobThreads
from chinchon_site.sockets import router


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    doorbell.listen_on(asyncio.get_running_loop())
    threads = JobThreads(jobs.discover())
    jobs.wake_with(threads.wake)
    threads.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(threads.stop)
    await send({"type": "lifespan.shutdown.complete"})


http = WSGIMiddleware(WSGIHandler(), workers=settings.HTTP_THREADS)  # type: ignore[arg-type]
application = ProtocolTypeRouter(
    {"http": with_whole_body(http), "websocket": router, "lifespan": lifespan}
)
