"""What an organiser does. The caller must call `require_organiser` first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import neighbours
from accounts.models import User
from accounts.notifications.models import Notification
from accounts.screening.check import Screen
from accounts.services.idempotency import find_repeat
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, Refused, Throttled
from chinchon_site.core.transactions import write_transaction
from games.clubs.models import Club
from games.clubs.news import announce
from games.lobby.terms import Terms
from games.models import Status, new_game_id, new_invite
from games.tournaments import changes, entering, pad_results, results, roll, rounds, selectors
from games.tournaments.formats.fixtures import LEAGUE, SWISS
from games.tournaments.models import TABLE_TERMS, UNFINISHED, Ruling, Tournament, Withdrawal

MOST_ORGANISED = 20
MOST_SHARED_ORGANISED = 60
MOST_ROUNDS = 20
NEW_TOURNAMENTS = Rate("tournaments", 30, 3600)
RULINGS = Rate("tournament-changes", 600, 600)
FURTHEST_START = timedelta(days=365)
LONGEST_WAIT_TO_START = timedelta(days=90)
REMINDER = timedelta(minutes=15)


@dataclass(frozen=True)
class Plan:
    """What is chosen on creating a tournament."""

    format: str
    terms: Terms
    name: str = ""
    rounds: int | None = None
    starts_at: datetime | None = None
    in_person: bool = False
    allow_vacation: bool = False
    names: Sequence[str] = ()

    def check(self) -> None:
        terms, now = self.terms, timezone.now()
        untimely = self.starts_at and not now < self.starts_at < now + FURTHEST_START
        faults = [
            ("seats", self.format == LEAGUE and terms.seats != 2, _("A league is for two seats.")),
            ("rounds", self.format != SWISS and self.rounds, _("Only a Swiss takes `rounds`.")),
            ("starts_at", untimely, _("Choose a time in the future, within a year.")),
            ("bots", terms.bots, _("A tournament has no bots.")),
            ("rated", self.in_person and terms.rated, _("Games with real cards are unrated.")),
            ("at_once", self.in_person and terms.at_once, _("Real cards are one hand at a time.")),
            ("names", self.names and not self.in_person, _("Names are for playing in person.")),
        ]
        if errors := {field: [fault] for field, applies, fault in faults if applies}:
            raise Invalid(errors)
        terms.check()


def is_private(chosen: bool | None, club: Club | None, in_person: bool) -> bool:
    """Always in a private club. Otherwise the default is private in a club, or in person."""
    return bool(club and club.private) or (bool(club or in_person) if chosen is None else chosen)


def create(user: User, plan: Plan, club: Club | None = None, key: str = "") -> str:
    """Returns its id. The same `key` with the same plan gives the same one for a day."""
    key, new_id = key and f"{key} {plan} {club and club.pk}", new_game_id()
    own = Tournament.objects.filter(organiser=user)
    with write_transaction():
        locked(user)
        if earlier := find_repeat(user.pk, key, result=new_id):
            return earlier.result
        if settings.THROTTLE and own.filter(status__in=UNFINISHED).count() >= MOST_ORGANISED:
            detail = _("You are already running %(count)d tournaments. Finish or cancel one first.")
            raise Throttled(60, detail % {"count": MOST_ORGANISED})
        unfinished = Tournament.objects.filter(status__in=UNFINISHED)
        neighbours.require_room(user, unfinished, "organiser", MOST_SHARED_ORGANISED)
        plan.check()
        if not plan.terms.private:
            Screen(user).require("name", plan.name)
        now, start = timezone.now(), plan.starts_at
        tournament = Tournament.objects.create(
            id=new_id,
            organiser=user,
            club=club,
            name=plan.name,
            format=plan.format,
            rounds=plan.rounds,
            in_person=plan.in_person,
            allow_vacation=plan.allow_vacation,
            seats=plan.terms.seats,
            rule_values=plan.terms.rules.to_dict(),
            **{name: getattr(plan.terms, name) for name in TABLE_TERMS},
            starts_at=start,
            remind_at=start - REMINDER if start and start - REMINDER > now else None,
            expires_at=None if start else now + LONGEST_WAIT_TO_START,
        )
        if plan.names:
            roll.enter(tournament, plan.names)
        for moment in filter(None, [tournament.remind_at, plan.starts_at, tournament.expires_at]):
            changes.wake(tournament.id, moment)
        if club:
            announce(club.id, user, "club_tournament", tournament.get_absolute_url())
    return tournament.id


def require_organiser(tournament: Tournament, user: User | None) -> None:
    if not tournament.is_organised_by(user):
        raise Refused("forbidden", _("Only the organiser can do that."))


def start(tournament_id: str) -> None:
    """Pairs the first round before it returns. The job opens the tables."""
    with changes.changing(tournament_id) as tournament:
        entering.require_open(tournament)
        if tournament.participants.count() < 2:
            raise Refused("too_few_entrants")
        rounds.begin(tournament)
    rounds.pair(tournament_id)


def cancel(tournament_id: str) -> None:
    with changes.changing(tournament_id) as tournament:
        entering.require_unfinished(tournament)
        rounds.cancel(tournament)
        tournament.rulings.create(kind=Ruling.Kind.CANCELLATION)


def remove(tournament_id: str, entrant_id: int) -> None:
    """A private tournament gets a new invite, so that the player cannot return as a guest."""
    with changes.changing(tournament_id) as tournament:
        chosen = tournament.participants.filter(pk=entrant_id)
        entrant = get_object_or_404(chosen)
        entering.require_unfinished(tournament)
        is_open = tournament.status == Status.OPEN
        if is_open and entrant.user_id in (None, tournament.organiser_id):
            entrant.delete()
        elif not entrant.withdrawn:
            why = Withdrawal.BARRED if is_open else Withdrawal.REMOVED
            entering.withdraw(chosen, why, Notification.Type.TOURNAMENT_REMOVED)
            tournament.rulings.create(kind=Ruling.Kind.REMOVAL, entrant=entrant)
            if tournament.private and entrant.user_id not in (None, tournament.organiser_id):
                tournament.invite = new_invite()


def set_places(tournament_id: str, pairing_id: int, order: Sequence[int | None]) -> None:
    """`order` has a place for each of the table's players, or None for one who did not come."""
    with changes.changing(tournament_id) as tournament:
        pairing = selectors.find_table(tournament_id, pairing_id)
        if len(order) != len(pairing.players):
            fault = _("Give a place for each of the %(count)d players.")
            raise Invalid({"places": [fault % {"count": len(pairing.players)}]})
        if tournament.status == Status.CANCELLED:
            raise Refused("tournament_over")
        results.from_the_organiser(tournament, pairing, order)
        pad_results.compare(tournament, pairing)
        if tournament.status == Status.FINISHED:
            rounds.end_again(tournament)
