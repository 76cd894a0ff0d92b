"""Quick match: a seat at a fitting table of two, or a new table to wait at."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import reduce
from operator import or_

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.services.selectors import locked
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import lock_name, write_transaction
from games.engine.rules import PRESETS
from games.lobby import company, seating, selectors
from games.lobby.absence import note_presence
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.models import DAY, HOUR, Game, OnTimeout, Status
from games.pages.at_once import rules_at_once
from games.play.locks import lock_everything_at
from games.play.tables import Table, locked_table
from games.play.topics import publish_table_changed
from games.social import offers, origins

# A press this soon after a player's game started is taken for a repeat of the one that started it.
DOUBLE_PRESS = timedelta(seconds=30)
TABLES_TRIED = 10
USUAL_PRESET = "tradicional"
# After this long, whoever waits is offered something to play meanwhile.
OFFER_AFTER = timedelta(seconds=20)


@dataclass(frozen=True)
class Pace:
    usual_turn: int
    fitting_turns: tuple[int, int]
    # Live tables are tried newest first, as that player is likeliest to be there. Others oldest.
    order: str


PACES = {
    "live": Pace(60, (30, 300), "-created_at"),
    "correspondence": Pace(DAY, (12 * HOUR, 3 * DAY), "created_at"),
}


def terms_for(
    pace: str, preset: str = USUAL_PRESET, at_once: int | None = None, *, rated: bool = False
) -> Terms:
    """The terms of a new table. With hands at once, the presets' lengths make no difference."""
    rules = rules_at_once(PRESETS[preset]) if at_once else PRESETS[preset]
    return Terms(rules=rules, turn_seconds=PACES[pace].usual_turn, rated=rated, at_once=at_once)


def seat(
    user: User,
    pace: str,
    preset: str = USUAL_PRESET,
    *,
    rated: bool | None = None,
    rated_if_possible: bool = False,
    nonce: str = "",
    at_once: int | None = None,
) -> Table:
    """With `rated` None either kind fits, and a new table is unrated, so that guests fit it.

    It becomes rated if both players have asked for `rated_if_possible`, and both may be rated.
    """
    if user.is_guest and rated:
        raise Refused("account_needed")
    if rated is None and not seating.may_be_rated(user.pk):
        rated = False
    willing = rated_if_possible and rated is None
    terms = replace(terms_for(pace, preset, at_once, rated=bool(rated)), rated_if_possible=willing)
    terms.check()
    alike = [name for name in PRESETS if terms_for(pace, name, at_once).rules == terms.rules]
    same_game = Q(at_once=at_once, part_of=None, preset__in=alike)
    fitting = _fitting(PACES[pace], rated=rated) & same_game
    note_presence([user.pk])
    with write_transaction():
        locked(user)
        # Of two who press at once, the second waits here and then sees the first one's table.
        lock_name(f"quick match {pace}")
        in_order = _open_to(user, fitting).order_by(PACES[pace].order)
        other_ids = list(in_order.values_list("pk", flat=True)[:TABLES_TRIED])
        mine = selectors.seated_at(user).filter(fitting)
        waiting = mine.filter(status=Status.OPEN)
        if other_ids and (own_ids := list(waiting.values_list("pk", flat=True))):
            # Nobody may sit down at my own table while I move from it to another.
            lock_everything_at(Game.objects.filter(pk__in=[*own_ids, *other_ids]))
        just_started = Q(status=Status.PLAYING, started_at__gt=timezone.now() - DOUBLE_PRESS)
        own = mine.filter(Q(status=Status.OPEN) | just_started)
        standing = own.order_by(F("started_at").desc(nulls_last=True), "pk").first()
        if standing and standing.status == Status.PLAYING:
            return Table.load(standing.pk)
        if joined := _join_first(user, other_ids, nonce, rated_if_possible=willing):
            for game in waiting.filter(origin=origins.QUICK_MATCH.name):
                seating.close_table(Table.load(game.pk), by=user.pk)
            return joined
        if standing:
            # They may have changed their mind since they opened it.
            if standing.rated_if_possible != willing and not standing.rated:
                with locked_table(standing.pk) as table:
                    table.game.rated_if_possible = willing and not table.has_started
                    table.game.save(update_fields=["rated_if_possible"])
                    publish_table_changed(table.game)
                return table
            return Table.load(standing.pk)
        table = open_table(user, terms, nonce, origin=origins.QUICK_MATCH)
        offers.shorten_live_wait(table)
        return table


def others_waiting(user: User) -> QuerySet[Game]:
    """The tables that quick match would give them at another pace or preset, live ones first."""
    rated = None if seating.may_be_rated(user.pk) else False
    fitting = reduce(or_, (_fitting(pace, rated=rated) for pace in PACES.values()))
    return _open_to(user, fitting).order_by("turn_seconds", "-created_at")


def _open_to(user: User, fitting: Q) -> QuerySet[Game]:
    tables = selectors.open_tables(user).filter(fitting).exclude(seats__user=user)
    return company.to_pair_with(user, tables)


def _join_first(
    user: User, game_ids: list[str], nonce: str, *, rated_if_possible: bool
) -> Table | None:
    for game_id in game_ids:
        # It may have filled or closed a moment ago, or its host will not play.
        with suppress(Refused):
            return seating.join(user, game_id, nonce=nonce, rated_if_possible=rated_if_possible)
    return None


def _fitting(pace: Pace, *, rated: bool | None) -> Q:
    """Public tables for two people, on ordinary terms that would surprise nobody."""
    usual = Q(
        private=False,
        title="",
        starts_at=None,
        seat_count=2,
        preset__in=PRESETS,
        on_timeout=OnTimeout.AUTOPLAY,
        turn_seconds__range=pace.fitting_turns,
        reservations=None,
    ) & ~Q(seats__bot__gt="")
    return usual if rated is None else usual & Q(rated=rated)
