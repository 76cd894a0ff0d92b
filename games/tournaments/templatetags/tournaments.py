"""How other features' pages show tournaments: `{% load tournaments %}`."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils.formats import number_format

from accounts.models import User
from games.clubs.models import Club
from games.models import TABLE_ID, Game
from games.tournaments import selectors
from games.tournaments.models import UNFINISHED, Pairing, Tournament

register = template.Library()
SHOWN = 10


@register.filter
def points(value: float) -> str:
    """With the decimals that it needs, up to two."""
    return number_format(f"{round(value, 2):g}")


@register.simple_tag
def tournaments_of_club(club: Club, user: User) -> QuerySet[Tournament]:
    return selectors.listed(user).filter(club=club)[:SHOWN]


@register.simple_tag
def my_tournaments(user: User) -> list[Tournament]:
    mine = Tournament.objects.filter(selectors.mine(user), status__in=UNFINISHED)
    # Most people have none, and the annotated query takes Django twice as long to build.
    ids = list(mine.values_list("pk", flat=True))
    return list(selectors.counted().filter(pk__in=ids)[:SHOWN]) if ids else []


@register.simple_tag
def tournaments_won(player: User, viewer: User) -> QuerySet[Tournament]:
    return selectors.won_by(player, viewer if viewer.is_authenticated else None)[:SHOWN]


@register.simple_tag
def pairing_on_pad(pad: dict[str, Any]) -> Pairing | None:
    """Needs the pad's key, because its watchers have not been invited to the tournament."""
    pairings = Pairing.objects.select_related("tournament").filter(pad=pad["id"])
    return pairings.first() if pad["key"] else None


@register.filter
def table_path(pairing: Pairing) -> str:
    return selectors.table_path(pairing.tournament_id, pairing.number)


@register.inclusion_tag("tournaments/parts/table_ending.html")
def back_to_the_tournament(game_id: str, user: User) -> dict[str, Any]:
    table_id = Game.objects.filter(pk=game_id).values_list(TABLE_ID)[:1]
    pairing = Pairing.objects.select_related("tournament__organiser").filter(game=table_id).first()
    if pairing is None:
        return {}
    tournament, caller = pairing.tournament, user if user.is_authenticated else None
    if not (tournament.is_public or selectors.is_in(tournament.id, caller)):
        return {}
    winner = caller and pairing.walkover_winner
    return {
        "tournament": tournament,
        "won_by_walkover": winner
        and tournament.participants.filter(pk=winner, user=caller).exists(),
        "entered": caller and tournament.participants.filter(user=caller, withdrawn="").exists(),
        "my_game": selectors.game_of(tournament.id, caller),
    }
