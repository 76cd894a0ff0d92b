"""Chat between the people at a table. It is no part of the game's log, and a series has one."""

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth import bans, rates
from accounts.models import Report, Sanction, User
from accounts.notifications import inbox
from accounts.notifications.selectors import yet_to_read
from accounts.services import relations
from accounts.services.selectors import locked
from chinchon_site.core import pubsub
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.text import one_line
from chinchon_site.core.transactions import write_transaction
from games.models import Seat
from games.play.tables import Table, locked_table
from games.play.topics import player_topic
from games.social.models import LONGEST_LINE, Bookmark, Line, Mute
from games.social.phrases import PHRASES

LINES = Rate("chat", 20, 60)


def table_id_for(user: User, game_id: str) -> str:
    """The id under which a game's chat is kept. It refuses anyone who has no seat."""
    table = Table.load(game_id)
    table.require_seat(user)
    return table.game.table_id


def lines_for(user: User, table_id: str) -> QuerySet[Line]:
    return _shown_to(user).filter(game=table_id).select_related("author")


def line_numbered(user: User, game_id: str, line_id: int) -> Line:
    """Finds even a line that is hidden from `user`, so that muting does not prevent a report."""
    return get_object_or_404(Line, game=table_id_for(user, game_id), pk=line_id)


def read_up_to(user: User, table_id: str) -> int:
    bookmark = Bookmark.objects.filter(user=user, game=table_id).first()
    return bookmark.line if bookmark else 0


def games_with_unread(user: User, game_ids: list[str]) -> set[str]:
    # Most games have no chat, and this query is much cheaper than the one below.
    if not Line.objects.filter(game__in=game_ids).exists():
        return set()
    read = Bookmark.objects.filter(user=user, game=OuterRef("game"), line__gte=OuterRef("pk"))
    unread = _shown_to(user).filter(~Exists(read), game__in=game_ids).exclude(author=user)
    return set(unread.values_list("game", flat=True).distinct())


def say(user: User, game_id: str, text: str = "", phrase: str = "") -> Line:
    with write_transaction():
        locked(user)
        with locked_table(game_id) as table:
            table.require_seat(user)
            bans.require_none(user, Sanction.Kind.CHAT)
            text = str(PHRASES[phrase]) if phrase else _checked(text)
            others = {seat.user_id for seat in table.seats if seat.user_id} - {user.pk}
            blocked = relations.ids_blocked_with(user)
            if others and others <= blocked:
                raise Refused("blocked", _("You cannot write to this player."))
            line = Line.objects.create(
                game_id=table.game.table_id, author=user, text=text, phrase=phrase
            )
            hands = [hand.id for hand in table.series.hands] if table.series else [game_id]
            ignoring = {*user.mutes_received.values_list("user", flat=True)}
            ignoring |= {*user.blocks_received.values_list("user", flat=True)}
            for reader in others - ignoring | {user.pk}:
                for hand in hands:
                    pubsub.publish(player_topic(hand, reader), {"type": "chat", "line": line.pk})
                inbox.publish_change(reader, line.game_id)
            if not table.game.is_live:
                _notify(others - ignoring - blocked, line)
    return line


def mark_read(user: User, lines: QuerySet[Line], line_id: int) -> None:
    """A bookmark moves only forward, and never past the last of a table's `lines`."""
    last = lines.filter(pk__lte=line_id).order_by("pk").last()
    if last is not None:
        with write_transaction():
            bookmark, _new = Bookmark.objects.get_or_create(user=user, game_id=last.game_id)
            Bookmark.objects.filter(pk=bookmark.pk, line__lt=last.pk).update(line=last.pk)
            inbox.post([], outdated=[inbox.Outdated(user.pk, last.game_id, ("chat",))])


def report(user: User, line: Line, reason: str, comment: str = "") -> Report:
    """The quotation is the stored text, so nobody can put words in another's mouth."""
    about = (line.game_id, line.text, Report.Subject.LINE, str(line.pk))
    return relations.report(user, line.author, reason, comment, *about)


def mute(user: User, target: User) -> None:
    rates.RELATIONS.spend_by(user)
    with write_transaction():
        relations.lock_pair(user, target)
        Mute.objects.get_or_create(user=user, target=target)


def unmute(user: User, target: User) -> None:
    with write_transaction():
        Mute.objects.filter(user=user, target=target).delete()


def muted_at(user: User, game_id: str) -> dict[str, str]:
    """The name to show for each username that they have muted at this table."""
    seated = Seat.objects.filter(game=game_id).values("user")
    mutes = user.mutes_made.filter(target__in=seated).select_related("target")
    return {mute.target.username: mute.target.get_full_name() for mute in mutes}


def _notify(readers: set[int], line: Line) -> None:
    """One notification until the reader looks, however many lines follow. It has no text."""
    game = line.game_id
    # A push replaces an earlier one with the same link, and this must not replace a reminder.
    link = reverse("game", args=[game], query={"chat": 1})
    inbox.post(
        [
            inbox.NewNotification(reader, "chat", game, (line.author_id,), slow=True, link=link)
            for reader in readers - yet_to_read(readers, game, "chat")
        ]
    )


def _shown_to(user: User) -> QuerySet[Line]:
    """Someone who insults and then blocks stays readable, and so can be reported."""
    unmuted = Line.objects.exclude(author__in=user.mutes_made.values("target"))
    return unmuted.exclude(author__in=user.blocks_made.values("target"))


def _checked(text: str) -> str:
    if not (text := one_line(text)):
        raise Invalid({"text": [_("Write something first.")]})
    if len(text) > LONGEST_LINE:
        detail = _("A message has %(most)d characters at most.") % {"most": LONGEST_LINE}
        raise Invalid({"text": [detail]})
    return text
