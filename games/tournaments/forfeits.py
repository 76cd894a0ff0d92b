"""A group of the site's league has no organiser to remove someone who has stopped playing."""

from collections import Counter

from django.db.models import Q

from accounts.notifications.models import Notification
from games.models import Seat, Status
from games.play.stakes import TIMEOUTS_TO_ABANDON, TIMEOUTS_TO_FORFEIT
from games.play.tables import games_at
from games.tournaments import entering
from games.tournaments.models import Tournament, Withdrawal

FORFEITS_TO_WITHDRAW = 2


def withdraw(tournament: Tournament) -> bool:
    """A game that both abandon counts too. Otherwise two absent players would shield each other."""
    if tournament.organiser_id:
        return False
    ended = tournament.pairings.exclude(result="").exclude(game=None)
    abandoned = Q(missed__gte=TIMEOUTS_TO_ABANDON, game__status=Status.CANCELLED)
    seats = Seat.objects.filter(
        Q(missed__gte=TIMEOUTS_TO_FORFEIT) | abandoned,
        game__in=games_at(list(ended.values_list("game", flat=True))),
    )
    rows = seats.values_list("user", "game", "game__part_of")
    lost = Counter(user for user, _table in {(user, own or game) for user, game, own in rows})
    absent = [user for user, count in lost.items() if count >= FORFEITS_TO_WITHDRAW]
    entrants = tournament.entrants.filter(user__in=absent)
    return entering.withdraw(entrants, Withdrawal.FORFEITED, Notification.Type.LEAGUE_WITHDRAWN)
