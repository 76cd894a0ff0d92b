"""Handing a mail to the operator's mail server, and what its refusals mean."""

import logging
import re
import smtplib
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from accounts.notifications.models import Failure
from accounts.notifications.transports.message import Outcome

logger = logging.getLogger(__name__)

FULL_DOMAIN_NAME = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]*")
ENHANCED_CODE = re.compile(r"[45]\.[1-9]\d{0,2}\.\d{1,3}\b")
# RFC 3463 and 7505: no such mailbox or domain, or one that takes no mail. 5.1.7 and 5.1.8 are about
# the sender, and Postfix says 5.1.0 of the sender too.
BAD_RECIPIENT = {"5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1", "5.2.2"}
# Exim and others give no enhanced code, and answer 550 for these faults of ours too.
ABOUT_US = re.compile(
    r"relay|auth|log ?in|sender|\bfrom\b|helo|ehlo|spf|spam|block|black ?list|policy|limit",
    re.IGNORECASE,
)


class EmailBackend(smtp.EmailBackend):
    """Django greets with the machine's name, often `localhost`, which strict servers refuse."""

    def connection_class(self, *address: Any, **options: Any) -> smtplib.SMTP:
        connection = (smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP)(*address, **options)
        assert connection.sock
        connection.local_hostname = _own_name(connection.sock.getsockname()[0])
        return connection


def _own_name(own_address: str) -> str:
    """RFC 5321, 4.1.4: a full domain name or, for want of one, our address in brackets."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    if FULL_DOMAIN_NAME.fullmatch(host):
        return host
    return f"[IPv6:{own_address}]" if ":" in own_address else f"[{own_address}]"


def send(mail: EmailMessage) -> Outcome:
    """Only a refusal of the recipient is final. The operator can mend the rest."""
    try:
        mail.send()
    except smtplib.SMTPRecipientsRefused as refusal:
        [(status, reply)] = refusal.recipients.values()
        text = _without_addresses(reply, mail)
        outcome = Outcome(Failure.REJECTED, status, final=_is_about_recipient(status, text))
    except smtplib.SMTPResponseException as refusal:
        text = _without_addresses(refusal.smtp_error, mail)
        outcome = Outcome(Failure.REJECTED, refusal.smtp_code if refusal.smtp_code > 0 else None)
    except (OSError, ValueError) as error:  # Django raises the second for a malformed address.
        text = _without_addresses(f"{type(error).__name__}: {error}", mail)
        outcome = Outcome(Failure.UNREACHABLE)
    else:
        return Outcome()
    if not outcome.final:
        logger.warning("The mail server took no mail: %s %s", outcome.status or "-", text)
    return outcome


def _is_about_recipient(status: int, text: str) -> bool:
    """Servers often report a bad login, sender or relay only in their reply to RCPT TO."""
    if enhanced := ENHANCED_CODE.match(text):
        return status >= 500 and enhanced[0] in BAD_RECIPIENT
    return status in (550, 551) and not ABOUT_US.search(text)


def _without_addresses(reply: bytes | str, mail: EmailMessage) -> str:
    """Hides addresses and links from the log. A spam filter may quote the mail's secret link."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    mailbox = re.escape(mail.to[0].rpartition("@")[0])
    private = re.compile(rf"@|://|^\W*{mailbox}\W*$", re.IGNORECASE)
    return " ".join("[hidden]" if private.search(word) else word for word in text.split())
