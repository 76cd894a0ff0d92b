"""What players are told of their games. Each function is called under the game's lock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse

from accounts.notifications import inbox
from games.engine.events import Event
from games.models import Game, Reservation, Seat, Status, parties_to
from games.play import orders, stakes, visits
from games.play.origins import ORIGINS
from games.play.tables import Table

ABOUT_A_TURN = ("your_turn", "reminder")
# Why an open table closed, as the type of the notification that those seated get.
Closure = Literal["table_closed", "table_expired", "challenge_declined"]


def announce(
    table: Table, events: Sequence[Event], *, waited_for: int | None, new_turn: bool
) -> None:
    """Tells of a change to a game in progress. `waited_for` is whose turn it was before."""
    game, on_turn, notifications = table.game, table.seat_on_turn, []
    outdated: list[inbox.Outdated] = []
    for event in events:
        if event.type == "started":
            outdated += _no_longer_starting(table)
        if event.type == "started" and len(table.people) > 1 and not game.part_of_id:
            notifications += [_for_seat(table, seat, "table_full") for seat in table.people]
            outdated += map(_no_longer_asked, table.reservations)
        elif event.type == "timed_out":
            late = table.seats[event.public["seat"]]
            details = {"forfeit": event.public["forfeit"]}
            if table.status == Status.CANCELLED:
                details["result"] = "cancelled"
            elif _is_on_last_chance(table, late):
                details["next_forfeits"] = True
            notifications.append(_for_seat(table, late, "timeout", **details))
    if game.is_over and not game.at_once:
        notifications += [_game_over(table, seat) for seat in table.people]
        outdated += _no_longer_playing(table)
    elif new_turn and on_turn and on_turn.user_id:
        why = {"orders_stopped": True} if orders.have_stopped(on_turn) else {}
        notifications.append(_for_seat(table, on_turn, "your_turn", **why))
    if waited_for and (new_turn or table.is_over):
        outdated.append(inbox.Outdated(waited_for, game.id, (*ABOUT_A_TURN, "more_time")))
    inbox.post(notifications, outdated=outdated, holds=visits.holds(table))


def tell_series_over(table: Table) -> None:
    news = [_game_over(table, seat) for seat in table.people]
    inbox.post(news, outdated=_no_longer_playing(table))


def remind(table: Table) -> None:
    if seat := table.seat_on_turn:
        inbox.post([_for_seat(table, seat, "reminder")])


def remind_of_start(table: Table) -> None:
    """Mailed even for a live table, whose players are not at it yet."""
    game, ahead = table.game, table.game.waits_for_its_time
    news = [
        replace(
            _for_seat(table, seat, "table_starting"),
            slow=ahead,
            deadline=game.starts_at if ahead else None,
        )
        for seat in table.people
    ]
    inbox.post(news, outdated=_no_longer_starting(table))


def follow_deadlines(games: QuerySet[Game]) -> None:
    """Call it after moving deadlines, so that mail not yet sent gives the new time."""
    deadline = Game.objects.filter(pk=OuterRef("game")).values("deadline")
    on_turn = games.values_list("waiting_for", flat=True)
    inbox.lock_all(on_turn)
    inbox.move_deadlines(on_turn, Subquery(deadline))


def of_the_turn_so_far(table: Table, seat: Seat) -> list[inbox.NewNotification]:
    """This turn's notifications, to repeat them to an account that takes over a guest's seat."""
    reminded = table.game.deadline and not table.game.remind_at
    return [_for_seat(table, seat, kind) for kind in (ABOUT_A_TURN if reminded else ["your_turn"])]


def of_offer(game: Game, user_id: int, kind: str, about: int) -> inbox.NewNotification:
    link = ORIGINS[game.origin].link(game)
    return inbox.NewNotification(
        user_id, kind, game.id, (about,), slow=_is_mailed(game, kind), link=link
    )


def tell_closed(table: Table, why: Closure, by: int | None) -> None:
    """Tells those seated and those awaited, but not `by`, who closed the table."""
    game, seated = table.game, [seat.user_id for seat in table.seats if seat.user_id]
    if why == "challenge_declined":
        assert by is not None
        news = [of_offer(game, user_id, why, by) for user_id in seated]
    elif by in parties_to(table.reservations) and all(each.answer for each in table.reservations):
        assert by is not None
        news = [
            replace(of_offer(game, user_id, why, by), details={"called_off": True})
            for user_id in seated
        ]
    else:
        news = [_for_seat(table, seat, why) for seat in table.people]
    # Someone who let an offer lapse need not hear of it again.
    if why != "table_expired":
        awaited = [each for each in table.reservations if not each.answer]
        news += [of_offer(game, one.user_id, "challenge_withdrawn", one.host_id) for one in awaited]
    inbox.post(
        [each for each in news if each.user_id != by],
        outdated=[*map(_no_longer_asked, table.reservations), *_no_longer_starting(table, by)],
    )


def tell_left(table: Table, seat: Seat) -> None:
    """Takes back the reminder of the start, which may not have been mailed yet."""
    if seat.user_id and table.game.starts_at:
        inbox.post([], outdated=[inbox.Outdated(seat.user_id, table.game.id, ("table_starting",))])


def of_lost_seat(table: Table, seat: Seat) -> inbox.NewNotification:
    """Says that the table closed, to hide the block. It links to the lobby, which they can see."""
    return replace(_for_seat(table, seat, "table_closed"), link=reverse("lobby"))


def tell_seat_released(table: Table, seat: Seat) -> None:
    """Links to the invitation, so that they can sit down again."""
    inbox.post([replace(_for_seat(table, seat, "seat_released"), link=table.game.invitation)])


def tell_accepted(reservation: Reservation) -> None:
    inbox.post([], outdated=[_no_longer_asked(reservation)])


def _for_seat(table: Table, seat: Seat, kind: str, **details: Any) -> inbox.NewNotification:
    assert seat.user_id is not None
    others = tuple(other.user_id for other in table.seats if other.user_id and other is not seat)
    if table.game.at_once and table.has_started:
        details["series"] = table.game.table_id
    only_bots = table.has_started and not others
    return inbox.NewNotification(
        user_id=seat.user_id,
        type=kind,
        game=table.game.id,
        about=others,
        details=details,
        # Bots answer at once, while the player is still at the table: that needs no mail.
        slow=_is_mailed(table.game, kind) and not only_bots,
        deadline=table.game.deadline if kind in ABOUT_A_TURN else None,
        link=table.origin.link(table.game),
    )


def _is_mailed(game: Game, kind: str) -> bool:
    """A live game sends mail only before its planned start, and never about a turn."""
    return not game.is_live or (game.waits_for_its_time and kind not in (*ABOUT_A_TURN, "timeout"))


def _is_on_last_chance(table: Table, seat: Seat) -> bool:
    still_in = not table.is_over and seat in table.people_still_in
    return still_in and stakes.next_timeout(table, seat) == "forfeit"


def _no_longer_asked(reservation: Reservation) -> inbox.Outdated:
    return inbox.Outdated(reservation.user_id, reservation.game_id, (reservation.kind,))


def _no_longer_starting(table: Table, leaver: int | None = None) -> list[inbox.Outdated]:
    people = {leaver, *(seat.user_id for seat in table.seats)} if table.game.starts_at else ()
    return [inbox.Outdated(pk, table.game.id, ("table_starting",)) for pk in people if pk]


def _no_longer_playing(table: Table) -> list[inbox.Outdated]:
    people = (seat.user_id for seat in table.seats)
    return [inbox.Outdated(pk, table.game.table_id, ("table_full",)) for pk in people if pk]


def _game_over(table: Table, seat: Seat) -> inbox.NewNotification:
    result = "won" if seat.place == 1 else "lost"
    if table.game.status == Status.CANCELLED:
        result = "cancelled"
    more = table.origin.result_details(table.game)
    return _for_seat(table, seat, "game_over", result=result, place=seat.place, **more)
