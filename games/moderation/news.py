"""Telling players what was decided, and moderators that reports wait."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Report
from accounts.notifications import account_mail, inbox
from accounts.services.selectors import verified_address
from chinchon_site.core.transactions import lock_name, write_transaction
from games.moderation import role

BETWEEN_MAILS = timedelta(hours=6)
SUBJECT = _("Reports are waiting for a moderator")


def tell(user_id: int, news: str, link: str = "") -> None:
    link = link or reverse("sanctions")
    inbox.post([inbox.NewNotification(user_id, news, "", slow=True, link=link)])


def mail_moderators() -> None:
    """One mail covers every report since the last, and no report is mailed about twice."""
    now = timezone.now()
    new = Report.objects.filter(status=Report.Status.OPEN, mailed_at=None)
    if not new.exists():
        return
    with write_transaction():
        lock_name("mail to moderators")
        if Report.objects.filter(mailed_at__gt=now - BETWEEN_MAILS).exists():
            return
        new.update(mailed_at=now)
        for moderator in role.moderators().order_by("pk"):
            waiting = role.waiting_for(moderator)
            if waiting.filter(mailed_at=now).exists() and (address := verified_address(moderator)):
                template, path, count = "moderation/waiting.txt", reverse("desk"), waiting.count()
                account_mail.queue(moderator, address, SUBJECT, template, path, count=str(count))
