from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from chinchon_site.core.paging import CURSOR, list_of
from games.programs import selectors
from games.programs.serializers import OnlineProgram


class Programs(PublicRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(OnlineProgram))
    def get(self, request: Request) -> Response:
        """The programs that are online, best first.

        One is online while it listens to its notifications: by a socket, by calls with `wait`, or
        by a webhook whose last delivery did not fail.
        """
        page = selectors.online_programs(request, self.caller)
        return page.response(lambda program: OnlineProgram(program).data)
