"""The list of someone's friends, with their scores and who is here now."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import NAME_COLUMNS, User
from games.clubs.origins import CLUB
from games.lobby.friends import friends_of, seats_shared_with
from games.models import HOUR, Game, Seat, Status
from games.play.origins import LOBBY
from games.play.tables import Table
from games.rankings.profiles import HEAD_TO_HEAD
from games.social.origins import OFFERS
from games.social.rivals import GAMES_REMEMBERED

HERE_FOR = timedelta(minutes=5)
LONGEST_SITTING = timedelta(hours=3)
MOST_AT_HAND = 5
# Games in which people chose each other, rather than being paired by the site or an organiser.
CHOSEN = Q(game__origin__in=[CLUB.name, *(each.name for each in OFFERS.values())]) | Q(
    game__origin=LOBBY.name, game__private=True
)


@dataclass
class Friend:
    user: User
    following: bool
    here: bool = False
    # The games in which each was placed higher.
    you: int = 0
    them: int = 0
    level: int = 0
    games_chosen: int = 0
    latest_seat: int = 0


def listed(user: User) -> list[Friend]:
    """Those who are here, then those whom they chose to play or follow, each by latest game."""
    return _friends(user, seats_shared_with(user))


def at_hand(user: User) -> list[Friend]:
    """The first few, from the latest games alone, so that a long past costs nothing."""
    latest = Seat.objects.filter(user=user).order_by("-pk").values("game")[:GAMES_REMEMBERED]
    return _friends(user, seats_shared_with(user).filter(game__in=latest))[:MOST_AT_HAND]


def _friends(user: User, seats: QuerySet[Seat]) -> list[Friend]:
    people = friends_of(user, seats).only(*NAME_COLUMNS, "last_seen_at").order_by("search_key")
    followed = set(user.follows_made.values_list("target", flat=True))
    followers = set(user.follows_received.values_list("user", flat=True))
    tallies, since = _tallies(seats), timezone.now() - HERE_FOR
    playing = _at_a_table({person.pk for person in people}, since)
    friends = []
    for person in people:
        friend = Friend(person, person.pk in followed, **tallies.get(person.pk, {}))
        # Following a stranger, or being paired with one, does not let anyone watch their hours.
        if friend.games_chosen or person.pk in followers:
            friend.here = person.last_seen_at > since or person.pk in playing
        friends.append(friend)
    return sorted(friends, key=_closeness, reverse=True)


def _at_a_table(people: set[int], since: datetime) -> set[int]:
    """Someone who plays live, or alone against bots, loads no page for a long while."""
    # An index finds the games of the last hours, which keeps this from reading them all.
    recent = Game.objects.filter(created_at__gt=since - LONGEST_SITTING, active_at__gt=since)
    seats = Seat.objects.filter(game__in=recent.filter(status=Status.PLAYING), missed=0)
    rivals = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(pk=OuterRef("pk"))
    sitting = seats.filter(Q(game__turn_seconds__lt=HOUR) | ~Exists(rivals))
    return {
        user
        for user, game, number in sitting.values_list("user", "game", "number")
        # A game can go on without one who has resigned or been knocked out.
        if user in people and not Table.load(game).is_out(number)
    }


def _tallies(seats: QuerySet[Seat]) -> dict[int, dict[str, Any]]:
    by_person = seats.alias(my_place=F("game__seats__place")).values("user")
    rows = by_person.annotate(
        **HEAD_TO_HEAD, games_chosen=Count("pk", filter=CHOSEN), latest_seat=Max("pk")
    )
    return {row.pop("user"): row for row in map(dict, rows)}


def _closeness(friend: Friend) -> tuple[bool, bool, int]:
    return friend.here, friend.following or friend.games_chosen > 0, friend.latest_seat
