"""The only code that changes a game in progress: people, bots, orders and timeouts alike.

Each function takes a table from `locked_table`, and a refusal leaves it as it was.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Refused
from games.bots.plain import plain_move
from games.engine import game as engine
from games.engine.cards import Card, code
from games.engine.moves import Draw, Move, Refusal, Resign
from games.engine.sight import view_of
from games.engine.state import State
from games.models import Game, Seat, Status
from games.play import orders, stakes
from games.play.locks import lock_everything_at
from games.play.saving import GameUpdate, end_series
from games.play.tables import Table
from games.play.topics import publish_seat_changed


def start(table: Table) -> None:
    update = GameUpdate(table)
    update.add(engine.start(table.rules, len(table.seats), table.seed))
    _play_on_and_save(update)


def make_move(table: Table, seat: Seat, move: Move, version: int | None = None) -> None:
    if isinstance(move, Resign) and table.is_over and table.series and table.series.unfinished:
        _resign_from_ended_hand(table, seat)
        return
    _require_playing(table)
    if version not in (None, table.game.version) and not isinstance(move, Resign):
        raise Refused("stale_version")
    update = GameUpdate(table)
    try:
        update.add(_step(table, seat, move))
    except Refusal as refusal:
        out = table.state.is_out(seat.number)
        raise Refused(refusal.code, _("You are out of this game.") if out else "") from None
    seat.orders = None
    if not isinstance(move, Draw):
        seat.missed = 0
    _play_on_and_save(update)


def play_for_bots(table: Table, chosen: Sequence[Move]) -> None:
    """Plays moves that bots chose for this very position, one after another, and saves once."""
    update = GameUpdate(table)
    for move in chosen:
        if seat := table.seat_on_turn:  # A game that has lost its people ends at any move.
            update.add(_step(table, seat, move))
            _play_on(update)
    _play_on_and_save(update)


def play_out(table: Table, whole_game: Sequence[Move]) -> None:
    """Plays a game between bots from moves computed beforehand, skipping those already made."""
    made = table.game.events.filter(type__in=["drew", "discarded", "closed"]).count()
    update = GameUpdate(table)
    for move in whole_game[made:]:
        assert table.seat_on_turn is not None
        update.add(_step(table, table.seat_on_turn, move))
    update.save()


def set_orders(
    table: Table, seat: Seat, *, hand_number: int, close: bool, keep: Sequence[Card]
) -> None:
    _require_playing(table)
    state = table.state
    if not table.game.allow_orders:
        raise Refused("orders_not_allowed")
    if hand_number != state.hand_number:
        raise Refused("stale_version")
    if state.is_out(seat.number):
        raise Refused("not_your_turn", _("You are out of this game."))
    if strange := [code(card) for card in keep if not state.hands[seat.number] >> card & 1]:
        detail = _("You cannot keep what is not in your hand: %(cards)s.")
        raise Refused("card_not_in_hand", detail % {"cards": ", ".join(strange)})
    update = GameUpdate(table)
    seat.orders = orders.new_orders(state, close=close and not orders.have_stopped(seat), keep=keep)
    _play_on_and_save(update)


def clear_orders(table: Table, seat: Seat) -> None:
    _require_playing(table)
    seat.orders = None
    seat.save(update_fields=["orders"])
    publish_seat_changed(seat)


def time_out(table: Table) -> None:
    """Applies a deadline that has passed."""
    seat, update = table.seat_on_turn, GameUpdate(table)
    assert seat is not None
    outcome = stakes.next_timeout(table, seat)
    seat.missed += 1
    seat.orders = None
    forfeit = outcome == "forfeit"
    update.add(engine.time_out(table.state, seat.number, table.seed, forfeit=forfeit))
    turn = table.state.turns_played
    while outcome == "autoplay" and _is_turn(table, turn):
        close = not stakes.faces_risky_close(table, seat)
        move = plain_move(view_of(table.state, seat.number), close=close)
        update.add(_marked(_step(table, seat, move), public={"auto": "timeout"}))
    _play_on_and_save(update)


def cancel(table: Table, reason: str) -> None:
    """Any hand of a series cancels it all, even a hand that has ended."""
    if table.game.at_once:
        _lock_series(table)
        _settle_series(table, cancelled_for=reason)
    else:
        _cancel_hand(table, reason)


def _cancel_hand(table: Table, reason: str) -> None:
    update = GameUpdate(table)
    update.add(engine.cancel(table.state, reason))
    _play_on(update)
    update.save()


def _resign_from_ended_hand(table: Table, seat: Seat) -> None:
    if table.is_out(seat.number):
        raise Refused("not_your_turn", _("You are out of this game."))
    _lock_series(table)
    _settle_series(table, leaver=seat.number)


def _lock_series(table: Table) -> None:
    """Before anything is saved, because several hands and the ratings may be about to change."""
    lock_everything_at(Game.objects.filter(pk=table.game.table_id))


def _settle_series(table: Table, leaver: int | None = None, cancelled_for: str = "") -> None:
    """Carries a leaver or a cancellation to the other hands, and ends the series after the last."""
    assert table.series
    leavers = [*table.series.left, *([] if leaver is None else [leaver])]
    hands = table.load_hands()

    def is_cancelled() -> bool:
        return bool(cancelled_for) or any(hand.status == Status.CANCELLED for hand in hands)

    for hand, number in product(hands, leavers):
        if not (hand.is_over or hand.state.is_out(number) or is_cancelled()):
            update = GameUpdate(hand)
            update.add(_step(hand, hand.seats[number], Resign()))
            _play_on(update)
            update.save()
    for hand in hands:
        if not hand.is_over and is_cancelled():
            # A hand cancels itself only when everybody has stopped playing it.
            _cancel_hand(hand, cancelled_for or "abandoned")
    if all(hand.is_over for hand in hands):
        end_series(hands)
    for hand in hands:
        hand.forget_series()


def _require_playing(table: Table) -> None:
    if table.status != Status.PLAYING:
        raise Refused("game_not_playing")


def _is_turn(table: Table, turns_played: int) -> bool:
    return table.state.turn is not None and table.state.turns_played == turns_played


def _is_abandoned(table: Table) -> bool:
    people = table.people_still_in
    return bool(people) and all(seat.missed >= stakes.TIMEOUTS_TO_ABANDON for seat in people)


def _has_lost_its_people(table: Table, state: State) -> bool:
    """Whether every person is out. False for a game of bots alone, which is played to its end."""
    out = [state.is_out(seat.number) for seat in table.people]
    return state.status == "playing" and bool(out) and all(out)


def _play_on_and_save(update: GameUpdate) -> None:
    _play_on(update)
    if update.affects_other_hands:
        _lock_series(update.table)
        update.save()
        _settle_series(update.table)
    else:
        update.save()


def _play_on(update: GameUpdate) -> None:
    """Plays the turns of standing orders and easy bots at once, as they are quick to compute."""
    table = update.table
    if table.seat_on_turn and _is_abandoned(table):
        update.add(engine.cancel(table.state, "abandoned"))
    while True:
        if _has_lost_its_people(table, table.state):
            update.add(engine.end_without_people(table.state))
        _drop_spent_orders(table)
        seat = table.seat_on_turn
        if seat and seat.orders and not orders.have_stopped(seat):
            _follow_orders(update, seat, seat.orders)
        elif seat and seat.bot == "easy":
            update.add(_step(table, seat, plain_move(view_of(table.state, seat.number))))
        else:
            break


def _drop_spent_orders(table: Table) -> None:
    for seat in table.seats:
        if seat.orders and not orders.still_stand(seat.orders, table.state, seat.number):
            seat.orders = None


def _follow_orders(update: GameUpdate, seat: Seat, standing: orders.Orders) -> None:
    if standing["close"] and stakes.faces_risky_close(update.table, seat):
        seat.orders = standing | {"stopped": True}
        return
    move = orders.ordered_move(standing, update.table.state, seat.number)
    update.add(_marked(_step(update.table, seat, move), private={"auto": "orders"}))
    if not isinstance(move, Draw):
        seat.orders = standing | {"turns_left": standing["turns_left"] - 1}
        seat.missed = 0


def _step(table: Table, seat: Seat, move: Move) -> engine.Step:
    step = engine.apply(table.state, seat.number, move, table.seed)
    if _has_lost_its_people(table, step.state):
        return engine.without_deal(table.state, step)
    return step


def _marked(
    step: engine.Step, public: dict[str, str] | None = None, private: dict[str, str] | None = None
) -> engine.Step:
    """Adds fields to a move's event, to say that a timeout or standing orders played it."""
    event = step.events[0]
    seat = event.public["seat"]
    own = {seat: event.private.get(seat, {}) | private} if private else {}
    marked = replace(event, public=event.public | (public or {}), private=event.private | own)
    return engine.Step(step.state, (marked, *step.events[1:]))
