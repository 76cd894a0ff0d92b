"""Two relays on a real Redis. This process's subscribers belong to the first."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import redis

from chinchon_site.core import pubsub
from chinchon_site.operations.local_services import LocalRedis
from chinchon_site.server.relay import Relay
from tests.support.stack import require_services

pytestmark = pytest.mark.service


@pytest.fixture
def broker(tmp_path, settings):
    require_services()
    with LocalRedis(tmp_path / "redis") as running:
        config = {"hosts": [running.url], "prefix": "site"}
        backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": config}}
        yield running


def groups(broker):
    with redis.Redis.from_url(broker.url, decode_responses=True) as client:
        return {name.removeprefix("site__group__") for name in client.pubsub_channels("*group*")}


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


@asynccontextmanager
async def relaying():
    relay = Relay(asyncio.get_running_loop())
    running = asyncio.create_task(relay.run())
    try:
        yield relay
    finally:
        await relay.stop(running)


def test_a_process_hears_only_its_own_topics_from_the_first_message_and_after_an_outage(
    broker, monkeypatch
):
    async def follow():
        heard, others = asyncio.Queue(), []

        async def next_hint():
            while (hint := await heard.get()) is None:
                pass
            return hint

        async with relaying() as here, relaying() as elsewhere:
            monkeypatch.setattr(pubsub, "_watcher", here.note_topic)
            await asyncio.sleep(0)
            await until(lambda: elsewhere._heartbeat.is_set() and here._heartbeat.is_set())
            for number in range(20):
                topic, heard = f"game.{number}", asyncio.Queue()
                pubsub.subscribe(topic, heard.put_nowait)
                # Being told to look again is the promise that nothing later is missed.
                assert await heard.get() is None
                assert topic in groups(broker)
                elsewhere.send("game.other", {"n": "other"})
                elsewhere.send(topic, {"n": number})
                assert await next_hint() == {"n": number}
                pubsub.unsubscribe(topic, heard.put_nowait)
            await until(lambda: groups(broker) == set())

            pubsub.subscribe("game.before", heard.put_nowait)
            await heard.get()
            broker.kill()
            await until(lambda: here._away)
            pubsub.subscribe("game.during", others.append)
            await asyncio.to_thread(broker.start)
            await until(lambda: groups(broker) == {"game.before", "game.during"})
            elsewhere.send("game.before", {"n": "back"})
            assert await next_hint() == {"n": "back"}
            await until(lambda: None in others)
            pubsub.unsubscribe("game.before", heard.put_nowait)
            pubsub.unsubscribe("game.during", others.append)

    asyncio.run(asyncio.wait_for(follow(), 60))
