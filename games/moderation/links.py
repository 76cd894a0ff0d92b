"""Which accounts have shared a browser or an IP address. A classroom shares an address too."""

from collections import defaultdict

from accounts.models import User
from games.moderation.models import Trace


def linked_accounts(user: User) -> dict[int, set[str]]:
    """For each other account's id, what it has shared with `user`: kinds of `Trace`."""
    own = Trace.objects.filter(user=user).values("digest")
    shared = Trace.objects.filter(digest__in=own).exclude(user=user)
    links = defaultdict(set)
    for other, kind in shared.values_list("user", "kind").distinct():
        links[other].add(kind)
    return dict(links)
