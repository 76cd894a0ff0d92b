from typing import Any

from accounts.sockets.base import LogSocket
from games.scorepad import pads
from games.scorepad.models import Pad


class PadSocket(LogSocket):
    """Says that the pad has a version beyond `after`. The caller then reads the pad again."""

    model = Pad

    def admit(self) -> list[str]:
        pad = pads.find(self.scope["url_route"]["kwargs"]["code"])
        self.row_id = pad.id
        return [pad.topic]

    def read(self) -> list[dict[str, Any]]:
        newer = Pad.objects.filter(pk=self.row_id, version__gt=self.after)
        return [{"number": n, "type": "changed"} for n in newer.values_list("version", flat=True)]
