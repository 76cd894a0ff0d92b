"""Who may see which tournament, and reading how one stands."""

from collections.abc import Sequence

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import NAME_COLUMNS, User
from chinchon_site.core.paging import NEWEST_FIRST
from chinchon_site.core.refusals import NotFound
from games.clubs import selectors as clubs
from games.clubs.invitations import is_invited
from games.models import Status
from games.tournaments.formats.fixtures import Fixture, Progress
from games.tournaments.models import (
    EXPELLED,
    REMOVALS,
    Entrant,
    Pairing,
    Result,
    Tournament,
    Withdrawal,
)

ENTERED = Entrant.objects.exclude(withdrawn=Withdrawal.BARRED)
OF_THE_SUSPENDED = Q(organiser__is_active=False, organiser__closed_at=None)


def mine(user: User) -> Q:
    """A union, because PostgreSQL would answer an OR by reading every tournament."""
    entered = ENTERED.filter(user=user).order_by().values("tournament")
    return Q(pk__in=Tournament.objects.filter(organiser=user).values("pk").union(entered))


def _is_in(user: User | None) -> Q:
    return mine(user) | Q(club__in=clubs.club_ids(user)) if user else Q(pk__in=[])


def is_in(tournament_id: str, user: User | None) -> bool:
    """As its organiser, an entrant, or a member of its club."""
    return Tournament.objects.filter(_is_in(user), pk=tournament_id).exists()


def was_removed(tournament: Tournament, user: User | None) -> bool:
    """From it or from its club. They may still see it, as an entrant, but not its new link."""
    if user is None:
        return False
    if clubs.was_removed(tournament.club_id, user):
        return True
    removed = tournament.entrants.filter(user=user, withdrawn__in=REMOVALS)
    return not tournament.is_organised_by(user) and removed.exists()


def may_invite(tournament: Tournament, user: User | None) -> bool:
    return is_in(tournament.id, user) and not was_removed(tournament, user)


def counted() -> QuerySet[Tournament]:
    entered = ENTERED.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    count = entered.annotate(count=Count("pk")).values("count")
    tournaments = Tournament.objects.select_related("organiser", "club").order_by(*NEWEST_FIRST)
    return tournaments.annotate(entered=Coalesce(Subquery(count), 0))


def listed(user: User | None) -> QuerySet[Tournament]:
    return counted().filter(Q(private=False) & ~OF_THE_SUSPENDED | _is_in(user))


def won_by(player: User, viewer: User | None) -> QuerySet[Tournament]:
    return listed(viewer).filter(pk__in=ENTERED.filter(user=player, won=True).values("tournament"))


def find(tournament_id: str) -> Tournament:
    if tournament := counted().filter(pk=tournament_id).first():
        return tournament
    raise NotFound


def visible(tournament_id: str, user: User | None, invite: object = None) -> Tournament:
    tournament = find(tournament_id)
    invited = is_invited(user, invite, tournament.invite, tournament.club_id)
    if not (tournament.is_public or invited or is_in(tournament_id, user)):
        raise NotFound
    return tournament


def find_entrant(tournament_id: str, entrant_id: int) -> Entrant:
    return get_object_or_404(ENTERED, tournament=tournament_id, pk=entrant_id)


def find_table(tournament_id: str, pairing_id: int) -> Pairing:
    tables = Pairing.objects.exclude(result=Result.BYE)
    return get_object_or_404(tables, tournament=tournament_id, pk=pairing_id)


def entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    columns = [field.name for field in Entrant._meta.fields]
    named = tournament.participants.select_related("user")
    return {one.pk: one for one in named.only(*columns, *(f"user__{c}" for c in NAME_COLUMNS))}


def withdrawn_from(tournament: Tournament) -> set[int]:
    return set(tournament.participants.exclude(withdrawn="").values_list("pk", flat=True))


def progress_of(tournament: Tournament) -> Progress:
    rows = tournament.pairings.values_list(
        "round", "number", "players", "play_off", "places", "result", "absent"
    )
    withdrawals = dict(tournament.participants.values_list("pk", "withdrawn"))
    return Progress(
        tournament.format,
        tournament.seats,
        tournament.rounds or 0,
        entrants=list(withdrawals),
        withdrawn={pk for pk, why in withdrawals.items() if why},
        fixtures=[Fixture(*row[:5], done=bool(row[5]), absent=row[6]) for row in rows],
        expelled={pk for pk, why in withdrawals.items() if why in EXPELLED},
    )


def in_play(tournament_id: str) -> QuerySet[Pairing]:
    return Pairing.objects.filter(tournament=tournament_id, result="", game__status=Status.PLAYING)


def game_of(tournament_id: str, user: User | None) -> str | None:
    """The id of the user's earliest game in this tournament that is being played."""
    if user is None:
        return None
    own = in_play(tournament_id).filter(game__seats__user=user)
    return own.values_list("game", flat=True).first()


def names_of(entrant_ids: Sequence[int]) -> list[str]:
    names = dict(Entrant.objects.filter(pk__in=entrant_ids).values_list("pk", "name"))
    return [names[pk] for pk in entrant_ids]


def table_path(tournament_id: str, number: int) -> str:
    """What a real table's QR code holds. It opens that table's pad, whatever the round."""
    code = salted_hmac("tournament table", f"{tournament_id} {number}", algorithm="sha256")
    return reverse("tournament-pad", args=[tournament_id, number, code.hexdigest()[:20]])
