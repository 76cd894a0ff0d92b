import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

from django.db.models import F

from accounts.notifications.sockets import InboxSocket
from chinchon_site.core import pubsub
from games.models import Game


class MySocket(InboxSocket):
    """The inbox, with two options for a player's games. Both need only the inbox's topic.

    `?next=1` adds the game that waits for the caller and whose time ends first. `?games=1` adds a
    hint whenever one of the caller's games changes.
    """

    _next: dict[str, Any] | None = None

    def read(self) -> list[dict[str, Any]]:
        if self.query.get("next") == "1":
            self._next = {"type": "next", "game": self._next_games([self])[self]}
        return super().read()

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        games = cls._next_games([socket for socket in sockets if socket._next])
        wrong = [each for each, game in games.items() if each._next and each._next["game"] != game]
        return [*super().maybe_behind(sockets), *wrong]

    @classmethod
    def _next_games(cls, sockets: Sequence[Self]) -> dict[Self, str | None]:
        owners = {socket: socket.user.pk for socket in sockets if socket.user}
        games = Game.objects.filter(waiting_for__in=set(owners.values()))
        soonest_first = games.order_by(F("deadline").asc(nulls_last=True), "pk")
        waiting = defaultdict(list)
        for owner, game in soonest_first.values_list("waiting_for", "pk"):
            waiting[owner].append(game)
        return {
            socket: next((game for game in waiting[owner] if game != socket.left_out), None)
            for socket, owner in owners.items()
        }

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        super()._on_message(payload)
        if payload and self.query.get("games") == "1":
            self._pass_on({"type": "games"})

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._next:
            await self._send_if_changed("next", json.dumps(self._next))
