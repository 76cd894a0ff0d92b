"""Whether a notification can reach someone who is not on the site."""

from dataclasses import dataclass

from django.conf import settings

from accounts.models import User
from accounts.notifications import selectors
from accounts.notifications.models import Channel, Inbox
from accounts.services.selectors import verified_address


@dataclass(frozen=True)
class Reach:
    # Their verified address. Empty if they have none, or if the site sends no mail.
    address: str
    wants_mail: bool
    has_device: bool
    wants_push: bool

    @property
    def works(self) -> bool:
        return bool(self.address and self.wants_mail) or (self.has_device and self.wants_push)


def reach_of(user: User) -> Reach:
    mail, push = Inbox.objects.values_list("mail", "push").get(pk=user.pk)
    return Reach(
        address=(settings.SENDS_MAIL and verified_address(user)) or "",
        wants_mail=mail != Inbox.Mail.OFF,
        # A subscription that has ended or keeps failing is deleted.
        has_device=selectors.endpoints(user, Channel.PUSH).exists(),
        wants_push=push,
    )


def is_unreachable(user: object) -> bool:
    """Whether to ask how to reach them. A program is never asked: it polls for its turns."""
    return isinstance(user, User) and not user.is_program and not reach_of(user).works
