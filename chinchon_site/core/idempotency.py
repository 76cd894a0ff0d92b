"""The Idempotency-Key header. Whoever stores a key says for how long it holds."""

import re

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter

HEADER = "Idempotency-Key"
# A Structured Field string (RFC 8941), as the header's draft has it. Parameters mean nothing here.
QUOTED = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\])+)"(?:; *[a-z*].*)?')


def as_sent(request: HttpRequest) -> str:
    return str(request.META.get("HTTP_IDEMPOTENCY_KEY", "")).strip()


def key_of(request: HttpRequest) -> str:
    """Without its quotes, if it has them. Empty if there is none."""
    sent = as_sent(request)
    string = QUOTED.fullmatch(sent)
    return re.sub(r"\\(.)", r"\1", string[1]) if string else sent


def spellings(key: str) -> list[str]:
    """Release 0.2 stored a key as it was sent."""
    return [key, '"' + re.sub(r'["\\]', r"\\\g<0>", key) + '"']


def parameter(description: str) -> OpenApiParameter:
    return OpenApiParameter(HEADER, str, OpenApiParameter.HEADER, description=description)
