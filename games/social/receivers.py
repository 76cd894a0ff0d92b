"""What becomes of offers and chat when an account closes or joins another."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.services.relations import ids_blocked_with
from accounts.services.signals import account_closing, guest_adopted
from chinchon_site.core.transactions import delete_batch
from games.lobby.selectors import reservations_of
from games.models import Reservation, Seat
from games.social import offers
from games.social.models import Bookmark, LastAnswers, Line, Mute


@receiver(account_closing)
def erase(user: User, **kwargs: Any) -> bool:
    theirs = reservations_of([user.pk])
    offers.call_off(offers.waiting() & theirs, by=user)
    Mute.objects.filter(Q(user=user) | Q(target=user)).delete()
    LastAnswers.objects.filter(user=user).delete()
    chat = Line.objects.filter(author=user), Bookmark.objects.filter(user=user)
    return any(map(delete_batch, [*chat, theirs]))


@receiver(guest_adopted)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """The account has the guest's seats by now. An offer between the two closes with the guest."""
    asked = list(offers.waiting().filter(user=guest).values_list("pk", flat=True))
    offered = reservations_of([user.pk]).values("game")
    movable = Reservation.objects.exclude(game__in=offered)
    seated = Seat.objects.filter(user=user).order_by().values("game")
    movable.filter(user=guest).exclude(answer="", game__in=seated).update(user=user)
    movable.filter(host=guest).update(host=user)
    offers.call_off(offers.waiting().filter(user=user, game__in=seated), by=user)
    offers.call_off(_offers_between(user, ids_blocked_with(user)), by=user)
    offers.announce(offers.waiting().filter(pk__in=asked, user=user))

    if not LastAnswers.objects.filter(user=user).exists():
        LastAnswers.objects.filter(user=guest).update(user=user)
    Line.objects.filter(author=guest).update(author=user)
    own_bookmarks = Bookmark.objects.filter(user=user).values("game")
    Bookmark.objects.filter(user=guest).exclude(game__in=own_bookmarks).update(user=user)
    for mute in Mute.objects.filter(user=guest).exclude(target=user):
        Mute.objects.get_or_create(user=user, target_id=mute.target_id)
    for mute in Mute.objects.filter(target=guest).exclude(user=user):
        Mute.objects.get_or_create(user_id=mute.user_id, target=user)


def _offers_between(user: User, others: Collection[int]) -> QuerySet[Reservation]:
    return offers.waiting().filter(_at_a_table_with([user.pk]), _at_a_table_with(others))


def _at_a_table_with(people: Collection[int]) -> Q:
    """Reservations at the tables that any of these has offered or been asked to."""
    return Q(game__in=reservations_of(people).values("game"))
