from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import GameRoute
from games.api.serializers import GameView
from games.play import more_time
from games.play.tables import locked_table


class MoreTime(GameRoute):
    workloads = {"POST": "play"}
    rates = {"POST": more_time.GIFTS}

    @extend_schema(request=None, responses=GameView)
    def post(self, request: Request, game_id: str) -> Response:
        """Gives the player whom I wait for another `turn_seconds`, and tells them.

        It is for friendly games between people, outside tournaments and contests. They must have at
        most `turn_seconds` left, and one turn can be lengthened three times. In a series it is
        given in every hand in which they are on turn.
        """
        with locked_table(game_id) as table:
            more_time.give(table, table.require_seat(self.user))
        return self.answer(table)
