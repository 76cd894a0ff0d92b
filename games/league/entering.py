"""Joining the league's waiting list, and leaving it."""

from django.utils.translation import gettext as _

from accounts.auth import bans
from accounts.models import Sanction, User
from accounts.services.selectors import locked
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.league import selectors
from games.league.models import Application


def join(user: User) -> None:
    """Joining twice changes nothing."""
    with write_transaction():
        user = locked(user)
        if user.is_guest:
            raise Refused("account_needed")
        bans.require_none(user, Sanction.Kind.RATED)
        if user.is_program:
            raise Refused("forbidden", _("The league is for people, not programs."))
        if (group := selectors.latest_group(user)) and group.playing:
            raise Refused("tournament_started", _("You still have games to play in your group."))
        Application.objects.get_or_create(user=user)


def leave(user: User) -> None:
    """Someone whose group has just been drawn is refused, so that they know that they are in it."""
    with write_transaction():
        Application.objects.filter(user=locked(user)).delete()
        if (group := selectors.latest_group(user)) and group.playing:
            raise Refused(
                "tournament_started", _("Your group has started. Leave it from its page.")
            )
