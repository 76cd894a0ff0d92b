"""What becomes of a person's clubs when their account closes, is suspended or is merged."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, get_args

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.notifications import titles
from accounts.notifications.announcements import AUDIENCES
from accounts.notifications.lapsing import STILL_OPEN
from accounts.services.signals import account_closing, guest_adopted, player_gone
from chinchon_site.core.transactions import delete_batch
from games.clubs import membership, news, selectors
from games.clubs.models import Club, Member, Removal, Role
from games.models import Game, Status

AUDIENCES.update(dict.fromkeys(get_args(news.News), news.audience))
STILL_OPEN["club_table"] = Game.objects.filter(status=Status.OPEN)


@receiver(account_closing)
def leave_clubs(user: User, **kwargs: Any) -> bool:
    for member in _locked(user.memberships.all()):
        membership.drop(member)
    named = Club.objects.filter(named_by=user)
    # Deleting a suspended account must not bring back the names that were hidden.
    named.filter(named_by__is_active=False).update(private=True)
    named.update(named_by=None)
    return delete_batch(Removal.objects.filter(user=user)) or user.memberships.exists()


@receiver(player_gone)
def pass_clubs_on(user: User, **kwargs: Any) -> None:
    """An owner who can no longer sign in stays a member, and one who can becomes the owner."""
    for owner in _locked(user.memberships.filter(role=Role.OWNER)):
        if heir := membership.heirs(owner.club).exclude(user__in=User.objects.gone()).first():
            membership.set_role(owner, Role.MEMBER)
            membership.set_role(heir, Role.OWNER)


@receiver(guest_adopted)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """The account takes the guest's clubs and removals, so signing in undoes no removal."""
    Club.objects.filter(named_by=guest).update(named_by=user)
    removed_from = Removal.objects.filter(user=user).values("club")
    for member in _locked(guest.memberships.exclude(club__in=removed_from)):
        own = selectors.member_of(member.club_id, user)
        if own and (own.owns or not member.organises):
            continue
        if own:
            own.delete()
        member.user = user
        member.save(update_fields=["user"])
    theirs = Removal.objects.filter(user=guest).exclude(club__in=removed_from)
    theirs.exclude(club__in=selectors.club_ids(user)).update(user=user)


@titles.source("club")
def club_names(ids: Collection[str], reader: int) -> Iterable[tuple[str, str]]:
    """Someone who is no longer in a private club does not learn what it is called now."""
    public = Q(private=False) & ~Q(named_by__is_active=False)
    visible = public | Q(pk__in=Member.objects.filter(user=reader).values("club"))
    return Club.objects.filter(visible, pk__in=ids).values_list("pk", "name")


def _locked(members: QuerySet[Member]) -> Iterator[Member]:
    """Locks each member's club in turn, and reads the member again under that lock."""
    clubs = members.order_by("club").values_list("club", flat=True)
    for club_id in list(clubs[: membership.MOST_CLUBS]):
        membership.lock(club_id)
        yield from members.filter(club=club_id).select_related("club")
