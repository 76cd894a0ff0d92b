"""What one caller may know of a game. The API, pages and sockets all use these functions."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import orjson
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.avatars import Identity
from accounts.models import User
from accounts.names import look_key, search_key
from chinchon_site.core.paging import LOG_PAGE
from games.engine.cards import code
from games.engine.events import Event
from games.engine.sight import view_of
from games.engine.view import View
from games.models import Game, Seat, Status
from games.play import orders, stakes
from games.play.bot_identities import bot_identity
from games.play.series import Hand, Series
from games.play.tables import Table, log_of, read_log

BOT_NAMES = {
    "easy": _("Easy bot"),
    "medium": _("Medium bot"),
    "hard": _("Hard bot"),
    "expert": _("Expert bot"),
}


def game_view(table: Table, user: User | None) -> dict[str, Any]:
    game, seat, now = table.game, table.seat_of(user), timezone.now()
    if table.has_started:
        play = _with_warnings(table, view_of(table.state, seat.number if seat else None))
    else:
        play = _before_the_deal(table, seat)
    play["players"] = [
        standing | _occupant(table, occupant, now)
        for occupant, standing in zip(table.seats, play["players"], strict=True)
    ]
    if seat:
        play["you"] |= {**_orders(seat), "seen": seat.seen, **_prospects(table, seat)}
    return {
        "id": game.id,
        "status": table.status,
        "version": game.version,
        **_settings(game),
        "rules": table.rules.to_dict(),
        "allow_hints": table.has_started and table.origin.allows_hints(table),
        **play,
        "reserved_for": [reservation.user.username for reservation in table.held],
        "deadline": _deadline(game, now),
        "expires_at": timestamp(game.expires_at),
        "created_at": timestamp(game.created_at),
        "ended_at": timestamp(table.ended_at),
        "seed_hash": game.seed_hash,
        "seed": game.seed if table.shows_seed else None,
        "series": _series(table, table.series, now) if table.series else None,
        **({"invite": game.invite} if game.private and seat else {}),
    }


def view_json(table: Table, user: User | None) -> bytes:
    """For a table that will change no more. A move's answer and its sockets share one copy."""
    seat = table.seat_of(user)
    key = table.game.version, seat.number if seat else None, get_language()
    if key not in table.views:
        table.views[key] = orjson.dumps(game_view(table, user if seat else None), default=str)
    return table.views[key]


def events_view(game_id: str, seat: int | None, after: int) -> list[dict[str, Any]]:
    """A page of the log, as a seat or a spectator may see it."""
    return [event_view(*logged, seat) for logged in _read(log_of(game_id, after)[:LOG_PAGE])]


def event_view(number: int, at: datetime, event: Event, seat: int | None) -> dict[str, Any]:
    return {"number": number, **event.seen_by(seat), "at": timestamp(at)}


def stored_events(game_id: str, after: int = 0) -> Iterator[tuple[int, datetime, Event]]:
    """The number, time and whole content of each event, hidden cards included."""
    return _read(read_log(game_id, after))


def seat_identity(table: Table, seat: Seat) -> Identity:
    if seat.user:
        return seat.user.identity
    twins = [other.number for other in table.seats if other.bot == seat.bot]
    return bot_identity(seat.bot, twins.index(seat.number))


def shown_player(table: Table, seat: Seat) -> dict[str, Any]:
    """Who sits there, as the API says it."""
    identity = seat_identity(table, seat)
    return {
        "username": seat.username,
        "name": seat_name(table, seat),
        "avatar": identity.avatar,
        "is_guest": bool(seat.user and identity.mark),
        "bot": seat.bot or None,
        "bot_name": identity.name if seat.bot else None,
    }


def seat_name(table: Table, seat: Seat) -> str:
    """A player's name on screen. Look-alike names get the username added, and bots their level."""
    if seat.user:
        if seat.user.nickname and _has_a_namesake(table, seat.user):
            return seat.user.get_full_name()
        return seat.user.display_name
    return str(seat_identity(table, seat))


