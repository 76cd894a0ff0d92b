"""Files that grow with a player's past, written while they are sent."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

AS_DJANGO_DOES = DjangoJSONEncoder().default
OPTIONS = orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2


def download(name: str, content_type: str, parts: Iterator[bytes]) -> StreamingHttpResponse:
    """Makes each part in this call's language and time zone: other requests run between parts."""
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def next_part() -> bytes | None:
        with translation.override(language), timezone.override(zone):
            return next(parts, None)

    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(iter(next_part, None), content_type, headers=headers)


def json_parts(value: Any) -> Iterator[bytes]:
    """An iterator, alone or within dictionaries, is written as a list, an item at a time."""
    if isinstance(value, dict):
        yield b"{"
        for count, (key, inner) in enumerate(value.items()):
            yield b"," * bool(count) + b"\n" + orjson.dumps(key) + b": "
            yield from json_parts(inner)
        yield b"\n}"
    elif isinstance(value, Iterator):
        yield b"["
        for count, item in enumerate(value):
            yield b"," * bool(count) + b"\n" + orjson.dumps(item, AS_DJANGO_DOES, OPTIONS)
        yield b"]"
    else:
        yield orjson.dumps(value, AS_DJANGO_DOES, OPTIONS)
