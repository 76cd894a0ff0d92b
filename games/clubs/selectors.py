"""Who is in which club, and who may see it."""

from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from accounts.models import User
from chinchon_site.core.refusals import NotFound
from games.clubs.invitations import is_invited
from games.clubs.models import Club, ClubGame, Member, Removal


def member_of(club_id: str | None, user: User | None) -> Member | None:
    if user is None or not club_id:
        return None
    return Member.objects.select_related("club", "user").filter(club=club_id, user=user).first()


def is_member(club_id: str | None, user: User | None) -> bool:
    return user is not None and Member.objects.filter(club=club_id or "", user=user).exists()


def was_removed(club_id: str | None, user: User | None) -> bool:
    return bool(club_id and user) and Removal.objects.filter(club=club_id, user=user).exists()


def membership(club_id: str, user: User | None) -> Member:
    """Answers 404 to anyone who is not a member, so that they learn nothing of the club."""
    if member := member_of(club_id, user):
        return member
    raise NotFound


def chosen_club(club_id: str | None, user: User | None) -> Club | None:
    """The club that a new contest or tournament is for, if any. Only a member may choose it."""
    return membership(club_id, user).club if club_id else None


def member_named(club: Club, username: str) -> Member:
    members = club.members.select_related("user")
    if member := members.filter(user__in=User.objects.named(username)).first():
        return member
    raise NotFound


def memberships_of(user: User) -> QuerySet[Member]:
    """Each with its club, and that club's number of members as `size`."""
    others = Member.objects.filter(club=OuterRef("club")).values("club").annotate(size=Count("pk"))
    own = user.memberships.select_related("club")
    return own.annotate(size=Subquery(others.values("size"))).order_by("pk")


def club_ids(user: User) -> QuerySet[Member, Any]:
    return Member.objects.filter(user=user).values("club")


def club_of(game_id: str, user: User) -> str | None:
    """The id of the club that a game is in, if `user` is a member."""
    found = ClubGame.objects.filter(game=game_id, club__members__user=user)
    return found.values_list("club", flat=True).first()


def visible_club(club_id: str, user: User | None, invite: object = None) -> Club:
    club = Club.objects.select_related("named_by").filter(pk=club_id, closed_at=None).first()
    if club and (
        club.is_public or is_invited(user, invite, club.invite) or is_member(club_id, user)
    ):
        return club
    raise NotFound
