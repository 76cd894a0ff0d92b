"""A club's own tables. They are private, whether or not the club is."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from accounts.services.relations import ids_blocked_with
from chinchon_site.core.transactions import write_transaction
from games.clubs import news, seasons, selectors
from games.clubs.models import Club, Member, Removal
from games.clubs.origins import CLUB
from games.lobby import seating
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.models import Game, Reservation, Status, new_invite
from games.play.tables import Table, locked_table
from games.play.topics import publish_table_changed


def terms_for(club: Club, **chosen: Any) -> Terms:
    """The club's usual terms, with the `chosen` ones in their place."""
    usual = Terms(club.seats, club.rules, club.turn_seconds)
    terms = replace(usual, **chosen | {"private": True})
    return terms if "at_once" in chosen else terms.at_once_if_possible(club.at_once)


def open_for(club_id: str, user: User, terms: Terms, nonce: str, game_id: str) -> Table:
    with write_transaction():
        selectors.membership(club_id, user)
        table = open_table(user, terms, nonce, game_id, CLUB)
        seasons.count_in(club_id, table.game)
        if not table.has_started and table.seats_for_anyone:
            news.announce(club_id, user, "club_table", table.game.get_absolute_url(), table.game)
    return table


def shut_out_the_removed(club_id: str) -> None:
    """The tables that have yet to start get new links, and removed members lose their seats."""
    removed = set(Removal.objects.filter(club=club_id).values_list("user", flat=True))
    waiting = Game.objects.filter(in_club__club=club_id, origin=CLUB.name, status=Status.OPEN)
    for game_id in list(waiting.values_list("pk", flat=True)):
        with locked_table(game_id) as table:
            if table.game.status != Status.OPEN:
                continue
            table.game.invite = new_invite()
            table.game.save(update_fields=["invite"])
            publish_table_changed(table.game)
            for seat in table.people:
                if seat.user_id in removed and not table.game.is_over:
                    seating.leave(table, seat)


def keep_in_club(previous: Game, rematch: Game, asker: User) -> None:
    if club_id := selectors.club_of(previous.id, asker):
        seasons.count_in(club_id, rematch)


def games_for(member: Member) -> QuerySet[Game]:
    """The club's games, without its tournaments' or the open tables where they could not sit."""
    own = [CLUB.name, Reservation.Kind.REMATCH]
    games = Game.objects.filter(in_club__club=member.club_id, origin__in=own)
    waiting = games.filter(status=Status.OPEN)
    barred = waiting.filter(seats__user__in=ids_blocked_with(member.user))
    kept = waiting.filter(reservations__answer="")
    return games.exclude(pk__in=barred.values("pk")).exclude(pk__in=kept.values("pk"))
