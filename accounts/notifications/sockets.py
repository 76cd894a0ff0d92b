import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from accounts.notifications import feed, inbox, selectors
from accounts.notifications.serializers import NotificationFilter
from accounts.sockets.base import LogSocket
from chinchon_site.core import pubsub
from chinchon_site.core.refusals import NotAuthenticated
from chinchon_site.core.serializers import read_query


class InboxSocket(LogSocket):
    """The caller's notifications. With `?unread=true`, also the badge's count as it changes.

    `?except=GAME` is for a page that shows that game: it is left out of the count, and play there
    costs this socket no read. It then sends no notifications, as their numbers would have gaps.
    """

    _unread: dict[str, Any] | None = None

    @property
    def left_out(self) -> str | None:
        return self.query.get("except")

    def admit(self) -> list[str]:
        if self.user is None:
            raise NotAuthenticated
        self._filter = read_query(NotificationFilter, self.query)
        return [inbox.topic(self.user.pk)]

    def read(self) -> list[dict[str, Any]]:
        assert self.user
        if self.query.get("unread") == "true":
            self._unread = selectors.unread(self.user.pk, but=self.left_out)
        if self.left_out:
            return []
        with self.in_language_of_texts():
            return feed.first_page(feed.following(self.user.pk, self.after, **self._filter))

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        owners = {socket: socket.user.pk for socket in sockets if socket.user}
        totals = selectors.last_and_unread(set(owners.values()))
        return [socket for socket, owner in owners.items() if socket._lags(*totals[owner])]

    def _lags(self, last_number: int, unread: Counter[str]) -> bool:
        count = sum(number for game, number in unread.items() if game != self.left_out)
        badge_is_wrong = self._unread is not None and self._unread["count"] != count
        return badge_is_wrong or (last_number > self.after and not self.left_out)

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        if payload is None or payload["game"] != self.left_out:
            super()._on_message(None)

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._unread:
            await self._send_if_changed("unread", json.dumps({"type": "unread", **self._unread}))
