import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

from django.db.models import F

from accounts.notifications.sockets import InboxSocket
from chinchon_site.core import pubsub
from games.models import TABLE_ID, Game
from games.play.tables import games_at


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
        rows = list(soonest_first.values_list("waiting_for", "pk", TABLE_ID, "at_once"))
        for owner, game, table, _at_once in rows:
            waiting[owner].append((game, table))
        # The other hands of the series on the screen are the same game, and not the next one.
        series = {table for *_, table, at_once in rows if at_once}
        table_of = dict(games_at(series).values_list("pk", TABLE_ID)) if series else {}

        def next_for(socket: Self, owner: int) -> str | None:
            here = table_of.get(socket.left_out, socket.left_out)
            return next((game for game, table in waiting[owner] if table != here), None)

        return {socket: next_for(socket, owner) for socket, owner in owners.items()}

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        super()._on_message(payload)
        if payload and self.query.get("games") == "1":
            self._pass_on({"type": "games"})

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._next:
            await self._send_if_changed("next", json.dumps(self._next))
