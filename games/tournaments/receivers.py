"""Signals from games, accounts, clubs and score pads that affect a tournament."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import OuterRef, Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import titles
from accounts.notifications.lapsing import STILL_OPEN
from accounts.services.signals import (
    account_changed,
    account_closing,
    guest_adopted,
    player_gone,
)
from chinchon_site.core.refusals import Invalid
from games.clubs.signals import member_removed
from games.lobby.titles import retitle
from games.models import Game, Status, new_invite
from games.play.signals import game_cancelled, game_finished
from games.play.tables import Table
from games.rankings.honours import honours_asked
from games.scorepad.models import Pad
from games.tournaments import selectors, tables
from games.tournaments.changes import changing, wake
from games.tournaments.models import UNFINISHED, Entrant, Pairing, Tournament
from games.tournaments.origins import TOURNAMENT

STILL_OPEN["club_tournament"] = Tournament.objects.filter(status=Status.OPEN)
STILL_OPEN["tournament_soon"] = STILL_OPEN["club_tournament"]


@receiver([game_finished, game_cancelled])
def take_result(table: Table, **kwargs: Any) -> None:
    if table.origin is TOURNAMENT:
        wake(table.game.origin_id)


@receiver([account_closing, player_gone])
def wake_tournaments_of(user: User, **kwargs: Any) -> None:
    affected = Q(status__in=UNFINISHED) | Q(organiser=user)
    theirs = Tournament.objects.filter(selectors.mine(user), affected)
    for tournament_id in theirs.values_list("pk", flat=True):
        wake(tournament_id)


@receiver(account_changed)
def hide_or_show_names(user: User, **kwargs: Any) -> None:
    """A tournament's games have its name as their title."""
    pairings = Pairing.objects.filter(tournament__organiser=user, game__private=False)
    to_hide = pairings.filter(tournament__organiser__is_active=False).exclude(game__title="")
    retitle(Game.objects.filter(pk__in=to_hide.values("game")), title="")
    to_show = pairings.filter(tournament__organiser__is_active=True, game__title="")
    name = Tournament.objects.filter(pk=OuterRef("origin_id")).values("name")
    retitle(Game.objects.filter(pk__in=to_show.values("game")), title=name)


@receiver(account_closing)
def keep_hidden(user: User, **kwargs: Any) -> None:
    """Deleting a suspended account must not bring its tournaments back."""
    Tournament.objects.filter(selectors.OF_THE_SUSPENDED, organiser=user).update(private=True)


@receiver(guest_adopted)
def adopt_entries(guest: User, user: User, **kwargs: Any) -> None:
    """Moves a guest's entries to their account. If both entered, the guest's is withdrawn."""
    shared = Entrant.objects.filter(user=user).values("tournament")
    Entrant.objects.filter(user=guest).exclude(tournament__in=shared).update(user=user)
    wake_tournaments_of(user)


@receiver(member_removed)
def renew_links(club_id: str, **kwargs: Any) -> None:
    """One in person keeps its link: nobody can enter by it, and it may be on a projector."""
    online = Tournament.objects.filter(club=club_id, status__in=UNFINISHED, in_person=False)
    for tournament_id in list(online.values_list("pk", flat=True)):
        with changing(tournament_id) as tournament:
            tournament.invite = new_invite()


@titles.source("tournament")
def tournament_names(ids: Collection[str], reader: int) -> Iterable[tuple[str, str]]:
    return Tournament.objects.filter(pk__in=ids).values_list("pk", "name")


@receiver(post_save, sender=Pad)
def read_pad(instance: Pad, created: bool, **kwargs: Any) -> None:
    """Results are read by seat, so new names or rules raise, which rolls the save back."""
    if not created and (pairing := _pairing_on(instance)):
        rules = tables.terms_of(pairing.tournament, pairing).rules
        if (instance.names, instance.rules) != (selectors.names_of(pairing.seated), rules):
            raise Invalid({"names": [_("A tournament's pad keeps its names and its rules.")]})
        wake(pairing.tournament_id)


@receiver(pre_delete, sender=Pad)
def replace_pad(instance: Pad, **kwargs: Any) -> None:
    if (pairing := _pairing_on(instance)) and not pairing.result:
        wake(pairing.tournament_id)


def _pairing_on(pad: Pad) -> Pairing | None:
    current = Pairing.objects.filter(tournament__status__in=[Status.PLAYING, Status.FINISHED])
    return current.filter(pad=pad).select_related("tournament").first()


@receiver(honours_asked)
def title_honour(player: User, viewer: User | None, **kwargs: Any) -> list[str]:
    return ["title"] if selectors.won_by(player, viewer).exists() else []
