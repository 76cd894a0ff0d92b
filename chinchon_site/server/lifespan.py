"""What a web process runs beside its requests: publish/subscribe and its share of the jobs."""

import asyncio

from django.conf import settings

from chinchon_site.core import backlog, jobs, pubsub
from chinchon_site.core.asgi import Message, Receive, Send
from chinchon_site.server.job_threads import JobThreads
from chinchon_site.server.relay import Relay


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    loop = asyncio.get_running_loop()
    pubsub.listen_on(loop)
    relaying = None
    if settings.REDIS_URL:
        relay = Relay(loop)
        pubsub.relay_with(relay.send)
        pubsub.watch_topics_with(relay.note_topic)
        relaying = loop.create_task(relay.run())
    watching = loop.create_task(backlog.watch_the_loop())
    threads = _start_jobs()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(threads.stop)
    watching.cancel()
    if relaying:
        await relay.stop(relaying)
    await send({"type": "lifespan.shutdown.complete"})


def _start_jobs() -> JobThreads:
    if settings.REDIS_URL:
        from chinchon_site.celery import Sender  # A site without Redis starts quicker without it.

        threads, workers = JobThreads(j for j in jobs.discover() if j.queue == "web"), Sender()
        jobs.wake_with(lambda job: (threads if job.queue == "web" else workers).wake(job))
    else:
        threads = JobThreads(jobs.discover())
        jobs.wake_with(threads.wake)
    threads.start()
    return threads
