"""What becomes of a person's games when they go, block someone, or change name or account."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from django.db.models import F, Q
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import NAME_COLUMNS, Block, User
from accounts.notifications import inbox, titles
from accounts.services.signals import (
    account_changed,
    adoption_considered,
    player_blocked,
    player_gone,
    pre_account_closing,
    pre_guest_adopted,
    pruning_considered,
)
from chinchon_site.core import pubsub
from chinchon_site.core.transactions import BATCH
from games.engine.moves import Resign
from games.lobby import company, creation, seating
from games.lobby.selectors import has_seat, reservations_of, seated_at
from games.lobby.titles import retitle
from games.models import Game, Seat, Status, Vacation, parties_to
from games.play import moves, notifications, vacations
from games.play.locks import lock_everything_at
from games.play.signals import series_started
from games.play.tables import Table, locked_table
from games.play.topics import LOBBY, publish_table_changed

RESIGNED_AT_ONCE = 5


@receiver(series_started)
def deal_the_other_hands(table: Table, **kwargs: Any) -> None:
    creation.open_later_hands(table)


@receiver(pre_account_closing)
def leave_all_games(user: User, **kwargs: Any) -> bool:
    """Leaves every open table and a batch of the other games. True if more may be left."""
    own = Seat.objects.filter(user=user).order_by("game")
    playing = own.filter(game__status=Status.PLAYING, game__part_of=None).values_list(
        "game", "number"
    )
    still_in = (game for game, seat in playing if not Table.load(game).is_out(seat))
    resigned = list(islice(still_in, RESIGNED_AT_ONCE))
    away = list(own.exclude(away_until=None).values_list("game", flat=True)[:BATCH])
    waiting = Game.objects.filter(has_seat(user) | _offering(user), status=Status.OPEN)
    leaving = {*resigned, *waiting.values_list("pk", flat=True)}
    with_titles = Game.objects.filter(titled_by=user).exclude(title="", hidden_title="")
    titled = list(with_titles.values_list("pk", flat=True)[:BATCH])
    lock_everything_at(Game.objects.filter(pk__in={*leaving, *away, *titled}), user)
    retitle(Game.objects.filter(pk__in=titled), title="", hidden_title="")
    for game_id in sorted(leaving):
        with locked_table(game_id) as table:
            if (seat := table.seat_of(user)) is None or table.game.is_over:
                continue
            if not table.has_started:
                seating.leave(table, seat)
            elif not table.is_out(seat.number):
                moves.make_move(table, seat, Resign())
    own.filter(game__in=away).update(away_until=None)
    Vacation.objects.filter(user=user).delete()
    return len(resigned) == RESIGNED_AT_ONCE or BATCH in (len(away), len(titled))


@receiver(pre_guest_adopted)
def hand_over_games(guest: User, user: User, **kwargs: Any) -> None:
    """The account takes the guest's seats, on its own vacation, and hears of the turns waiting."""
    theirs = has_seat(guest) | _offering(guest, user) | Q(titled_by=guest)
    # If both played in one contest, say, the account's entry may be dropped, so lock that too.
    origin_ids = Game.objects.filter(has_seat(guest)).exclude(origin_id="").values("origin_id")
    alike = has_seat(user) & Q(origin_id__in=origin_ids)
    lock_everything_at(Game.objects.filter(theirs | alike), guest, user)
    Game.objects.filter(titled_by=guest).update(titled_by=user)
    away_until, now, news = vacations.away_until(user), timezone.now(), []
    # Finished games change hands in one query, as a guest may have thousands.
    played = Game.objects.filter(has_seat(guest), started_at__isnull=False, ended_at__isnull=False)
    Seat.objects.filter(user=guest, game__in=played.exclude(has_seat(user))).update(user=user)
    for game_id in Seat.objects.filter(user=guest).values_list("game", flat=True):
        with locked_table(game_id) as table:
            seat = table.seat_of(guest)
            # An account with two seats in one game would see two hands.
            if seat is None or table.seat_of(user):
                continue
            seat.user = user
            # Signing in must not seat someone with a player who has blocked their account.
            if not table.has_started and company.objection(table.company):
                if not table.game.is_over:
                    news.append(notifications.of_lost_seat(table, seat))
                continue
            seat.save(update_fields=["user"])
            if not table.game.is_over:
                vacations.set_clock(table, seat, away_until, now)
            if table.game.waiting_for_id == guest.pk:
                table.game.waiting_for = user
                table.game.save(update_fields=["waiting_for"])
                news += notifications.of_the_turn_so_far(table, seat)
            publish_table_changed(table.game)
    inbox.post(news)


