"""Finding whom to challenge, by their unique name or by the name shown at a table."""

from django.db.models import Q, QuerySet
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import search_key
from accounts.services.selectors import nobody_named, unique_name_in
from chinchon_site.core.refusals import Invalid
from games.clubs.models import Member
from games.clubs.selectors import club_ids
from games.models import Seat, Status
from games.rankings.search import players_called

GAMES_REMEMBERED = 200
MOST_OFFERED = 5


def rival_named(user: User, typed: str, *, unique_name_wins: bool = False) -> User:
    """Refuses a name that several go by. For the API, a username beats any display name."""
    unique_name = unique_name_in(typed)
    name = unique_name or typed.strip()
    found = list(User.objects.named(name).filter(is_active=True))
    if not (unique_name or (found and unique_name_wins)):
        namesakes = list(_acquaintances(user, name)[: MOST_OFFERED + 1])
        if namesakes or not found:
            found = [each for each in found if each != user]
            found += namesakes or _strangers(user, name)[: MOST_OFFERED + 1]
    if not found and user.nickname and search_key(name) == user.nickname_key:
        found = [user]
    if not found:
        raise Invalid({"username": [nobody_named(name)]})
    if len(set(found)) > 1:
        raise Invalid({"username": [_which_of(list(dict.fromkeys(found)))]})
    if found[0] == user:
        raise Invalid({"username": [_("That is your own account.")]})
    return found[0]


def _acquaintances(user: User, name: str) -> QuerySet[User]:
    """Those of that name whom they have sat with lately, follow, or share a club with."""
    seats = Seat.objects.filter(user=user, game__part_of=None)
    games = seats.order_by("-pk").values("game")[:GAMES_REMEMBERED]
    return _going_by(name, user).filter(
        Q(pk__in=Seat.objects.filter(game__in=games).values("user"))
        | Q(pk__in=user.follows_made.values("target"))
        | Q(pk__in=Member.objects.filter(club__in=club_ids(user)).values("user"))
    )


def _strangers(user: User, name: str) -> QuerySet[User]:
    """Those of that name whom anyone can find: by a search, or at a public table."""
    found = Q(pk__in=players_called(name).values("pk"))
    for status in (Status.OPEN, Status.PLAYING):
        seats = Seat.objects.filter(game__status=status, game__private=False)
        found |= Q(pk__in=seats.values("user"))
    return _going_by(name, user).filter(found)


def _going_by(name: str, asker: User) -> QuerySet[User]:
    named = User.objects.filter(nickname_key=" ".join(search_key(name).split()), is_active=True)
    return named.exclude(nickname="").exclude(pk=asker.pk).order_by("-last_seen_at", "pk")


def _which_of(people: list[User]) -> str:
    names = [f"@{person.username}" for person in people[:MOST_OFFERED]]
    if len(people) > MOST_OFFERED:
        names.append(_("another's name with its @"))
    question = _("Several players go by that name. Write the one that you mean: %(names)s.")
    return question % {"names": get_text_list(list(names))}
