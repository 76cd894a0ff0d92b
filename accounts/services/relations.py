"""Following, blocking and reporting other players."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.auth import rates
from accounts.models import Block, Follow, Report, User
from accounts.services.signals import player_blocked
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.transactions import write_transaction


def blocked_between(user: User, other_ids: Iterable[int | None]) -> bool:
    """Whether `user` blocks any of them, or any of them blocks `user`."""
    others = [pk for pk in other_ids if pk is not None]
    either_way = Q(user=user, target__in=others) | Q(target=user, user__in=others)
    return Block.objects.filter(either_way).exists()


def ids_blocked_with(user: User) -> set[int]:
    """Everyone whom `user` blocks or is blocked by."""
    pairs = Block.objects.filter(Q(user=user) | Q(target=user)).values_list("user", "target")
    return {pk for pair in pairs for pk in pair} - {user.pk}


def follow(user: User, target: User) -> None:
    rates.RELATIONS.spend_by(user)
    with write_transaction():
        lock_pair(user, target)
        if blocked_between(user, [target.pk]):
            raise Refused("blocked", _("You cannot follow this player."))
        Follow.objects.get_or_create(user=user, target=target)


def unfollow(user: User, target: User) -> None:
    with write_transaction():
        Follow.objects.filter(user=user, target=target).delete()


def block(user: User, target: User) -> None:
    """Also ends any following between the two."""
    rates.RELATIONS.spend_by(user)
    with write_transaction():
        lock_pair(user, target)
        Follow.objects.filter(user__in=[user, target], target__in=[user, target]).delete()
        if Block.objects.get_or_create(user=user, target=target)[1]:
            player_blocked.send(User, user=user, target=target)


def unblock(user: User, target: User) -> None:
    with write_transaction():
        Block.objects.filter(user=user, target=target).delete()


def report(
    user: User | None,
    target: User,
    reason: str,
    comment: str = "",
    game: str = "",
    quote: str = "",
    subject: str = Report.Subject.PLAYER,
    subject_id: str = "",
) -> Report:
    """Sending the same report again, while it is open, adds nothing to the queue.

    With no `user` it is from a signed-out visitor, whom the caller must limit.
    """
    if user:
        rates.REPORTS.spend_by(user)
    fields: dict[str, Any] = {"reporter": user, "reason": reason, "comment": comment, "game": game}
    fields |= {"quote": quote, "subject": subject, "subject_id": subject_id, "suspicion": ""}
    if subject == Report.Subject.PLAYER:  # They may change their name before a moderator looks.
        fields["evidence"] = {"name": target.nickname or target.username}
    with write_transaction():
        if user:
            lock_pair(user, target)
        elif not User.objects.locking().filter(pk=target.pk, closed_at=None).first():
            raise NotFound
        same = target.reports_received.filter(status=Report.Status.OPEN, **fields)
        return same.first() or target.reports_received.create(**fields)


def hand_over(guest: User, user: User) -> None:
    """Moves a guest's relations to `user`, including blocks and reports against the guest."""
    new_id = {guest.pk: user.pk}
    for model in (Block, Follow):
        rows = model.objects.filter(Q(user=guest) | Q(target=guest))
        for one, other in rows.values_list("user", "target"):
            if user.pk not in (one, other):
                model.objects.get_or_create(
                    user_id=new_id.get(one, one), target_id=new_id.get(other, other)
                )
    barred = ids_blocked_with(user)
    Follow.objects.filter(
        Q(user=user, target__in=barred) | Q(target=user, user__in=barred)
    ).delete()
    guest.reports_made.update(reporter=user)
    guest.reports_received.update(target=user)


def forget(user: User) -> None:
    """Reports that they made stay for the moderators, without the comment."""
    for model in (Block, Follow):
        model.objects.filter(Q(user=user) | Q(target=user)).delete()
    user.reports_received.all().delete()
    user.reports_made.update(comment="")


def lock_pair(user: User, target: User) -> None:
    if user == target:
        raise Refused("own_account")
    if len(User.objects.locking().filter(pk__in=[user.pk, target.pk], closed_at=None)) < 2:
        raise NotFound
