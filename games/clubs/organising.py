"""What a club's organisers may do, and what only its owner may."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.screening.check import Screen
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.clubs import membership, selectors, tables
from games.clubs.models import Club, Member, Role
from games.clubs.signals import member_removed
from games.engine.rules import Rules
from games.lobby.terms import Terms
from games.models import HOUR, new_invite

RENEWAL_RETRIED_AFTER = timedelta(seconds=10)


def require_organiser(member: Member) -> None:
    if not member.organises:
        raise Refused("forbidden", _("Only the club's organisers can do that."))


def require_owner(member: Member) -> None:
    if not member.owns:
        raise Refused("forbidden", _("Only the club's owner can do that."))


def may_remove(member: Member, other: Member) -> bool:
    return other != member and (member.owns or (member.organises and not other.organises))


def change(user: User, club_id: str, rules: Rules | None = None, **chosen: Any) -> Member:
    with membership.acting(user, club_id) as member:
        require_organiser(member)
        club = member.club
        if chosen.get("private", club.private) != club.private:
            require_owner(member)
        name, private = chosen.get("name", club.name), chosen.get("private", club.private)
        if name != club.name or (club.private and not private):
            chosen["named_by"] = user
            if not private:
                Screen(user).require("name", name)
        if rules:
            chosen["rule_values"] = rules.to_dict()
        if chosen.get("turn_seconds", club.turn_seconds) < HOUR:
            chosen.setdefault("at_once", None)
        for field, value in chosen.items():
            setattr(club, field, value)
        Terms(turn_seconds=club.turn_seconds, at_once=club.at_once).check()
        club.save(update_fields=chosen)
    return member


def renew_invite(user: User, club_id: str) -> Member:
    return change(user, club_id, invite=new_invite())


def remove(user: User, club_id: str, username: str) -> None:
    """Every link that they knew is renewed, or they could come back by it as a guest."""
    with membership.acting(user, club_id) as member:
        club = member.club
        other = selectors.member_named(club, username)
        if other == member:
            membership.drop(member)
            return
        require_organiser(member)
        if not may_remove(member, other):
            require_owner(member)
        club.removals.update_or_create(user=other.user, defaults={"invite": club.invite})
        club.invite = new_invite()
        club.links_due_at = timezone.now() + RENEWAL_RETRIED_AFTER
        club.save(update_fields=["invite", "links_due_at"])
        membership.drop(other)
    # Afterwards, since no other row may be locked while the club's is held.
    renew_links(club_id)


def renew_links(club_id: str) -> None:
    """Finishes a removal. If the process stops halfway, a job calls it again."""
    due_at = Club.objects.get(pk=club_id).links_due_at
    tables.shut_out_the_removed(club_id)
    member_removed.send(Club, club_id=club_id)
    with write_transaction():
        # A later removal has set another time, and is still to be finished.
        Club.objects.filter(pk=club_id, links_due_at=due_at).update(links_due_at=None)


def change_member(
    user: User, club_id: str, username: str, role: str = "", notify: bool | None = None
) -> Member:
    """Making another the owner hands the club over, and leaves the old owner an organiser."""
    with membership.acting(user, club_id) as member:
        other = selectors.member_named(member.club, username)
        if notify is not None:
            if other != member:
                raise Refused("forbidden", _("Each member chooses whether to be told."))
            other.notify = notify
            other.save(update_fields=["notify"])
        if role and role != other.role:
            require_owner(member)
            if other == member:
                raise Refused("forbidden", _("Hand the club over to someone else first."))
            if role == Role.OWNER:
                if other.user.is_guest or not other.user.is_active:
                    raise Refused("forbidden", _("A club's owner needs an account in use."))
                membership.set_role(member, Role.ORGANISER)
            membership.set_role(other, role)
    return other


def close(user: User, club_id: str) -> None:
    with membership.acting(user, club_id) as member:
        require_owner(member)
        membership.close(member.club)
