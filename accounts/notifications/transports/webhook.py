"""Webhooks, signed as the Standard Webhooks specification says."""

import base64
import hmac
import json
import secrets
import time
from dataclasses import replace

from accounts.auth.invites import without_invites
from accounts.models import Scope
from accounts.notifications import feed, selectors, wording
from accounts.notifications.transports import outbound
from accounts.notifications.transports.message import Message, Outcome, Send

SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def prepare(message: Message) -> Send:
    [delivery], endpoint = message.deliveries, message.endpoint
    assert endpoint
    notification = delivery.notification
    with wording.as_read_by(message.inbox.user):
        data = feed.present([notification])[0] if notification else {}
    payload = {
        "type": delivery.type,
        "timestamp": selectors.timestamp((notification or delivery).created_at),
        "data": data,
    }
    text = json.dumps(payload)
    if endpoint.authorization and Scope.PLAY not in endpoint.authorization.scopes:
        text = without_invites(text)
    body = text.encode()
    message_id, now = delivery.webhook_id, str(int(time.time()))
    key = base64.b64decode(endpoint.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }

    def send() -> Outcome:
        outcome = outbound.post(endpoint.url, body, headers)
        return replace(outcome, final=True, gone=True) if outcome.status == 410 else outcome

    return send
