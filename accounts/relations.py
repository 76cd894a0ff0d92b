"""Following, blocking and reporting other players."""

from collections.abc import Iterable

from django.db.models import Q

from accounts.models import Block, User


def blocked_between(user: User, other_ids: Iterable[int | None]) -> bool:
    """Whether `user` blocks any of them, or any of them blocks `user`."""
    others = [pk for pk in other_ids if pk is not None]
    either_way = Q(user=user, target__in=others) | Q(target=user, user__in=others)
    return Block.objects.filter(either_way).exists()


def ids_blocked_with(user: User) -> set[int]:
    """Everyone whom `user` blocks or is blocked by."""
    pairs = Block.objects.filter(Q(user=user) | Q(target=user)).values_list("user", "target")
    return {pk for pair in pairs for pk in pair} - {user.pk}
