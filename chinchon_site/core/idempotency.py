"""The Idempotency-Key header. Whoever stores a key says for how long it holds."""

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter

HEADER = "Idempotency-Key"


def key_of(request: HttpRequest) -> str:
    """Empty if there is none."""
    return str(request.META.get("HTTP_IDEMPOTENCY_KEY", "")).strip()


def parameter(description: str) -> OpenApiParameter:
    return OpenApiParameter(HEADER, str, OpenApiParameter.HEADER, description=description)
