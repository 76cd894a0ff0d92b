"""Which accounts have shared a browser or an IP address. A classroom shares an address too."""

from collections import defaultdict

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.auth.browsers import browser_key
from accounts.models import User
from chinchon_site.core.rates import Rate, client_address
from chinchon_site.core.refusals import Throttled
from chinchon_site.core.transactions import write_transaction
from games.models import DAY
from games.moderation.models import Trace

# A script could send a new cookie with every call.
MOST_TRACES = 1000
NEW_TRACES = Rate("traces", 30, DAY)


def note(user: User, request: HttpRequest) -> None:
    """Writes once a day for each account, browser and address."""
    address = salted_hmac("trace", client_address(request), algorithm="sha256").hexdigest()[:32]
    browser = browser_key(request)
    if cache.get(noted := f"traced:{user.pk}:{address}:{browser}"):
        return
    try:
        NEW_TRACES.spend(user.pk)
    except Throttled:
        return
    cache.set(noted, True, DAY)
    digests = {Trace.Kind.ADDRESS: address, Trace.Kind.BROWSER: browser}
    with write_transaction():
        is_open = User.objects.locking().filter(pk=user.pk, closed_at=None).exists()
        if is_open and Trace.objects.filter(user=user).count() < MOST_TRACES:
            Trace.objects.bulk_create(
                [Trace(user=user, kind=kind, digest=key) for kind, key in digests.items() if key],
                update_conflicts=True,
                unique_fields=["user", "digest"],
                update_fields=["seen_at"],
            )


def linked_accounts(user: User) -> dict[int, list[Trace.Kind]]:
    """For each other account's id, what it has shared with `user`, a browser first."""
    own = Trace.objects.filter(user=user).values("digest")
    shared = Trace.objects.filter(digest__in=own).exclude(user=user)
    links = defaultdict(list)
    for kind in Trace.Kind:
        for other in shared.filter(kind=kind).values_list("user", flat=True).distinct():
            links[other].append(kind)
    return dict(links)
