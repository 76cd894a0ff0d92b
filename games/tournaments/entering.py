"""Entering a tournament, and leaving it."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import bans
from accounts.models import Sanction, User
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Refused, Throttled
from games.models import Status
from games.play import work
from games.tournaments.changes import changing
from games.tournaments.formats import schedule
from games.tournaments.formats.fixtures import LEAGUE, SWISS
from games.tournaments.models import REMOVALS, UNFINISHED, Entrant, Tournament, Withdrawal

MOST_ENTRANTS = 256
MOST_IN_A_LEAGUE = 64
MOST_ENTERED = 50
ENTRIES = Rate("tournament-entries", 60, 600)


def join(tournament_id: str, user: User) -> None:
    """The caller has checked that `user` may see it. Joining twice changes nothing."""
    with changing(tournament_id) as tournament:
        locked(user)
        entrant = tournament.entrants.filter(user=user).first()
        if entrant and not entrant.withdrawn:
            return
        if entrant and entrant.withdrawn in REMOVALS:
            raise Refused("forbidden", _("The organiser has removed you from this tournament."))
        if entrant:
            raise Refused("tournament_started", _("You have left the tournament."))
        if tournament.in_person:
            raise Refused("forbidden", _("It is played in person: ask the organiser to add you."))
        if tournament.rated and user.is_guest:
            raise Refused("account_needed")
        if tournament.rated:
            bans.require_none(user, Sanction.Kind.RATED)
        require_room(tournament, 1)
        entered = Entrant.objects.filter(user=user, withdrawn="", tournament__status__in=UNFINISHED)
        entered = entered.exclude(tournament__organiser=None)
        if settings.THROTTLE and entered.count() >= MOST_ENTERED:
            detail = _("You are already in %(count)d tournaments. Leave one first.")
            raise Throttled(60, detail % {"count": MOST_ENTERED})
        # Charged now, because a refusal when the tables open would stall everyone's tournament.
        hands = tournament.at_once or 1
        work.charge_for_seats(user, _seats_added_by_an_entrant(tournament) * hands)
        tournament.entrants.create(user=user)


def _seats_added_by_an_entrant(tournament: Tournament) -> int:
    def seats_for(players: int) -> int:
        rounds = schedule.plan(tournament.format, players, tournament.seats, tournament.rounds)
        return sum(map(sum, rounds))

    players = max(1, tournament.participants.count())
    return max(1, seats_for(players + 1) - seats_for(players))


def leave(tournament_id: str, user: User) -> None:
    with changing(tournament_id) as tournament:
        own = tournament.participants.filter(user=user)
        if not own.exists():
            raise Refused("not_a_player", _("You are not in this tournament."))
        require_unfinished(tournament)
        take_out(tournament, own, Withdrawal.LEFT)


def take_out(tournament: Tournament, entrants: QuerySet[Entrant], why: str) -> bool:
    """Deletes them before the start, and withdraws them after it. Returns whether any were in."""
    if tournament.status == Status.OPEN:
        return bool(entrants.delete()[0])
    return withdraw(entrants, why)


def withdraw(entrants: QuerySet[Entrant], why: str, news: str = "") -> bool:
    """Returns whether any were still in. `news` is the notification that those will get."""
    still_in = entrants.filter(withdrawn="")
    return bool(still_in.update(withdrawn=why, withdrawn_at=timezone.now(), news=news or F("news")))


def takes_latecomers(tournament: Tournament) -> bool:
    """A Swiss does until its last round is paired. They start in the next, with no points."""
    under_way = tournament.format == SWISS and tournament.status == Status.PLAYING
    return under_way and not tournament.pairings.filter(round=tournament.rounds or 0).exists()


def require_room(tournament: Tournament, count: int) -> None:
    if not takes_latecomers(tournament):
        require_open(tournament)
    most = MOST_IN_A_LEAGUE if tournament.format == LEAGUE else MOST_ENTRANTS
    if tournament.participants.count() + count > most:
        detail = _("This tournament takes %(count)d players at most.")
        raise Refused("tournament_full", detail % {"count": most})


def require_open(tournament: Tournament) -> None:
    require_unfinished(tournament)
    if tournament.status != Status.OPEN:
        raise Refused("tournament_started")


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refused("tournament_over")
