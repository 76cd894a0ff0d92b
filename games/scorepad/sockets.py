from collections.abc import Sequence
from typing import Any, Self

from accounts.sockets.base import LogSocket
from games.scorepad import pads
from games.scorepad.models import Pad


class PadSocket(LogSocket):
    """Says that the pad has a version beyond `after`. The caller then reads the pad again."""

    def admit(self) -> list[str]:
        pad = pads.find(self.scope["url_route"]["kwargs"]["code"])
        self.pad_id = pad.id
        return [pad.topic]

    def read(self) -> list[dict[str, Any]]:
        newer = Pad.objects.filter(pk=self.pad_id, version__gt=self.after)
        return [{"number": n, "type": "changed"} for n in newer.values_list("version", flat=True)]

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        followed = Pad.objects.filter(pk__in={socket.pad_id for socket in sockets})
        versions = dict(followed.values_list("pk", "version"))
        return [socket for socket in sockets if versions.get(socket.pad_id) != socket.after]
