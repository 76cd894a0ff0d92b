import json
from typing import Any

from accounts.sockets.base import LogSocket
from chinchon_site.core import pubsub
from chinchon_site.core.serializers import read_query
from games.contests import selectors, standings
from games.contests.models import Scoreboard
from games.contests.serializers import StandingsQuery


class StandingsSocket(LogSocket):
    """Each message carries the standings themselves, so a crowd of readers costs no query."""

    model = Scoreboard

    def admit(self) -> list[str]:
        contest_id = self.scope["url_route"]["kwargs"]["contest_id"]
        contest = selectors.visible_contest(contest_id, self.user, self.query.get("invite"))
        board = contest.boards.get(pool=read_query(StandingsQuery, self.query)["pool"])
        self.row_id = board.pk
        return [board.topic]

    def read(self) -> list[dict[str, Any]]:
        newer = Scoreboard.objects.filter(pk=self.row_id, version__gt=self.after)
        return [standings.summary(board) for board in newer.select_related("contest")]

    def present(self, entry: pubsub.Payload) -> str:
        return json.dumps(entry)

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        if payload is None:
            super()._on_message(None)
        else:
            self._take({payload["number"]: payload})
