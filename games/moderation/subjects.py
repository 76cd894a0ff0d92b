"""The things that can be reported: who answers for each, and removing its text."""

from typing import NamedTuple

from django.conf import settings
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


def erase(report: Report) -> None:
    """Call it in a transaction. What must have a name is given a plain one."""
    key = report.subject_id
    if report.subject == Subject.PLAYER:
        report.target.nickname = ""
        report.target.save(update_fields=["nickname"])
    elif report.subject == Subject.LINE:
        Line.objects.filter(pk=key).delete()
    elif report.subject == Subject.TABLE:
        retitle(Game.objects.filter(pk=key), title="", hidden_title="")
    elif report.subject == Subject.CLUB:
        Club.objects.filter(pk=key, closed_at=None).update(name=f"Club {key}")
    elif report.subject == Subject.TOURNAMENT:
        with changing(key) as tournament, translation.override(settings.LANGUAGE_CODE):
            tournament.name = _("Tournament %(id)s") % {"id": key}
            games = Game.objects.filter(pk__in=tournament.pairings.values("game"))
            retitle(games.exclude(title=""), title=tournament.name)


def erasable_text(report: Report) -> str:
    if report.subject == Subject.PLAYER:
        return report.target.nickname if report.reason == Report.Reason.NAME else ""
    return "" if report.subject in (Subject.CONTEST, Subject.ANSWER) else report.quote
