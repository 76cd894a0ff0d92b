"""Verification and password mail. It is queued, so a mail server that is down fails no request."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from accounts.models import PendingMail, User
from accounts.notifications.inbox import DELIVERY_JOB, locked
from accounts.notifications.models import Channel
from chinchon_site.core.jobs import wake
from chinchon_site.core.refusals import Refused


def require_mail() -> None:
    """For a request whose whole point is a mail."""
    if not settings.SENDS_MAIL:
        raise Refused("mail_off")


def queue(
    user: User, address: str, subject: StrOrPromise, template: str, path: str, **more: str
) -> None:
    """Writes a mail in the person's language around a link to `path`."""
    if not settings.SENDS_MAIL:
        return
    context = {"name": user.username, "link": settings.SITE_URL + path, **more}
    with translation.override(user.language), locked(user.pk) as inbox:
        body = render_to_string(template, context).strip() + "\n"
        mail = PendingMail.objects.create(
            user=user, address=address, subject=str(subject), body=body
        )
        inbox.deliveries.create(channel=Channel.MAIL, account_mail=mail, due_at=timezone.now())
        wake(DELIVERY_JOB)


def forget(user: User) -> None:
    with locked(user.pk):
        PendingMail.objects.filter(user=user).delete()
