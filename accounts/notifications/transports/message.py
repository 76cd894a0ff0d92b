"""What the outbox hands to a transport, and what it gets back."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from accounts.notifications.models import Delivery, Endpoint, Inbox, Notification

Result = TypeVar("Result")


@dataclass(frozen=True)
class Message:
    """One message, leased. A mail, or a push about a series, may hold several deliveries."""

    inbox: Inbox
    endpoint: Endpoint | None
    deliveries: list[Delivery]
    leased_at: datetime

    @property
    def channel(self) -> str:
        return self.deliveries[0].channel

    @property
    def notifications(self) -> list[Notification]:
        return [delivery.notification for delivery in self.deliveries if delivery.notification]


@dataclass(frozen=True)
class Outcome:
    # A `Failure`, or nothing if it was sent.
    error: str = ""
    status: int | None = None
    # Trying again would not help.
    final: bool = False
    # The receiver says that the address is no longer in use.
    gone: bool = False
    # The seconds for which the receiver asks to be left alone.
    retry_after: float = 0


# Runs in a thread of its own and never touches the database.
Send = Callable[[], Outcome]


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Uses a daemon thread. An executor's threads would keep the process from exiting."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="delivery", daemon=True).start()
    return future
