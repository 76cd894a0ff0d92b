"""Verification and password mail. It is queued, so a mail server that is down fails no request."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from accounts.models import PendingMail, User
from chinchon_site.core.jobs import wake
from chinchon_site.core.transactions import write_transaction

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=1)
# With each wait twice the last, the final one is about 17 hours in.
MOST_ATTEMPTS = 11


def queue(user: User, address: str, subject: StrOrPromise, template: str, path: str) -> None:
    """Writes a mail in the person's language around a link to `path`."""
    context = {"name": user.username, "link": settings.SITE_URL + path}
    with translation.override(user.language), write_transaction():
        body = render_to_string(template, context).strip() + "\n"
        PendingMail.objects.create(user=user, address=address, subject=str(subject), body=body)
        wake("send_account_mail")


def send(mail_id: int) -> None:
    """Books the next attempt first, which is also the lease, and forgets the mail once sent."""
    now = timezone.now()
    with write_transaction():
        mail = PendingMail.objects.select_for_update().filter(pk=mail_id, due_at__lte=now).first()
        if mail is None:
            return
        mail.due_at = now + FIRST_RETRY * 2**mail.attempts
        mail.attempts += 1
        mail.save()
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.address]).send()
    except (OSError, ValueError) as error:
        # The error's own text may quote the address.
        logger.warning("Mail %s, attempt %s: %s", mail_id, mail.attempts, type(error).__name__)
        if mail.attempts < MOST_ATTEMPTS:
            return
    with write_transaction():
        mail.delete()
