"""Playing again: the same people, bots and terms, at a new table with a new seed."""

from dataclasses import replace

from accounts.models import User
from accounts.screening.check import Screen
from chinchon_site.core import pubsub
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.clubs.tables import keep_in_club
from games.lobby import seating
from games.lobby.terms import Terms
from games.models import TABLE_ID, Game, Reservation, Status
from games.play.tables import Table, games_at, locked_table
from games.play.topics import game_topic
from games.social import offers
from games.social.models import Rematch


def rematch_of(game_id: str) -> Table | None:
    table_id = Game.objects.filter(pk=game_id).values_list(TABLE_ID)[:1]
    row = Rematch.objects.filter(previous=table_id).first()
    return Table.load(row.game_id) if row else None


def ask(user: User, game_id: str, nonce: str = "") -> Table:
    """Offers a rematch, or accepts the one on offer. Asking again changes nothing."""
    previous = Table.load(game_id)
    previous.require_seat(user)
    if previous.game.part_of_id:  # A series has one rematch, whichever hand it is asked from.
        return ask(user, previous.game.part_of_id, nonce)
    if not (previous.has_started and previous.game.is_over):
        raise Refused("game_not_finished")
    others = [seat.user for seat in previous.seats if seat.user and seat.user != user]
    with write_transaction():
        # They all take these same locks, so the second to tap finds the first one's offer.
        offers.lock_company(user, others)
        if standing := _join_standing_offer(user, game_id, nonce):
            return standing
        terms = replace(Terms.of(previous), title=_title_kept(previous.game, user))
        table = offers.make(Reservation.Kind.REMATCH, user, others, terms, nonce)
        table.game.titled_by_id = previous.game.titled_by_id if terms.title else None
        table.game.save(update_fields=["titled_by"])
        keep_in_club(previous.game, table.game, user)
        Rematch.objects.update_or_create(previous_id=game_id, defaults={"game": table.game})
        for hand_id in games_at([game_id]).values_list("pk", flat=True):
            pubsub.publish(game_topic(hand_id), {"type": "rematch"})
    return table


def _title_kept(game: Game, asker: User) -> str:
    """A public rematch drops a title that the word lists now refuse.

    It drops a tournament's too: that has no author, so no suspension could hide it later.
    """
    if game.private or (game.titled_by_id and not Screen(asker).faults(game.title)):
        return game.title
    return ""


def _join_standing_offer(user: User, game_id: str, nonce: str) -> Table | None:
    if (row := Rematch.objects.filter(previous=game_id).first()) is None:
        return None
    with locked_table(row.game_id) as table:
        if table.game.status == Status.CANCELLED and not table.has_started:
            return None
        return table if table.seat_of(user) else seating.join(user, row.game_id, nonce=nonce)
