"""The one way in which a game comes to exist, whether a person or the server opens it."""

import secrets

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Throttled
from chinchon_site.core.transactions import write_transaction
from games.clocks import due_times
from games.engine.rules import preset_of
from games.engine.shuffle import seed_hash
from games.engine.snapshot import FORMAT
from games.lobby.seating import _add_seat, _seat_person, _seats_changed
from games.lobby.terms import Terms
from games.models import Game, Seat, Status, new_game_id
from games.play.tables import Table

MOST_OPEN_TABLES = 20
NEW_TABLES = Rate("tables", 120, 600)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def open_table(user: User, terms: Terms, nonce: str = "", game_id: str = "") -> Table:
    """The opener takes the first seat and the bots the last ones. The door checks the terms."""
    secret = new_seed()
    game = Game(
        id=game_id or new_game_id(),
        seat_count=terms.seats,
        rules=terms.rules.to_dict(),
        preset=preset_of(terms.rules) or "",
        turn_seconds=terms.turn_seconds,
        on_timeout=terms.on_timeout,
        allow_orders=terms.allow_orders,
        rated=terms.rated,
        private=terms.private,
        invite=secrets.token_hex(12) if terms.private else "",
        seed=secret.hex(),
        seed_hash=seed_hash(secret),
        format=FORMAT,
    )
    due_times.wait_for_players(game, game.created_at)
    with write_transaction():
        locked(user)
        if len(terms.bots) + 1 < terms.seats:
            require_room_for_a_table(user)
        game.save(force_insert=True)
        table = Table(game, [])
        _seat_person(table, user, nonce)
        for number, level in enumerate(terms.bots, terms.seats - len(terms.bots)):
            _add_seat(table, Seat(number=number, bot=level))
        _seats_changed(table)
    return table


def require_room_for_a_table(user: User) -> None:
    if not settings.THROTTLE:
        return
    if Seat.objects.filter(user=user, game__status=Status.OPEN).count() >= MOST_OPEN_TABLES:
        detail = _("You are already waiting at %(count)d tables. Leave one first.")
        raise Throttled(60, detail % {"count": MOST_OPEN_TABLES})
