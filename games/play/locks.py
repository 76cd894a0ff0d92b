"""The order of locks, and taking them for a transaction that changes several games.

Every transaction takes its locks in this order, and rows of one kind by id:
accounts; a new name, a quick-match queue or the heartbeat; games; seats; ratings; scoreboards;
inboxes. The hands of a series have one lock between them: that of the table's own game.

Changing games one by one would lock a game or a rating while an inbox is held already, and so
deadlock with a move elsewhere. Such a transaction therefore takes all its locks first.
"""

from django.db.models import QuerySet

from accounts.models import User
from accounts.notifications import inbox
from games.models import TABLE_ID, Game, Reservation, Seat
from games.play.signals import games_locked


def unfinished_game_ids(user: User) -> list[str]:
    """In the order in which they are to be locked. A series is there once."""
    games = Game.objects.filter(seats__user=user, ended_at=None, part_of=None).order_by("pk")
    return list(games.values_list("pk", flat=True))


def lock_games(games: QuerySet[Game]) -> None:
    list(_own_games(games).select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_everything_at(games: QuerySet[Game], *people: User) -> None:
    """Locks the games, their seats and ratings, and the inboxes of their players and `people`."""
    lock_games(games)
    # `seen.mark_seen` writes to a seat and then to an inbox, without taking the game's lock.
    own = _own_games(games)
    hands = own.values("pk").union(Game.objects.filter(part_of__in=own).values("pk"), all=True)
    list(Seat.objects.filter(game__in=hands).select_for_update(no_key=True).values_list("pk"))
    unfinished = own.filter(ended_at=None)
    games_locked.send(Game, games=unfinished)
    seated = Seat.objects.filter(game__in=unfinished).values_list("user", flat=True)
    asked = Reservation.objects.filter(game__in=unfinished).values_list("user", flat=True)
    inbox.lock_all({*seated, *asked, *(person.pk for person in people)})


def _own_games(games: QuerySet[Game]) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=games.values_list(TABLE_ID))
