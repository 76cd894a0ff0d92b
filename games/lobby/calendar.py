"""A table's starting time as a file for a calendar."""

from datetime import UTC, timedelta
from urllib.parse import urlsplit

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from chinchon_site.core.downloads import download
from chinchon_site.core.refusals import NotFound
from games.lobby.summaries import Summary
from games.models import Game, Status
from games.play.due_times import REMINDER_BEFORE_START
from games.play.tables import Table

TIME_SET_ASIDE = timedelta(hours=1)


def calendar_file(table: Table, url: str) -> StreamingHttpResponse:
    game, summary = table.game, Summary(table, None)
    if game.starts_at is None:
        raise NotFound
    title = game.title or _("A game of Chinchón")
    start = min(game.starts_at, game.started_at or game.starts_at).astimezone(UTC)
    cancelled = game.status == Status.CANCELLED
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", -REMINDER_BEFORE_START)
    event = Event()
    event.add("uid", f"{game.id}@{urlsplit(url).hostname}")
    event.add("sequence", _revisions(game))
    event.add("dtstamp", game.active_at.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + TIME_SET_ASIDE)
    event.add("summary", title)
    event.add("description", f"{summary.rules_title} · {summary.pace}\n{url}")
    event.add("url", url)
    event.add("status", "CANCELLED" if cancelled else "CONFIRMED")
    if not cancelled:
        event.add_component(alarm)
    calendar = Calendar()
    calendar.add("prodid", "-//Chinchon//Tables//ES")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    parts = iter([calendar.to_ical()])
    return download(f"chinchon-{game.id}.ics", "text/calendar; charset=utf-8", parts)


def _revisions(game: Game) -> int:
    """A calendar replaces its copy only for a higher SEQUENCE (RFC 5545, 3.8.7.4).

    These are all the changes that a table can have, and none can be undone, so it only rises.
    """
    title_erased = game.titled_by_id is not None and not (game.title or game.hidden_title)
    # Starting can bring the time forward, and change the rules by taking a deck away.
    started = game.started_at is not None
    return title_erased + started + (game.status == Status.CANCELLED)
