"""Someone's friends: those whom they have played or follow."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.services.relations import ids_blocked_with
from games.models import Seat, Status


def seats_shared_with(user: User) -> QuerySet[Seat]:
    """Every seat, their own too, of their games that have begun and were not cancelled."""
    begun = (Status.PLAYING, Status.FINISHED)
    seats = Seat.objects.filter(game__seats__user=user, game__status__in=begun, game__part_of=None)
    return seats.order_by()


def friends_of(user: User, seats: QuerySet[Seat] | None = None) -> QuerySet[User]:
    """Leaves out blocked, closed and suspended accounts. `seats` narrows the games that count."""
    seats = seats_shared_with(user) if seats is None else seats
    known = seats.values("user").union(user.follows_made.values("target"))
    gone = User.objects.gone().filter(pk=OuterRef("pk"))
    friends = User.objects.filter(~Exists(gone), pk__in=known)
    return friends.exclude(pk__in=[user.pk, *ids_blocked_with(user)])


def with_friends(user: User) -> Q:
    """For rows that have a `user`: this person's and their friends'."""
    # As one set, so that the database starts from it rather than reading every row.
    myself = User.objects.filter(pk=user.pk).values("pk")
    return Q(user__in=friends_of(user).values("pk").union(myself))
