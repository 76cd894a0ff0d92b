from collections.abc import Sequence
from typing import Any, Self

from accounts.sockets.base import LogSocket
from games.tournaments import selectors
from games.tournaments.models import Tournament


class TournamentSocket(LogSocket):
    """Says that there is a version beyond `after`, and where the caller is now playing."""

    def admit(self) -> list[str]:
        self.tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        tournament = selectors.visible(self.tournament_id, self.user, self.query.get("invite"))
        own = [tournament.topic_of(self.user)] if self.user else []
        return own if self.query.get("only") == "mine" else [tournament.topic, *own]

    def read(self) -> list[dict[str, Any]]:
        newer = Tournament.objects.filter(pk=self.tournament_id, version__gt=self.after)
        if (version := newer.values_list("version", flat=True).first()) is None:
            return []
        game = selectors.game_of(self.tournament_id, self.user)
        return [{"number": version, "type": "changed", "game": game}]

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        followed = Tournament.objects.filter(pk__in={socket.tournament_id for socket in sockets})
        versions = dict(followed.values_list("pk", "version"))
        return [one for one in sockets if versions.get(one.tournament_id) != one.after]
