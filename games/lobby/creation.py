"""The one way in which a game comes to exist, whether a person or the server opens it."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.auth import neighbours
from accounts.models import User
from accounts.screening.check import Screen
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Throttled
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import preset_of
from games.engine.shuffle import seed_hash
from games.engine.snapshot import FORMAT
from games.lobby import company
from games.lobby.seating import add_seat, seat_person, seats_changed
from games.lobby.terms import STORED_AS_THEY_ARE, Terms, check_start
from games.models import Game, Seat, Status, new_game_id, new_invite
from games.play import due_times, work
from games.play.origins import LOBBY, Origin
from games.play.tables import Table

MOST_OPEN_TABLES = 20
MOST_SHARED_OPEN_TABLES = 120
NEW_TABLES = Rate("tables", 120, 600, shared_count=240)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def create_game(
    terms: Terms,
    people: Mapping[User, str],
    origin: Origin,
    *,
    origin_id: str = "",
    seed: bytes | None = None,
    game_id: str = "",
    titled_by: User | None = None,
    part_of: Game | None = None,
    series_position: int = 0,
) -> Table:
    """Seats `people`, each with their nonce, from the first seat, and the bots in the last ones.

    A full table starts at once. Without a `seed` it gets a fresh one. People who cannot share a
    table are refused: ask `company.objection` beforehand to pair them otherwise.
    """
    if len(people) + len(terms.bots) > terms.seats:
        raise ValueError("there are more players than seats")
    seed = seed or new_seed()
    game = Game(
        id=game_id or new_game_id(),
        origin=origin.name,
        origin_id=origin_id,
        seat_count=terms.seats,
        rules=terms.rules.to_dict(),
        preset=preset_of(terms.rules, terms.seats) or "",
        **{name: getattr(terms, name) for name in STORED_AS_THEY_ARE},
        titled_by=titled_by if terms.title else None,
        starts_at=terms.starts_at,
        invite=new_invite() if terms.private else "",
        seed=seed.hex(),
        seed_hash=seed_hash(seed),
        format=FORMAT,
    )
    if part_of:
        game.part_of_id, game.series_position = part_of.id, series_position
        game.invite, game.titled_by_id = part_of.invite, part_of.titled_by_id
    elif terms.at_once:
        game.later_seeds = [new_seed().hex() for _hand in range(1, terms.at_once)]
    due_times.wait_for_players(game)
    ids = [user.pk for user in people]
    with write_transaction():
        # A later hand's people are seated already, and no account may be locked after their game.
        if not part_of:
            held = User.objects.locking().filter(pk__in=ids).values_list("pk", flat=True)
            company.require(held, blocks=origin.heeds_blocks)
        game.save(force_insert=True)
        table = Table(game, [])
        for user, nonce in people.items():
            seat_person(table, user, nonce)
        for number, level in enumerate(terms.bots, terms.seats - len(terms.bots)):
            add_seat(table, Seat(number=number, bot=level))
        seats_changed(table)
    return table


def open_later_hands(table: Table) -> None:
    """In the transaction that starts the table, so that no series ever lacks a hand."""
    own, people = table.game, {seat.user: seat.nonce for seat in table.seats if seat.user}
    for position, seed in enumerate(own.later_seeds or (), 1):
        create_game(
            Terms.of(table),
            people,
            table.origin,
            origin_id=own.origin_id,
            seed=bytes.fromhex(seed),
            part_of=own,
            series_position=position,
        )


def open_table(
    user: User, terms: Terms, nonce: str = "", game_id: str = "", origin: Origin = LOBBY
) -> Table:
    """For a person who opens a table of their own. The caller has checked the terms."""
    if not terms.private:
        Screen(user).require("title", terms.title)
    with write_transaction():
        locked(user)
        if len(terms.bots) + 1 < terms.seats or terms.starts_at:
            require_room_for_a_table(user)
        check_start(terms.starts_at)
        work.charge_for_table(user, terms.seats, terms.at_once)
        return create_game(terms, {user: nonce}, origin, game_id=game_id, titled_by=user)


def require_room_for_a_table(user: User) -> None:
    if not settings.THROTTLE:
        return
    waiting = Seat.objects.filter(game__status=Status.OPEN)
    if waiting.filter(user=user).count() >= MOST_OPEN_TABLES:
        detail = _("You are already waiting in %(count)d games. Leave one first.")
        raise Throttled(60, detail % {"count": MOST_OPEN_TABLES})
    neighbours.require_room(user, waiting, "user", MOST_SHARED_OPEN_TABLES)
