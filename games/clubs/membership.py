"""Starting, joining and leaving a club."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth.authentication import recheck_sockets
from accounts.models import User
from accounts.screening.check import Screen
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Refused, Throttled
from chinchon_site.core.text import is_secret
from chinchon_site.core.transactions import write_transaction
from games.clubs import selectors
from games.clubs.models import Club, Member, Role, Season
from games.engine.rules import TRADITIONAL, Rules
from games.lobby.terms import Terms

MOST_MEMBERS = 1000
MOST_CLUBS = 50
NEW_CLUBS = Rate("clubs", 20, 3600)
CHANGES = Rate("club-changes", 300, 3600)


def lock(club_id: str) -> None:
    list(Club.objects.select_for_update(no_key=True).filter(pk=club_id).values_list("pk"))


@contextmanager
def acting(user: User, club_id: str) -> Iterator[Member]:
    """A transaction in which nobody else changes the club or its members."""
    with write_transaction():
        locked(user)
        lock(club_id)
        yield selectors.membership(club_id, user)


def start(user: User, rules: Rules = TRADITIONAL, **chosen: Any) -> Member:
    with write_transaction():
        if locked(user).is_guest:
            raise Refused("guest_account")
        _require_room_for_a_club(user)
        club = Club(rule_values=rules.to_dict(), named_by=user, **chosen)
        if not club.private:
            Screen(user).require("name", club.name)
        Terms(turn_seconds=club.turn_seconds, at_once=club.at_once).check()
        club.save(force_insert=True)
        Season.objects.create(club=club, started_at=club.created_at)
        return Member.objects.create(club=club, user=user, role=Role.OWNER)


def join(user: User, club_id: str, invite: object = None) -> Member:
    """Joining again changes nothing."""
    with write_transaction():
        locked(user)
        lock(club_id)
        club = selectors.visible_club(club_id, user, invite)
        if member := selectors.member_of(club_id, user):
            return member
        _require_room_for_a_club(user)
        if removal := club.removals.filter(user=user).first():
            if removal.invite == club.invite or not is_secret(invite, club.invite):
                raise Refused(
                    "forbidden", _("You were removed from this club. Ask for a new link.")
                )
            removal.delete()
        _require_room_in(club)
        return Member.objects.create(club=club, user=user)


def leave(user: User, club_id: str) -> None:
    with acting(user, club_id) as member:
        drop(member)


def drop(member: Member) -> None:
    """The caller holds the club's lock. An heir replaces an owner; with none, the club closes."""
    member.delete()
    recheck_sockets(member.user_id)
    if member.owns:
        if heir := heirs(member.club).first():
            set_role(heir, Role.OWNER)
        else:
            close(member.club)


def heirs(club: Club) -> QuerySet[Member]:
    """Best first: able to sign in, then not a guest, then an organiser, then longest a member."""
    gone = Exists(User.objects.gone().filter(pk=OuterRef("user")))
    others = club.members.exclude(role=Role.OWNER).annotate(gone=gone)
    return others.order_by("gone", "user__is_guest", "-role", "pk")


def set_role(member: Member, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])


def close(club: Club) -> None:
    """Its games stay with their players. The row is kept, because other rows refer to it."""
    club.members.all().delete()
    club.removals.all().delete()
    club.name, club.closed_at = "", timezone.now()
    club.save(update_fields=["name", "closed_at"])


def _require_room_in(club: Club) -> None:
    if club.members.count() >= MOST_MEMBERS:
        detail = _("This club is full: it has %(most)d members.") % {"most": MOST_MEMBERS}
        raise Refused("club_full", detail)


def _require_room_for_a_club(user: User) -> None:
    if settings.THROTTLE and user.memberships.count() >= MOST_CLUBS:
        detail = _("You are already in %(most)d clubs. Leave one first.")
        raise Throttled(60, detail % {"most": MOST_CLUBS})
