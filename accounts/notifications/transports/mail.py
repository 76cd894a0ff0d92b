"""One mail for all the notifications that wait for a person, or one about their account."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.notifications import preferences, series, wording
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
    news = message.notifications
    # Lists each waiting game once, using its reminder if it has one.
    waiting = message.inbox.notifications.filter(outdated=False, slow=True, type__in=TURNS)
    turns = _soonest_first([*waiting, *news])
    lines = wording.lines([*turns, *series.merged(each for each in news if each.type not in TURNS)])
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
        " ".join(_subject(news, turns).split()),
        render_to_string("notifications/mail.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    mail.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
    return mail


def _soonest_first(notifications: list[Notification]) -> list[Notification]:
    """The turns among them, one for each game."""
    in_order = sorted(notifications, key=lambda each: each.number)
    latest = {each.game: each for each in in_order if each.type in TURNS}
    return sorted(series.merged(latest.values()), key=lambda n: (n.deadline is None, n.deadline))


def _subject(news: list[Notification], turns: list[Notification]) -> str:
    if news[0].series and all(each.series == news[0].series for each in news):
        news = [series.most_pressing(news)]
    new_turns = _soonest_first(news)
    if reminders := [each for each in new_turns if each.type == Notification.Type.REMINDER]:
        main = reminders[0]
    elif len(turns) == 1 and new_turns:
        main = new_turns[0]
    elif turns and len(news) > 1:
        return ngettext(
            "%(count)d game is waiting for you", "%(count)d games are waiting for you", len(turns)
        ) % {"count": len(turns)}
    else:
        main = news[-1]
    return wording.lines([main])[0].text
