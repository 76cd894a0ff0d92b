from collections.abc import Sequence
from typing import Self

from accounts.sockets.base import LogSocket
from games.play.topics import LOBBY


class LobbySocket(LogSocket):
    """Says only that the public tables have changed."""

    def admit(self) -> list[str]:
        return [LOBBY]

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        return []
