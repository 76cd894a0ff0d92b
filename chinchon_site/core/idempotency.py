"""The Idempotency-Key header."""

import re

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter

HEADER = "Idempotency-Key"
# A Structured Field string (RFC 8941), as the header's draft has it. Parameters mean nothing here.
QUOTED = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\])+)"(?:; *[a-z*].*)?')


def key_of(request: HttpRequest) -> str:
    """Without its quotes, if it has them. Empty if there is none."""
    sent = str(request.META.get("HTTP_IDEMPOTENCY_KEY", "")).strip()
    string = QUOTED.fullmatch(sent)
    return re.sub(r"\\(.)", r"\1", string[1]) if string else sent


def parameter(description: str) -> OpenApiParameter:
    return OpenApiParameter(HEADER, str, OpenApiParameter.HEADER, description=description)
