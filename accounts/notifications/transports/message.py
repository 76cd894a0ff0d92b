"""What the outbox hands to a transport, and what it gets back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from accounts.notifications.models import Delivery, Endpoint, Inbox


@dataclass(frozen=True)
class Message:
    """One message, leased. Only a mail holds several deliveries."""

    inbox: Inbox
    endpoint: Endpoint | None
    deliveries: list[Delivery]
    leased_at: datetime

    @property
    def channel(self) -> str:
        return self.deliveries[0].channel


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