def timestamp(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _has_a_namesake(table: Table, user: User) -> bool:
    others = (seat.user for seat in table.seats if seat.user and seat.user_id != user.pk)
    return _look(user.nickname) in {_look(other.display_name) for other in others}


@lru_cache(maxsize=4096)
def _look(name: str) -> str:
    return look_key(search_key(name))


def _read(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[int, datetime, Event]]:
    return ((number, at, Event.from_stored(kind, data)) for number, at, kind, data in rows)


def _settings(game: Game) -> dict[str, Any]:
    return {
        "seats": game.seat_count,
        "preset": game.preset or None,
        "at_once": game.at_once,
        "turn_seconds": game.turn_seconds,
        "on_timeout": game.on_timeout,
        "allow_orders": game.allow_orders,
        "rated": game.rated,
        "private": game.private,
        "title": game.title,
        "starts_at": timestamp(game.starts_at),
    }


def _deadline(game: Game, now: datetime) -> str | None:
    """None while a vacation stops the clock."""
    return timestamp(game.deadline) if game.clock_from and game.clock_from <= now else None


def _series(table: Table, series: Series, now: datetime) -> dict[str, Any]:
    return {
        "id": series.id,
        "games": [hand.id for hand in series.hands],
        "seed_hashes": series.seed_hashes,
        "status": series.status,
        "totals": list(series.totals),
        "places": list(series.places),
        "winners": series.winners,
        "left": list(series.left),
        "rules": table.chosen_rules.to_dict(),
        "ended_at": None if series.unfinished else timestamp(series.game.ended_at),
        "hands": [_hand_of_series(hand, now) for hand in series.hands],
    }


def _hand_of_series(hand: Hand, now: datetime) -> dict[str, Any]:
    return {
        "id": hand.id,
        "status": hand.status,
        "version": hand.game.version,
        "turn": hand.turn,
        "deadline": _deadline(hand.game, now),
        "points": list(hand.points) if hand.points else None,
    }


def _occupant(table: Table, seat: Seat, now: datetime) -> dict[str, Any]:
    away = seat.away_until is not None and seat.away_until > now and not table.is_over
    return {
        **shown_player(table, seat),
        "vacation_until": timestamp(seat.away_until) if away else None,
    }


def _with_warnings(table: Table, view: View) -> dict[str, Any]:
    play = view.to_dict()
    closes = {move["card"]: move for move in play.get("legal_moves", ()) if move["type"] == "close"}
    if closes and view.seat is not None:
        for card, closing in view.closes.items():
            if why := stakes.warning_at(table, view.seat, closing):
                closes[code(card)]["warning"] = why
    return play


def _prospects(table: Table, seat: Seat) -> dict[str, Any]:
    people = table.people_still_in if table.status == Status.PLAYING else []
    timeout = stakes.next_timeout(table, seat) if len(people) > 1 and seat in people else None
    place = table.state.places[seat.number] if table.has_started else None
    return {"next_timeout": timeout, "place": place}


def _orders(seat: Seat) -> dict[str, Any]:
    shown, stopped = ("hand_number", "close", "keep", "turns_left"), orders.have_stopped(seat)
    standing = {key: seat.orders[key] for key in shown} if seat.orders and not stopped else None
    return {"orders": standing, "orders_stopped": stopped}


def _before_the_deal(table: Table, seat: Seat | None) -> dict[str, Any]:
    standing = {"total": 0, "out": False, "cards": 0, "place": None, "reentries_used": 0}
    play: dict[str, Any] = {
        "players": [{"seat": taken.number, **standing} for taken in table.seats],
        **({"opener": table.opener.number} if table.opener else {}),
        "hand_number": 0,
        "hands_scored": 0,
        "dealer": None,
        "turn": None,
        "phase": None,
        "may_close": False,
        "stock": 0,
        "discard_top": None,
        "you": None,
        "last_showdown": None,
        "winners": [],
    }
    if seat:
        no_cards = {"hand": [], "melds": [], "loose": [], "loose_points": 0, "drawn": None}
        play |= {"you": {"seat": seat.number, **no_cards}, "legal_moves": []}
    return play
