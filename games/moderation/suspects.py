"""Finds likely cheats in the daily deals and in rated games. It only reports them."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Report, User
from chinchon_site.core.transactions import write_transaction
from games.contests.days import today
from games.contests.models import Entry
from games.models import Game, Seat, Status
from games.moderation.filing import file_suspicion
from games.moderation.links import linked_accounts
from games.moderation.models import Measure, Trace
from games.moderation.suspects_figures import (
    HANDS_A_GAME,
    HANDS_JUDGED,
    Figures,
    latest,
    measure_stored,
    suspect_sign,
)
from games.play.thinking import think
from games.play.view import timestamp
from games.review.precision import log_as_text

# For each of the two kinds of game. On a site too busy for that, the rest goes unmeasured.
SEATS_A_RUN = 15
LOOK_BACK = timedelta(days=2)
# Five hands take some 150 events.
MOST_EVENTS = 600
# How many rated games together make a link suspect. Neighbours share an address, so it takes more.
GAMES_TOGETHER = {Trace.Kind.BROWSER: 1, Trace.Kind.ADDRESS: 5}
MOST_GAMES_SHOWN = 20


def pick_seats() -> None:
    """Queues the seats of finished games. A job does it, to spare the move that ends a game."""
    entries = Entry.objects.filter(
        contest__day__gt=today() - LOOK_BACK, score__isnull=False, saw_deals=False
    )
    rated = Game.objects.filter(
        rated=True, ended_at__gt=timezone.now() - LOOK_BACK, status=Status.FINISHED, part_of=None
    )
    members = Seat.objects.filter(
        user__is_active=True, user__is_guest=False, user__is_program=False
    )
    for games in (entries.values("game"), rated):
        seats = members.filter(game__in=games, measure=None).order_by("game__ended_at")
        if new := [Measure(seat=seat) for seat in seats[:SEATS_A_RUN]]:
            with write_transaction():
                Measure.objects.bulk_create(new, ignore_conflicts=True)


def examine(seat_id: int) -> None:
    """Measures one seat, and judges its player again."""
    waiting = Measure.objects.filter(pk=seat_id, due_at__isnull=False)
    if (row := waiting.select_related("seat__game", "seat__user").first()) is None:
        return
    game, user = row.seat.game, row.seat.user
    assert user
    # The limits hold for two. A hand among more players has fewer choices to get wrong.
    figures = _measure(row.seat) if game.seat_count == 2 else Figures()
    with write_transaction():
        User.objects.locking().get(pk=user.pk)
        waiting.update(due_at=None, **figures._asdict())
        _judge_play(user, rated=game.rated)
    if game.rated:
        _judge_company(user, game)


def _measure(seat: Seat) -> Figures:
    hands = Game.objects.filter(Q(pk=seat.game_id) | Q(part_of=seat.game_id))
    ids = hands.order_by("series_position").values_list("pk", flat=True)[:HANDS_A_GAME]
    logs = [list(log_as_text(game_id)[:MOST_EVENTS]) for game_id in ids]
    return think(measure_stored, logs, seat.number, seat.game.at_once, pool="reviews")


def _judge_play(user: User, *, rated: bool) -> None:
    """The two kinds are judged apart, so that honest play in one does not hide the other."""
    measured = Measure.objects.filter(seat__user=user, seat__game__rated=rated, hands__gt=0)
    measured = measured.select_related("seat__game").order_by("-seat__game__ended_at")
    rows = list(measured[: HANDS_JUDGED + 1])
    games = [row.figures for row in rows]
    if sign := suspect_sign(games, daily=not rated):
        _report_play(user, sign, rows[: len(latest(games))])


def _report_play(user: User, sign: str, rows: list[Measure]) -> None:
    """Once a moderator has decided, only new games can bring the player back to the queue."""
    ids, newest = {row.seat.game_id for row in rows}, rows[0].seat.game
    for earlier in user.reports_received.filter(suspicion__startswith=f"{sign}:"):
        judged = {game["id"] for game in earlier.evidence["games"]}
        if earlier.status == Report.Status.OPEN or ids & judged:
            return
    games = [_described(row.seat.game) | row.figures._asdict() for row in rows]
    evidence = {"sign": sign, "rated": newest.rated, "games": games}
    contest = "" if newest.rated else newest.origin_id
    file_suspicion(user, f"{sign}:{newest.pk}", evidence, game=newest.pk, contest=contest)


def _judge_company(user: User, game: Game) -> None:
    links = linked_accounts(user)
    for rival in User.objects.filter(seats__game=game).exclude(pk=user.pk):
        if rival.pk in links:
            _report_pair(user, rival, links[rival.pk][0])


def _report_pair(user: User, rival: User, kind: Trace.Kind) -> None:
    """Once for a pair and a kind of link, against whichever person gained by it."""
    names = [f"linked:{kind}:{each.pk}" for each in (user, rival)]
    if Report.objects.filter(target__in=[user, rival], suspicion__in=names).exists():
        return
    together = Game.objects.filter(seats__user=user).filter(seats__user=rival)
    recent = together.filter(
        rated=True,
        status=Status.FINISHED,
        part_of=None,
        ended_at__gt=timezone.now() - Trace.KEPT_FOR,
    )
    games = list(recent.order_by("-ended_at").prefetch_related("seats")[:MOST_GAMES_SHOWN])
    if len(games) < GAMES_TOGETHER[kind]:
        return
    rows = [_described(game) | _outcome(game, {user.pk, rival.pk}) for game in games]
    ahead = [row["ahead"] for row in rows]
    if ahead.count(rival.pk) > ahead.count(user.pk) and not rival.is_program:
        user, rival = rival, user
    evidence = {"sign": "linked", "shared": kind, "other": rival.pk, "games": rows}
    file_suspicion(user, f"linked:{kind}:{rival.pk}", evidence, game=games[0].pk)


def _outcome(game: Game, pair: set[int]) -> dict[str, Any]:
    seats = (seat for seat in game.seats.all() if seat.user_id in pair)
    first, second = sorted(seats, key=lambda seat: seat.place or 0)
    return {"ahead": first.user_id if first.place != second.place else None, "left": second.left}


def _described(game: Game) -> dict[str, Any]:
    assert game.ended_at
    return {"id": game.pk, "ended_at": timestamp(game.ended_at)}
