"""A club's seasons, and which games count in them."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from games.clubs import membership
from games.clubs.models import Club, ClubGame, Member, Season
from games.clubs.organising import require_organiser
from games.models import Game, Status


def count_in(club_id: str, game: Game) -> None:
    """For a new game. It counts once it has finished, if two or more people played it."""
    ClubGame.objects.create(club_id=club_id, game=game)


def season_of(club: Club, number: int | None = None) -> Season:
    """Without a number, the current one."""
    seasons = club.seasons.filter(number=number) if number else club.seasons.filter(ended_at=None)
    return get_object_or_404(seasons)


def games_in(season: Season) -> QuerySet[Game]:
    finished = Game.objects.filter(in_club__club=season.club_id, status=Status.FINISHED)
    games = finished.filter(ended_at__gte=season.started_at)
    return games.filter(ended_at__lt=season.ended_at) if season.ended_at else games


def start_next(user: User, club_id: str) -> Member:
    """A season in which nothing was played goes on, so asking twice starts one."""
    with membership.acting(user, club_id) as member:
        require_organiser(member)
        season = season_of(member.club)
        if games_in(season).exists():
            season.ended_at = now = timezone.now()
            season.save(update_fields=["ended_at"])
            member.club.seasons.create(number=season.number + 1, started_at=now)
    return member
