"""A private tournament's link, which must not let in again someone who was removed."""

from accounts.models import User
from games.clubs import selectors as clubs
from games.tournaments import selectors
from games.tournaments.entering import REMOVALS
from games.tournaments.models import Tournament


def was_removed(tournament: Tournament, user: User | None) -> bool:
    """From it or from its club. They may still see it, as an entrant, but not its new link."""
    if user is None:
        return False
    if clubs.was_removed(tournament.club_id, user):
        return True
    removed = tournament.entrants.filter(user=user, withdrawn__in=REMOVALS)
    return tournament.organiser_id != user.pk and removed.exists()


def may_invite(tournament: Tournament, user: User | None) -> bool:
    return selectors.is_in(tournament.id, user) and not was_removed(tournament, user)
