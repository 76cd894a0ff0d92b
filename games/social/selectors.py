"""What the people whom someone follows are playing."""

from django.db.models import QuerySet

from accounts.models import User
from accounts.services.relations import ids_blocked_with
from games.lobby import selectors
from games.models import Game, Seat, Status


def games_followed(user: User) -> QuerySet[Game]:
    """Their public games in play, and their tables at which this person could sit."""
    theirs = Seat.objects.filter(user__in=user.follows_made.values("target"), game__ended_at=None)
    games = selectors.visible_games(None).filter(
        pk__in=theirs.order_by().values("game"), part_of=None
    )
    barred = Seat.objects.filter(user__in=ids_blocked_with(user), game__status=Status.OPEN)
    return (
        games.exclude(seats__user=user)
        .exclude(reservations__answer="")
        .exclude(pk__in=barred.order_by().values("game"))
    )
