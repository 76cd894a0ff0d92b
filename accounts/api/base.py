"""The base classes of the API's views."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any

from django.utils import translation
from rest_framework.exceptions import ParseError
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.auth.authentication import require_scope, signed_in
from accounts.models import Scope, Token, User
from chinchon_site.core.paging import LOG_PAGE
from chinchon_site.core.rates import Rate, client_address
from chinchon_site.core.refusals import Invalid, NotAuthenticated
from chinchon_site.core.serializers import Serializer, read_query, validate
from chinchon_site.core.waits import WAITING, Wait, read_wait
from chinchon_site.core.workloads import Workload


class Route(APIView):
    """Errors come in a fixed order: rate limit, authentication, scope, then the handler's."""

    rates: Mapping[str, Rate] = {}
    workloads: Mapping[str, Workload] = {}
    # The scope that a token needs to write, and to read.
    scope: str = Scope.PLAY
    read_scope: str = Scope.READ

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except NotAuthenticated:  # A wrong token is rate-limited by address, as no token is.
            if rate := self.rates.get(request.method or ""):
                rate.spend(client_address(request))
            raise

    def check_permissions(self, request: Request) -> None:
        if rate := self.rates.get(request.method or ""):
            rate.spend_for(request)
        super().check_permissions(request)
        if self.caller:
            needed = self.read_scope if request.method in SAFE_METHODS else self.scope
            require_scope(request.auth, needed)

    @property
    def caller(self) -> User | None:
        return signed_in(self.request)

    @property
    def user(self) -> User:
        if self.caller is None:
            raise NotAuthenticated
        return self.caller

    @cached_property
    def authorization_id(self) -> int | None:
        """Identifies the calling app, if any. It is loaded on demand, since moves never need it."""
        if not isinstance(token := self.request.auth, Token):
            return None
        for found in Token.objects.filter(pk=token.pk).values_list("authorization", flat=True):
            return found
        raise NotAuthenticated

    def body(self, serializer: type[Serializer], *, partial: bool = False) -> dict[str, Any]:
        return validate(serializer, dict(self.request.data), partial)

    def body_with_invite(
        self, serializer: type[Serializer], find: Callable[[object], object]
    ) -> dict[str, Any]:
        """If the body is invalid, runs `find` first, so that outsiders get 404 and not 400."""
        try:
            return self.body(serializer)
        except (ParseError, Invalid):
            find(self.request.data.get("invite"))
            raise

    def query(self, serializer: type[Serializer]) -> dict[str, Any]:
        return read_query(serializer, self.request.query_params)

    def in_language_of_texts(self) -> AbstractContextManager[None]:
        """For `text`: the language that the request names, or else the account's."""
        if self.caller and "Accept-Language" not in self.request.headers:
            return translation.override(self.caller.language)
        return nullcontext()

    def log_page(
        self, entries: list[dict[str, Any]], topic: str, has_news: Callable[[], bool]
    ) -> Response:
        """Answers with up to LOG_PAGE numbered entries; `after` is the cursor.

        With `wait`, the server holds an empty page back until `topic` has a message and `has_news`.
        """
        if (seconds := read_wait(self.request.query_params)) and not entries:
            self.request.META[WAITING] = Wait(seconds, self.caller, topic, has_news)
        following = None
        if len(entries) >= LOG_PAGE:
            here = self.request.build_absolute_uri()
            following = replace_query_param(here, "after", entries[-1]["number"])
        return Response({"results": entries, "next": following})


class ManagedRoute(Route):
    """Needs the scope `manage` even to read."""

    scope = read_scope = Scope.MANAGE


class PublicRoute(Route):
    permission_classes = [AllowAny]
