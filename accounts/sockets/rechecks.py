"""Finds the sockets of this process that may have missed a message, and wakes them.

A few queries cover hundreds of sockets. Each that is woken checks its access and reads its log.
"""

from collections import defaultdict
from collections.abc import Sequence

from accounts.auth.authentication import valid_credentials
from accounts.models import User
from accounts.sockets.base import LogSocket, open_sockets

# How long a lost message can keep a socket waiting.
RECHECK_SECONDS = 30
BATCH = 500


def recheck_all() -> None:
    by_kind: defaultdict[type[LogSocket], list[LogSocket]] = defaultdict(list)
    for socket in tuple(open_sockets):
        socket.renew_slot()
        by_kind[type(socket)].append(socket)
    for kind, sockets in by_kind.items():
        for start in range(0, len(sockets), BATCH):
            batch = sockets[start : start + BATCH]
            for socket in {*kind.maybe_behind(batch), *_maybe_signed_out(batch)}:
                socket.recheck()


def _maybe_signed_out(sockets: Sequence[LogSocket]) -> list[LogSocket]:
    users = {socket: socket.user for socket in sockets if socket.user}
    active = User.objects.filter(pk__in={user.pk for user in users.values()}, is_active=True)
    passwords = dict(active.values_list("pk", "password"))
    valid = valid_credentials({socket.credential for socket in users})
    return [
        socket
        for socket, user in users.items()
        if socket.credential not in valid or passwords.get(user.pk) != user.password
    ]
