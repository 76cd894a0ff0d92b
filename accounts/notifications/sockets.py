import json
from collections.abc import Sequence
from typing import Any, Self

from accounts.notifications import inbox, selectors
from accounts.sockets.base import LogSocket
from chinchon_site.core.refusals import NotAuthenticated


class InboxSocket(LogSocket):
    """The caller's notifications. With `?unread=true`, also the badge's count as it changes."""

    _unread: dict[str, Any] | None = None
    _unread_sent: dict[str, Any] | None = None

    def admit(self) -> list[str]:
        if self.user is None:
            raise NotAuthenticated
        return [inbox.topic(self.user.pk)]

    def read(self) -> list[dict[str, Any]]:
        assert self.user
        if self.query.get("unread") == "true":
            self._unread = selectors.unread(self.user.pk)
        return selectors.following(self.user.pk, self.after)

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        owners = {socket: socket.user.pk for socket in sockets if socket.user}
        totals = selectors.last_and_unread(set(owners.values()))
        return [socket for socket, owner in owners.items() if socket._lags(*totals[owner])]

    def _lags(self, last_number: int, unread: int) -> bool:
        badge_is_wrong = self._unread is not None and self._unread["count"] != unread
        return last_number > self.after or badge_is_wrong

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._unread and self._unread != self._unread_sent:
            self._unread_sent = self._unread
            await self.send(json.dumps({"type": "unread", **self._unread}))
