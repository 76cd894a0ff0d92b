from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route
from accounts.base.throttle import Rate
from games.history.api import answers
from games.history.records import ended_table, record_of

WHOLE_LOGS = Rate("whole-logs", 300, 60)


class LookBack(Route):
    permission_classes = [AllowAny]
    rates = {"GET": WHOLE_LOGS}


class Record(LookBack):
    @extend_schema(responses=answers.GameRecord)
    def get(self, request: Request, game_id: str) -> Response:
        """A game that is over, with its seed and every card. `chinchon verify` checks it."""
        return Response(record_of(ended_table(game_id, self.caller)))
