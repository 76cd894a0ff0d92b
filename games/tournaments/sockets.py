from typing import Any

from accounts.sockets.base import LogSocket
from games.tournaments import selectors
from games.tournaments.models import Tournament


class TournamentSocket(LogSocket):
    """Says that there is a version beyond `after`, and where the caller is now playing."""

    model = Tournament
    row_id: str

    def admit(self) -> list[str]:
        self.row_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        tournament = selectors.visible(self.row_id, self.user, self.query.get("invite"))
        own = [tournament.topic_of(self.user)] if self.user else []
        return own if self.query.get("only") == "mine" else [tournament.topic, *own]

    def read(self) -> list[dict[str, Any]]:
        newer = Tournament.objects.filter(pk=self.row_id, version__gt=self.after)
        if (version := newer.values_list("version", flat=True).first()) is None:
            return []
        game = selectors.game_of(self.row_id, self.user)
        return [{"number": version, "type": "changed", "game": game}]
