"""The things that can be reported: who answers for each, and removing its text."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db.models.functions import Concat
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Report, User
from accounts.services.selectors import player_named
from chinchon_site.core.refusals import NotFound
from games.clubs.models import Club, Role
from games.clubs.selectors import visible_club
from games.lobby.titles import retitle
from games.models import Game
from games.play.tables import Table
from games.social.models import Line
from games.tournaments import selectors as tournaments
from games.tournaments.changes import changing
from games.tournaments.models import Tournament
from games.tournaments.origins import TOURNAMENT

Subject = Report.Subject
# A line of chat is not here: only those at its table can read it, and they report it there.
PUBLIC = ("player", "table", "club", "tournament")


class Found(NamedTuple):
    subject: str
    id: str
    author: User
    text: str


def find(subject: str, key: str, viewer: User | None, invite: object = None) -> Found:
    """Only what `viewer` can see. The text is the stored one, so that nobody can make it up."""
    if subject == Subject.PLAYER:
        player = player_named(key)
        return Found(subject, "", player, player.get_full_name())
    if subject == Subject.TABLE:
        game = Table.load(key).shown_to(viewer, invite).game
        if game.origin == TOURNAMENT.name:  # Its title is the tournament's name.
            return find(Subject.TOURNAMENT, game.origin_id, viewer)
        key, author, text = game.table_id, game.titled_by, game.title
    elif subject == Subject.CLUB:
        club = visible_club(key, viewer, invite)
        author = club.named_by or club.members.get(role=Role.OWNER).user
        text = club.name
    else:
        tournament = tournaments.visible(key, viewer, invite)
        author, text = tournament.organiser, tournament.name
    if not (author and text):
        raise NotFound
    return Found(subject, key, author, text)


def current_text(report: Report) -> str:
    """What stands now in the place that was reported."""
    key = report.subject_id
    texts: Iterable[tuple[str]] = ()
    if report.subject == Subject.PLAYER and report.reason == Report.Reason.NAME:
        texts = User.objects.filter(pk=report.target_id).values_list("nickname")
    elif report.subject == Subject.LINE:
        texts = Line.objects.filter(pk=key).values_list("text")
    elif report.subject == Subject.TABLE:
        texts = Game.objects.filter(pk=key).values_list(Concat("title", "hidden_title"))
    elif report.subject == Subject.CLUB:
        texts = Club.objects.filter(pk=key, closed_at=None).values_list("name")
    elif report.subject == Subject.TOURNAMENT:
        texts = Tournament.objects.filter(pk=key).values_list("name")
    return next((text for (text,) in texts), "")


def erasable_text(report: Report) -> str:
    """Empty if what was reported has gone, or another text has taken its place."""
    text = current_text(report)
    is_reported = report.subject == Subject.PLAYER or text == report.quote
    return text if is_reported and text != plain_text(report) else ""


def plain_text(report: Report) -> str:
    """What takes the place of a text that is removed. A club or a tournament must have a name."""
    if report.subject == Subject.TOURNAMENT:
        with translation.override(settings.LANGUAGE_CODE):
            return _("Tournament %(id)s") % {"id": report.subject_id}
    return f"Club {report.subject_id}" if report.subject == Subject.CLUB else ""


def written_at(report: Report) -> datetime | None:
    if report.subject != Subject.LINE:
        return None
    return Line.objects.filter(pk=report.subject_id).values_list("at", flat=True).first()


def write(report: Report, author: User, text: str, at: datetime | None) -> None:
    """Puts `text` in the place that was reported. The caller has locked `author`."""
    key = report.subject_id
    if report.subject == Subject.PLAYER:
        author.nickname = text
        author.save(update_fields=["nickname"])
    elif report.subject == Subject.LINE:
        Line.objects.filter(pk=key).delete()
        if text:
            Line.objects.create(pk=key, game_id=report.game, author=author, text=text)
            Line.objects.filter(pk=key).update(at=at)
    elif report.subject == Subject.TABLE:
        games = Game.objects.filter(pk=key)
        if author.is_active or games.filter(private=True).exists():
            retitle(games, title=text, hidden_title="")
        else:
            retitle(games, title="", hidden_title=text)
    elif report.subject == Subject.CLUB:
        Club.objects.filter(pk=key, closed_at=None).update(name=text)
    else:
        with changing(key) as tournament:
            tournament.name = text
            games = Game.objects.filter(pk__in=tournament.pairings.values("game"))
            retitle(games.exclude(title=""), title=text)
