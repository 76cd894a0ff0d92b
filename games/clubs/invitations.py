"""Whether an invitation opens a club, or a table, a contest or a tournament that may be in one."""

from django.db.models import Q

from accounts.models import User
from chinchon_site.core.text import is_secret
from games.clubs.models import Club


def is_invited(user: User | None, invite: object, secret: str, in_club: str | None = None) -> bool:
    """A link to something in a club never works for someone who was removed from that club.

    After a removal, such links work for nobody until they have been renewed. The club's own link
    is checked with no `in_club`: it is renewed at once, and the new one is how to be let back in.
    """
    if not is_secret(invite, secret):
        return False
    barred = Q(links_due_at__isnull=False)
    if user:
        barred |= Q(removals__user=user)
    return not (in_club and Club.objects.filter(barred, pk=in_club).exists())
