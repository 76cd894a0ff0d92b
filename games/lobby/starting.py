"""Starting a game other than by filling its table: at its time, or when a player says."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Refused
from games.engine.rules import decks_needed
from games.lobby import company, seating
from games.models import Seat
from games.play import notifications
from games.play.tables import Table


def keep_time(table: Table) -> None:
    """Runs at a scheduled table's reminder, and again at its starting time.

    It starts the table if that is full and due, and otherwise reminds those seated.
    """
    game = table.game
    game.remind_at = game.starts_at if game.waits_for_its_time else None
    game.save(update_fields=["remind_at"])
    if game.expires_at and game.expires_at <= timezone.now():
        return  # The site was down until the table expired.
    seating.seats_changed(table)
    if not table.has_started:
        notifications.remind_of_start(table)


def objection(table: Table, seat: Seat) -> Refused | None:
    """What keeps this player from starting an open table now."""
    # Once its time has come, those who are there need not wait for an opener who is not.
    is_due = table.game.starts_at and not table.game.waits_for_its_time
    if seat is not table.opener and not is_due:
        return Refused("forbidden", _("Only whoever opened the game can start it."))
    if table.held:
        return Refused("seat_reserved", _("Someone whom you asked has not answered yet."))
    if len(table.seats) < 2:
        return Refused("cannot_start", _("Nobody else has sat down yet."))
    # Otherwise its opener could win on the clock against players who are not due yet.
    if (table.game.rated or table.game.rated_if_possible) and table.game.waits_for_its_time:
        return Refused("cannot_start", _("A rated game cannot start before its time."))
    return None


def start_now(table: Table, seat: Seat) -> None:
    """Takes the free seats away, and the second deck if only they needed it."""
    seating.require_open(table)
    if refusal := objection(table, seat):
        raise refusal
    company.require(table.company)
    for number, taken in enumerate(table.seats):
        taken.number = number
        taken.save(update_fields=["number"])
    game, seats = table.game, len(table.seats)
    if decks_needed(seats) < decks_needed(game.seat_count):
        table.rules = replace(table.rules, decks=decks_needed(seats))
        table.chosen_rules = replace(table.chosen_rules, decks=decks_needed(seats))
    game.seat_count, game.rules = seats, table.chosen_rules.to_dict()
    game.save(update_fields=["seat_count", "rules"])
    seating.start(table)
