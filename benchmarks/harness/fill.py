"""Fills a database with copies of a few real rows. SQL makes the copies, a million in minutes."""

from typing import Any

from django.db import connection
from django.db.models import Count, Model

from accounts.models import User
from accounts.notifications.models import Inbox, Notification
from chinchon_site.core.transactions import write_transaction
from games.contests.models import Entry, Scoreboard
from games.models import Game, LoggedEvent, Seat
from games.rankings import skill
from games.rankings.models import ALL_TIME
from games.rankings.search import index_name

FIRST_PLAYER = 1000
EVENTS_A_GAME = 2
# Ids are scattered, as real ones are: the factor shares no divisor with the modulus.
GAME_ID = "CAST(10000000 + n * 48271391 %% 90000000 AS TEXT)"
# Ratings lie in a bell around 1,000 points, as the sum of three even spreads does.
POINTS = "(400 + n * 37 %% 401 + n * 101 %% 397 + n * 211 %% 409)"
# Margins lie in a bell too, as wide as that of five hands.
MARGIN = "(n * 37 %% 79 + n * 101 %% 83 + n * 211 %% 73 - 130)"


def add_players(model_player: User, count: int) -> None:
    """All are ranked, a third of them as provisional. `model_player` ranks near the middle."""
    rating = skill.new_rating(model_player.pk, ALL_TIME)
    rating.games, rating.provisional, rating.points = 20, False, 850
    rating.standing = rating.points + skill.SETTLED
    rating.save()
    everyone, player, name = range(count), f"{FIRST_PLAYER} + n", "'jugador' || n"
    _copy(model_player, everyone, id=player, username=name, name_key=name, search_key=name)
    _copy(Inbox.objects.get(user=model_player), everyone, user=player, last_number="1000")
    standing = f"{POINTS} + CASE WHEN n %% 3 = 0 THEN 0 ELSE {skill.SETTLED} END"
    _copy(rating, everyone, user=player, points=POINTS, standing=standing, provisional="n %% 3 = 0")
    with write_transaction():
        for user in User.objects.filter(pk__gte=FIRST_PLAYER):
            index_name(user)


def add_games(model_game: Game, numbers: range, players: int) -> None:
    """Each has its seats, a notification, and the first events of its log."""
    first = f"n %% {players}"
    second = f"(n + 1 + n / {players} %% {players - 1}) %% {players}"
    people = [f"{FIRST_PLAYER} + {first}", f"{FIRST_PLAYER} + {second}"]
    waiting = people[0] if model_game.waiting_for_id else "NULL"
    times = ("created_at", "started_at", "active_at", "ended_at")
    earlier = {name: _n_seconds_before(name) for name in times}
    _copy(model_game, numbers, id=GAME_ID, waiting_for=waiting, **earlier)
    for seat in Seat.objects.filter(game=model_game):
        _copy(seat, numbers, game=GAME_ID, user=people[seat.number])
    for event in LoggedEvent.objects.filter(game=model_game, number__lte=EVENTS_A_GAME):
        _copy(event, numbers, game=GAME_ID)
    for notice in Notification.objects.filter(game=model_game.pk).order_by("-pk")[:1]:
        _copy(notice, numbers, game=GAME_ID, inbox=people[0], number=f"1 + n / {players}")


def add_entrants(model_entry: Entry, count: int) -> None:
    """The first `count` players have all finished that contest."""
    _copy(model_entry, range(count), user=f"{FIRST_PLAYER} + n", score=MARGIN)
    pool = {"contest": model_entry.contest_id, "pool": model_entry.pool}
    counts = Entry.objects.filter(**pool).values_list("score").annotate(Count("pk"))
    Scoreboard.objects.filter(**pool).update(scores={str(score): n for score, n in counts})


def _n_seconds_before(column: str) -> str:
    if connection.vendor == "sqlite":
        return f"datetime({column}, -n || ' seconds')"
    return f"{column} - n * INTERVAL '1 second'"


def _copy(row: Model, numbers: range, **changes: str) -> None:
    """One copy for each `n` in `numbers`. `changes` gives fields as SQL, which may use `n`."""
    meta, quote = row._meta, connection.ops.quote_name
    fields: list[Any] = [
        field
        for field in meta.concrete_fields
        if field is not meta.auto_field or field.name in changes
    ]
    keys: list[Any] = meta.pk_fields
    sql = f"""
        WITH RECURSIVE numbers(n) AS (
            SELECT CAST({numbers.start} AS BIGINT)
            UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {numbers.stop}
        )
        INSERT INTO {meta.db_table} ({", ".join(quote(field.column) for field in fields)})
        SELECT {", ".join(changes.get(field.name, quote(field.column)) for field in fields)}
        FROM {meta.db_table}, numbers WHERE {" AND ".join(f"{key.column} = %s" for key in keys)}
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, [getattr(row, key.attname) for key in keys])
