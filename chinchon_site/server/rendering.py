from collections.abc import Mapping
from typing import Any

import orjson
from rest_framework.renderers import JSONRenderer
from rest_framework.utils.encoders import JSONEncoder

# DRF still writes what is no JSON type, such as times and lazy texts.
AS_DRF_DOES = JSONEncoder().default
OPTIONS = orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_NON_STR_KEYS


class QuickJSONRenderer(JSONRenderer):
    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        try:
            return b"" if data is None else orjson.dumps(data, AS_DRF_DOES, OPTIONS)
        except orjson.JSONEncodeError:  # Such as a named tuple, or a number beyond 64 bits.
            return bytes(super().render(data, accepted_media_type, renderer_context))
