import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from django.conf import settings
from django.utils.translation import get_language
from rest_framework import serializers

from accounts.sockets.base import LogSocket, open_sockets
from chinchon_site.core.serializers import Serializer, read_query
from games.lobby.board import FOR_PROGRAMS, PAGES, Choice
from games.lobby.selectors import PACES
from games.play.topics import LOBBY
from games.sockets.lobby_feed import Reader, feed


class ChangesQuery(Serializer):
    pace = serializers.ChoiceField(list(PACES), default="")
    page = serializers.ChoiceField(list(PAGES), default="")
    language = serializers.ChoiceField(settings.LANGUAGES, default=get_language)
    have = serializers.CharField(max_length=2000, default="")


class LobbySocket(LogSocket):
    """Says that the public tables have changed, or with `?changes=1` sends what changed."""

    _reader: Reader | None = None
    _telling: asyncio.Task[None] | None = None

    def admit(self) -> list[str]:
        if self.query.get("changes") != "1":
            return [LOBBY]
        if self._reader is None:
            asked = read_query(ChangesQuery, self.query)
            layout = PAGES.get(asked["page"], FOR_PROGRAMS)
            choice = Choice(layout, asked["language"], asked["pace"])
            self._reader = Reader(self.user, choice, asked["have"])
        self._reader.user = self.user
        return []

    async def connect(self) -> None:
        await super().connect()
        if self._reader and self in open_sockets:
            feed.add(self._reader)
            self._telling = asyncio.create_task(self._tell(self._reader))

    async def disconnect(self, code: int) -> None:
        if self._reader and self._telling:
            feed.remove(self._reader)
            self._telling.cancel()
        await super().disconnect(code)

    async def _tell(self, reader: Reader) -> None:
        with suppress(OSError, RuntimeError):  # The caller went away during a send.
            while True:
                await self.send(await reader.next_message())

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        return []
