"""Challenging a player by name."""

from django.utils.translation import gettext as _

from accounts.models import User
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction
from games.lobby.terms import Terms
from games.models import Reservation
from games.play.tables import Table
from games.social import offers

CHALLENGES = Rate("challenges", 30, 3600)


def check(terms: Terms) -> None:
    if len(terms.bots) + 2 > terms.seats:
        raise Invalid({"bots": [_("There are too many bots: your rival needs a seat.")]})
    terms.check()


def challenge(user: User, rival: User, terms: Terms, nonce: str = "", game_id: str = "") -> Table:
    """Opens a table that keeps one seat for `rival`. Any further seats are as at any table."""
    if terms.rated and rival.is_guest:
        detail = _("%(name)s is a guest, and guests cannot play rated games.")
        raise Refused("account_needed", detail % {"name": rival.username})
    kind = Reservation.Kind.CHALLENGE
    with write_transaction():
        offers.lock_company(user, [rival])
        if offers.waiting().filter(host=user, user=rival, kind=kind).exists():
            detail = _("%(name)s has not answered your last invitation yet.")
            raise Refused("already_challenged", detail % {"name": rival.username})
        table = offers.make(kind, user, [rival], terms, nonce, game_id)
        CHALLENGES.spend_by(user)
    return table
