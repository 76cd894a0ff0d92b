"""Whoever waits in a friendly game can give the player on turn another turn's time."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.notifications import inbox
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Refused
from games.models import HOUR, Game, Seat, Status
from games.play import due_times, notifications
from games.play.tables import Table
from games.play.topics import publish_table_changed

# Others may be waiting too, so one player cannot hold up a table for ever.
MOST_IN_A_TURN = 3
GIFTS = Rate("more-time", 60, HOUR)


def is_allowed(table: Table) -> bool:
    return not table.game.rated and table.origin.allows_more_time and len(table.people) > 1


def give(table: Table, giver: Seat) -> None:
    """In a series, to every hand in which that rival is on turn. The caller holds the lock."""
    rival = table.seat_on_turn
    if table.status != Status.PLAYING:
        raise Refused("game_not_playing")
    if not is_allowed(table):
        raise Refused("more_time_not_allowed")
    if not (rival and rival.user_id) or rival is giver or giver not in table.people_still_in:
        raise Refused("more_time_not_allowed", _("You are not waiting for anyone in this game."))
    hands = table.series.hands if table.series else []
    games = [table.game, *(hand.game for hand in hands if hand.id != table.game.id)]
    extended = [game for game in games if game.waiting_for_id == rival.user_id and _extend(game)]
    if not extended:
        raise Refused("enough_time")
    _tell(table, giver, rival, extended)
    for game in games:
        publish_table_changed(game)


def _extend(game: Game) -> bool:
    """Only while at most one turn's time is left, so a request that comes twice counts once."""
    if game.deadline is None or game.clock_from is None:
        return False
    turn, now = timedelta(seconds=game.turn_seconds), timezone.now()
    left, allowed = game.deadline - max(now, game.clock_from), game.deadline - game.clock_from
    if left > turn or allowed >= turn * (1 + MOST_IN_A_TURN):
        return False
    game.deadline += turn
    game.remind_at = game.deadline - turn * due_times.REMINDER_SHARE
    game.save(update_fields=["deadline", "remind_at"])
    return True


def _tell(table: Table, giver: Seat, rival: Seat, games: list[Game]) -> None:
    """One notification for all the hands. A reminder that time is running out is no longer true."""
    assert giver.user_id
    assert rival.user_id
    notifications.follow_deadlines(Game.objects.filter(pk__in=[game.id for game in games]))
    slow, link = not table.game.is_live, table.origin.link(table.game)
    news = inbox.NewNotification(
        rival.user_id, "more_time", table.game.id, (giver.user_id,), slow=slow, link=link
    )
    reminders = [inbox.Outdated(rival.user_id, game.id, ("reminder",)) for game in games]
    inbox.post([news], outdated=reminders)