@receiver(adoption_considered)
def play_each_other(guest: User, user: User, **kwargs: Any) -> bool:
    shared = Game.objects.filter(has_seat(guest), has_seat(user), ended_at=None)
    tables = map(Table.load, shared.exclude(started_at=None).values_list("pk", flat=True))
    return any(
        table.seat_of(guest) in table.people_still_in for table in tables if not table.is_over
    )


@receiver(pruning_considered)
def is_still_playing(guest: User, **kwargs: Any) -> bool:
    return Game.objects.filter(has_seat(guest), ended_at=None).exists()


@receiver(account_changed)
def hide_or_show_titles(user: User, **kwargs: Any) -> None:
    theirs = Game.objects.filter(titled_by=user, private=False)
    to_hide = theirs.filter(titled_by__is_active=False).exclude(title="")
    retitle(to_hide, title="", hidden_title=F("title"))
    to_show = theirs.filter(titled_by__is_active=True).exclude(hidden_title="")
    retitle(to_show, title=F("hidden_title"), hidden_title="")
    # The games to watch leave out those of a suspended player.
    if seated_at(user).filter(status=Status.PLAYING, private=False).exists():
        pubsub.publish(LOBBY)


@receiver(player_gone)
def leave_open_tables(user: User, **kwargs: Any) -> None:
    for table in _open_tables(has_seat(user) | _offering(user)):
        if seat := table.seat_of(user):
            seating.leave(table, seat)
        elif table.held_for(user):
            seating.close_table(table, by=user.pk)


@receiver(player_blocked)
def keep_apart(user: User, target: User, **kwargs: Any) -> None:
    """Cancels an offer between the two. At another table, whoever sat down later leaves."""
    pair = {user.pk, target.pk}
    shared = (has_seat(user) | _offering(user)) & (has_seat(target) | _offering(target))
    for table in _open_tables(shared):
        seats = [seat for seat in table.people if seat.user_id in pair]
        if pair <= parties_to(table.reservations):
            seating.close_table(table, by=user.pk)
        elif len(seats) == 2:
            later = max(seats, key=lambda seat: seat.pk)
            seating.leave(table, later)
            inbox.post([notifications.of_lost_seat(table, later)])


@receiver([post_save, post_delete], sender=Block)
def update_lobby(**kwargs: Any) -> None:
    """A block hides tables from the lobby of both people."""
    pubsub.publish(LOBBY)


@receiver(post_save, sender=User)
def show_new_name(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or {*NAME_COLUMNS} & update_fields):
        for game_id in seated_at(instance).filter(ended_at=None).values_list("pk", flat=True):
            publish_table_changed(Game(pk=game_id))


@titles.source("game")
def table_titles(ids: Collection[str], reader: int) -> Iterable[tuple[str, str]]:
    return Game.objects.filter(pk__in=ids).values_list("pk", "title")


def _open_tables(which: Q) -> Iterator[Table]:
    ids = sorted(Game.objects.filter(which, status=Status.OPEN).values_list("pk", flat=True))
    lock_everything_at(Game.objects.filter(pk__in=ids))
    tables = map(Table.load, ids)
    return (table for table in tables if table.game.status == Status.OPEN)


def _offering(*people: User) -> Q:
    return Q(pk__in=reservations_of([person.pk for person in people]).values("game"))
