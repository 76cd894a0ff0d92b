from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from accounts.auth import browsers
from accounts.auth.authentication import signed_in
from accounts.auth.bans import Suspended
from games.moderation import links


class Moderation(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Notes where an account posts from, except while it plays: a move pays for no query."""
        is_api, match = request.path.startswith("/api/"), request.resolver_match
        if request.method != "POST" or response.status_code >= 400 or match is None:
            return response
        is_play = is_api and "game_id" in match.kwargs and not match.route.endswith("/join/")
        if not is_play and (user := signed_in(request)):
            if not is_api:
                browsers.ensure_mark(request)
            links.note(user, request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A suspended player who signs in is taken to the reason."""
        return redirect(error.path) if isinstance(error, Suspended) else None
