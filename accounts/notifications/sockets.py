import json
from typing import Any

from accounts.base.refusals import NotAuthenticated
from accounts.base.sockets import LogSocket
from accounts.notifications import inbox, selectors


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

    async def _send_news(self) -> None:
        await super()._send_news()
        if self._unread and self._unread != self._unread_sent:
            self._unread_sent = self._unread
            await self.send(json.dumps({"type": "unread", **self._unread}))
