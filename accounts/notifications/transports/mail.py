"""One mail for all the notifications that wait for a person, or one about their account."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.notifications import preferences, wording
from accounts.notifications.models import Failure, Notification
from accounts.notifications.timing import TURNS
from accounts.notifications.transports import smtp
from accounts.notifications.transports.message import Message, Outcome, Send
from accounts.services.selectors import verified_address


def prepare(message: Message) -> Send:
    if written := message.deliveries[0].account_mail:
        mail = EmailMultiAlternatives(written.subject, written.body, to=[written.address])
    elif address := verified_address(message.inbox.user):
        with wording.as_read_by(message.inbox.user):
            mail = _compose(message, address)
    else:
        return lambda: Outcome(Failure.REJECTED, final=True)
    host = urlsplit(settings.SITE_URL).hostname
    mail.extra_headers["Message-ID"] = f"<{message.deliveries[-1].message_id.hex}@{host}>"
    mail.extra_headers["Auto-Submitted"] = "auto-generated"
    return lambda: smtp.send(mail)


def _compose(message: Message, address: str) -> EmailMultiAlternatives:
    user, site = message.inbox.user, settings.SITE_URL
    news = [delivery.notification for delivery in message.deliveries if delivery.notification]
    # Lists each waiting game once, using its reminder if it has one.
    waiting = message.inbox.notifications.filter(outdated=False, slow=True, type__in=TURNS)
    turns = {
        turn.game: turn
        for turn in sorted([*waiting, *news], key=lambda notification: notification.number)
        if turn.type in TURNS
    }
    soonest_first = sorted(turns.values(), key=lambda n: (n.deadline is None, n.deadline))
    others = [notification for notification in news if notification.type not in TURNS]
    lines = wording.lines([*soonest_first, *others])
    unsubscribe = site + reverse("unsubscribe", args=[preferences.unsubscribe_token(user.pk)])
    context = {
        "name": user.display_name,
        "language": user.language,
        "time_zone": user.time_zone,
        "has_times": any(line.time_limit for line in lines),
        "lines": lines,
        "site": site,
        "unsubscribe": unsubscribe,
    }
    mail = EmailMultiAlternatives(
        " ".join(_subject([line for line in lines if line.notification in news], turns).split()),
        render_to_string("notifications/mail.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    mail.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
    return mail


def _subject(news: list[wording.Line], turns: dict[str, Notification]) -> str:
    for line in news:
        if line.notification.type == Notification.Type.REMINDER:
            return line.text
    if len(news) == 1 or (len(turns) == 1 and news and news[0].notification.type in TURNS):
        return news[0].text
    if turns:
        return ngettext(
            "%(count)d game is waiting for you", "%(count)d games are waiting for you", len(turns)
        ) % {"count": len(turns)}
    return news[-1].text
