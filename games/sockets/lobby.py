from collections.abc import Sequence
from typing import Self

from django.conf import settings
from django.utils.translation import get_language
from rest_framework import serializers

from accounts.sockets.base import LogSocket
from chinchon_site.core.serializers import Serializer, read_query
from games.lobby.board import FOR_PROGRAMS, PAGES, Choice
from games.lobby.selectors import PACES
from games.sockets.lobby_feed import Reader, feed


class ChangesQuery(Serializer):
    pace = serializers.ChoiceField(list(PACES), default="")
    page = serializers.ChoiceField(list(PAGES), default="")
    language = serializers.ChoiceField(settings.LANGUAGES, default=get_language)
    have = serializers.CharField(max_length=2000, default="")


class LobbySocket(LogSocket):
    """Sends what has changed among the public tables."""

    _reader: Reader | None = None

    def admit(self) -> list[str]:
        if self._reader is None:
            asked = read_query(ChangesQuery, self.query)
            layout = PAGES.get(asked["page"], FOR_PROGRAMS)
            choice = Choice(layout, asked["language"], asked["pace"])
            self._reader = Reader(self.user, choice, asked["have"])
        self._reader.user = self.user
        return []

    async def connect(self) -> None:
        await super().connect()
        if self._reader and self._sender:
            feed.add(self._reader, self._wakeup)

    async def disconnect(self, code: int) -> None:
        if self._reader:
            feed.remove(self._reader)
        await super().disconnect(code)

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        return []  # The feed rechecks the lobby once for them all.

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._reader and (text := self._reader.next_message()):
            await self.send(text)
