"""Sockets in this process. Every message is lost until a test turns delivery on."""

import asyncio
import json
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async
from asgiref.testing import ApplicationCommunicator

from chinchon_site.asgi import router
from chinchon_site.core import pubsub
from tests.support.accounts import browser_of


class Link(ApplicationCommunicator):
    async def hear(self):
        return json.loads((await self.receive_output(20))["text"])

    async def hear_all(self):
        """What it sends until it rests. The second pong follows any read that was under way."""
        heard = []
        for _ in range(2):
            await sync_to_async(lambda: None)()  # Waits its turn behind a game's shared read.
            await self.send_input({"type": "websocket.receive", "text": "ping"})
            while (message := await self.hear()) != {"type": "pong"}:
                heard.append(message)
        return heard


@asynccontextmanager
async def opened(path, query="", **headers):
    scope = {
        "type": "websocket",
        "path": f"/ws/v1/{path}",
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    link = Link(router, scope)
    await link.send_input({"type": "websocket.connect"})
    assert (await link.receive_output(20))["type"] == "websocket.accept"
    link.opening = await link.hear_all()
    try:
        yield link
    finally:
        await link.send_input({"type": "websocket.disconnect", "code": 1000})
        await link.wait(20)


def by_token(caller):
    return {"authorization": f"Bearer {caller.token}"} if caller.token else {}


def by_cookie(caller):
    cookie = f"sessionid={browser_of(caller.user).cookies['sessionid'].value}"
    return {"cookie": cookie, "host": "localhost", "origin": "http://localhost"}


def deliver_messages(monkeypatch):
    monkeypatch.setattr(pubsub, "_loop", asyncio.get_running_loop())
