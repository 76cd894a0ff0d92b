from django.utils import timezone

from accounts.auth import neighbours
from accounts.models import HeldName, UsedKey, User
from accounts.services import closing, guests
from chinchon_site.core.jobs import handle_due, job
from chinchon_site.core.transactions import delete_in_batches, repeat

HOUR = 3600


@job(every_seconds=HOUR, queue="slow")
def close_forgotten_guests() -> None:
    open_guests = User.objects.filter(is_guest=True, closed_at=None)
    long_ago = timezone.now() - guests.KEPT_UNSEEN
    handle_due(open_guests, "last_seen_at", guests.close_if_forgotten, until=long_ago)


@job(every_seconds=60, queue="slow")
def erase_closed_accounts() -> None:
    def erase(user_id: int) -> None:
        # Its batches are long and nobody waits for them, so moves get most of the time.
        repeat(lambda: closing.erase_more(user_id), pause=3)

    handle_due(User.objects.all(), "erase_at", erase)


@job(every_seconds=HOUR, queue="slow")
def forget_held_names() -> None:
    delete_in_batches(HeldName.objects.filter(until__lte=timezone.now()))


@job(every_seconds=HOUR, queue="slow")
def forget_members_addresses() -> None:
    neighbours.release_members()


@job(every_seconds=HOUR, queue="slow")
def forget_idempotency_keys() -> None:
    delete_in_batches(UsedKey.objects.filter(expires__lte=int(timezone.now().timestamp())))
