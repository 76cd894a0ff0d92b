"""Keeps invites from tokens and apps that lack the scope `play`.

An invite works for any account, so whoever read one could take a seat or join a private club.
They are removed from the finished JSON, which covers every field, link and line of chat at once.
"""

import re
from collections.abc import Mapping
from typing import Any

from rest_framework.renderers import JSONRenderer

from accounts.models import Scope, Token

INVITE = re.compile(r'("invite": ?"|[?&]invite=)(\w+)')


def without_invites(json: str, known: str | None = None) -> str:
    """Empties all but the one that the caller sent, which a list's `next` must keep.

    >>> without_invites('{"invite": "a1", "url": "/c/?invite=a1", "next": "/t/?invite=b2"}', "b2")
    '{"invite": "", "url": "/c/?invite=", "next": "/t/?invite=b2"}'
    """
    return INVITE.sub(lambda found: found[0] if found[2] == known else found[1], json)


class ScopedJSONRenderer(JSONRenderer):
    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        body: bytes = super().render(data, accepted_media_type, renderer_context)
        request = (renderer_context or {}).get("request")
        if request and isinstance(request.auth, Token) and Scope.PLAY not in request.auth.scopes:
            return without_invites(body.decode(), request.query_params.get("invite")).encode()
        return body
