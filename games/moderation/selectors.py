"""What the desk shows. None of it is a card, a seed, an invitation, or an address of any kind."""

from typing import Any

from django.db.models import CharField, Count, Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from accounts.models import Report, Sanction, User
from games.clubs.models import Role
from games.lobby.selectors import has_seat
from games.models import Game, Seat, Status
from games.moderation import role
from games.moderation.links import linked_accounts
from games.moderation.models import Decision, Trace
from games.play import vacations
from games.social.models import Line
from games.tournaments import selectors as tournaments
from games.tournaments.models import UNFINISHED, Tournament

LINES_AROUND = 8
MOST_LINKED = 20
ABOUT_WORDS = (Report.Reason.ABUSE, Report.Reason.SPAM)


def queue(moderator: User) -> QuerySet[Report]:
    """The oldest report about each player, with the `count` of those that wait about them."""
    waiting = role.waiting_for(moderator)
    by_player = waiting.values("target")
    oldest = by_player.annotate(first=Min("pk")).values("first")
    count = by_player.filter(target=OuterRef("target")).annotate(count=Count("pk")).values("count")
    return waiting.filter(pk__in=oldest).annotate(count=count)


def game_of(report: Report) -> Game | None:
    """A reporter can name any game, so it is shown only if the reported player sat at it."""
    games = Game.objects.filter(pk=report.game).prefetch_related("seats__user")
    if report.subject != Report.Subject.TABLE:
        games = games.filter(has_seat(report.target))
    return games.first() if report.game else None


def chat_around(report: Report) -> list[Line]:
    """Chat is private, unless someone at the table reports a line, or insults or spam."""
    is_line = report.subject == Report.Subject.LINE
    of_words = report.subject == Report.Subject.PLAYER and report.reason in ABOUT_WORDS
    both = Seat.objects.filter(game=report.game, user__in=[report.reporter_id, report.target_id])
    if not (is_line or (of_words and both.count() == 2)):
        return []
    lines = Line.objects.filter(game=report.game).select_related("author")
    up_to = Q(pk__lte=report.subject_id) if is_line else Q(at__lte=report.created_at)
    before = lines.filter(up_to).order_by("-pk")[: LINES_AROUND + 1]
    return [*reversed(before), *lines.exclude(up_to).order_by("pk")[:LINES_AROUND]]


def links_of(moderator: User, player: User) -> list[dict[str, Any]]:
    """Those who share a browser come first, since a whole school can share an address."""
    shared = linked_accounts(player)
    others = shared.keys() - set(role.beyond(moderator).values_list("pk", flat=True))
    closest = sorted(others, key=lambda pk: (Trace.Kind.BROWSER not in shared[pk], -pk))
    in_force = Sanction.objects.filter(user=OuterRef("pk"), in_force=True)
    accounts = User.objects.annotate(sanctioned=Exists(in_force)).in_bulk(closest[:MOST_LINKED])
    return [{"account": accounts[pk], "shared": shared[pk]} for pk in closest[:MOST_LINKED]]


def at_stake(player: User) -> dict[str, int]:
    """What a suspension or a ban from rated play would touch."""
    games = Game.objects.filter(has_seat(player), part_of=None, status=Status.PLAYING)
    timed = games.exclude(deadline=None).only("turn_seconds", "origin", "origin_id")
    pausable = sum(map(vacations.applies_to, timed))
    entered = Tournament.objects.filter(tournaments.mine(player), status__in=UNFINISHED)
    return {
        "pausable_games": pausable,
        "other_games": len(timed) - pausable,
        "tournaments": entered.count(),
        "rated_tournaments": entered.filter(rated=True).count(),
        "clubs": player.memberships.filter(role=Role.OWNER).count(),
    }


def log(moderator: User) -> QuerySet[Decision]:
    decisions = Decision.objects.exclude(player__in=role.beyond(moderator))
    return decisions.select_related("moderator", "player", "sanction")


def sanctions_of(player: User) -> QuerySet[Sanction]:
    """Each says whether its answer is still `waiting` for a moderator."""
    answers = Report.objects.filter(
        target=player,
        subject=Report.Subject.ANSWER,
        subject_id=Cast(OuterRef("pk"), CharField()),
        status=Report.Status.OPEN,
    )
    return player.sanctions.annotate(waiting=Exists(answers)).order_by("-in_force", "-pk")
