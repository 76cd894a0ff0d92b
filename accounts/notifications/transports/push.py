"""Web Push. pywebpush encrypts and signs, and outbound.py sends the request."""

import hashlib
import json
import logging
import re
import time
from copy import copy
from dataclasses import replace
from datetime import timedelta
from email.utils import parseaddr
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from py_vapid import Vapid

from accounts.notifications import selectors, series, wording
from accounts.notifications.models import Notification
from accounts.notifications.transports import outbound
from accounts.notifications.transports.message import Message, Outcome, Send

logger = logging.getLogger(__name__)

AUTH_BYTES = 16
SIGNATURE_SECONDS = 12 * 3600
# The TTL of a message with no deadline: how long it is kept for a device that is offline.
LIFE = timedelta(days=1)
# With a TTL of 0, a device that is not connected at that instant never hears.
SHORTEST_LIFE = timedelta(minutes=1)
# Apple answers 403 unless the contact is at a name that can exist on the internet.
PUBLIC_NAME = re.compile(
    r".+\.(?!(?:localhost|localdomain|local|internal|lan|arpa|invalid|test|example)$)[a-z][\w-]+"
)
NO_CONTACT = "mailto:no-reply@example.com"


def public_key() -> str:
    """The `applicationServerKey` that a browser subscribes with."""
    return _encode_key(_vapid(settings.PUSH_KEY).public_key)


def read_keys(p256dh: str, auth: str) -> tuple[str, str]:
    """A subscription's keys in base64url. Raises ValueError unless they can encrypt."""
    point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    if len(secret) != AUTH_BYTES:
        raise ValueError
    return _encode_key(key), urlsafe_base64_encode(secret)


def prepare(message: Message) -> Send:
    # It brings in aiohttp and requests, which a process that never pushes can do without.
    from pywebpush import WebPusher

    delivery, endpoint = message.deliveries[0], message.endpoint
    assert endpoint
    notification = _to_show(message)
    with wording.as_read_by(message.inbox.user):
        payload = _payload(notification)
    keys = {"p256dh": endpoint.public_key, "auth": endpoint.secret}
    pusher = WebPusher({"endpoint": endpoint.url, "keys": keys})
    body = pusher.encode(json.dumps(payload).encode())["body"]
    deadline = notification and notification.deadline
    life = deadline - message.leased_at if deadline else LIFE
    audience = "{0.scheme}://{0.netloc}".format(urlsplit(endpoint.url))
    period = int(time.time()) // (SIGNATURE_SECONDS // 2)
    about = payload.get("about", payload["url"])
    headers = {
        **_authorization(settings.PUSH_KEY, audience, _contact(), period),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(max(life, SHORTEST_LIFE).total_seconds())),
        "Urgency": "high" if deadline else "normal",
        # A newer message about a game replaces one that the service still holds.
        "Topic": hashlib.sha256(f"{endpoint.secret} {about}".encode()).hexdigest()[:32],
    }

    def send() -> Outcome:
        outcome = outbound.post(endpoint.url, body, headers)
        if outcome.status in (404, 410):
            return replace(outcome, final=True, gone=True)
        if outcome.status and 300 <= outcome.status < 500 and outcome.status not in (408, 429):
            # A 401 or 403 is about our key or contact. The rest of the address is a secret.
            logger.warning("%s refused %s with %d", endpoint.host, delivery, outcome.status)
            return replace(outcome, final=True)
        return outcome

    return send


def _to_show(message: Message) -> Notification | None:
    """For a series, the most pressing news, with the link and deadline of a hand that waits."""
    if not message.notifications:
        return None
    news = series.most_pressing(message.notifications)
    if news.series and (turns := selectors.turns_in(news.series, news.inbox_id)):
        turn = series.most_pressing(turns)
        news = copy(news)
        news.link, news.deadline = turn.path, turn.deadline
    return news


def _payload(notification: Notification | None) -> dict[str, str]:
    if notification is None:
        title, url = _("Notifications work on this device"), reverse("notification-settings")
        return {"title": title, "body": "", "url": url}
    [line] = wording.lines([notification])
    payload = {"title": line.text, "body": line.time_limit, "url": notification.path}
    return payload | {"about": notification.series} if notification.series else payload


@lru_cache(maxsize=256)
def _authorization(key: str, audience: str, contact: str, period: int) -> dict[str, str]:
    """Cached for a `period`, half the token's life: push services ask for it to be reused."""
    claims = {"aud": audience, "sub": contact, "exp": int(time.time()) + SIGNATURE_SECONDS}
    return dict(_vapid(key).sign(claims))


def _contact() -> str:
    """Where a push service can reach the operator."""
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https" and PUBLIC_NAME.fullmatch(site.hostname or ""):
        return f"https://{site.hostname}"
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    is_public = PUBLIC_NAME.fullmatch(sender.partition("@")[2].lower())
    return f"mailto:{sender}" if is_public else NO_CONTACT


@lru_cache(maxsize=1)
def _vapid(key: str) -> Any:
    vapid = Vapid.from_raw(key.encode())
    vapid.conf["no-strict"] = True  # Its pattern for the contact refuses some valid addresses.
    return vapid


def _encode_key(key: ec.EllipticCurvePublicKey) -> str:
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
