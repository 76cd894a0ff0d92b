"""What a moderator can decide, besides a sanction. Each is logged, and is safe to repeat."""

import secrets
from collections.abc import Iterable
from itertools import count

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Report, Sanction, User
from accounts.notifications.models import Notification
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction
from games.contests import listing
from games.contests.models import Entry
from games.moderation import news, sanctions, subjects
from games.moderation.models import Decision

Action, News, Status = Decision.Action, Notification.Type, Report.Status


def settle(moderator: User, reports: Iterable[Report], status: str) -> None:
    """The status `open` undoes it. A reporter is told once, however many of them are theirs."""
    told: set[int | None] = set()
    for report in reports:
        if report.subject == Report.Subject.ANSWER and status == Status.UPHELD:
            sanctions.lift(moderator, int(report.subject_id))
        with write_transaction():
            if _set_status(moderator, report, status) and report.reporter_id not in told:
                told.add(report.reporter_id)
                _tell_reporter(report, status)


def _set_status(moderator: User, report: Report, status: str) -> bool:
    by, at = (None, None) if status == Status.OPEN else (moderator, timezone.now())
    different = Report.objects.filter(pk=report.pk).exclude(status=status)
    if changed := different.update(status=status, handled_by=by, handled_at=at):
        action = Action.REOPENED if status == Status.OPEN else status
        Decision.log(moderator, action, report.target, report=report)
    return bool(changed)


def _tell_reporter(report: Report, status: str) -> None:
    """A reporter is told the outcome, but never what the sanction was."""
    if report.reporter_id is None or status == Status.OPEN:
        return
    if report.subject != Report.Subject.ANSWER:
        outcome = News.REPORT_UPHELD if status == Status.UPHELD else News.REPORT_DISMISSED
        news.tell(report.reporter_id, outcome, reverse("terms"))
    elif Sanction.objects.filter(pk=report.subject_id, in_force=True).exists():
        news.tell(report.reporter_id, News.SANCTION_STANDS)


def erase_text(moderator: User, report: Report) -> None:
    """The log keeps the text. The report stays open, as the player may deserve a sanction too."""
    with write_transaction():
        author = sanctions.lock_account(report.target)
        if text := subjects.erasable_text(report):
            at = subjects.written_at(report)
            subjects.write(report, author, subjects.plain_text(report), at)
            Decision.log(moderator, Action.ERASED, author, report=report, note=text, written_at=at)
            news.tell(author.pk, News.TEXT_REMOVED, reverse("terms"))
        elif not removals().filter(report=report).exists():
            raise Invalid({"body": [_("This report has no text to remove.")]})


def restore_text(moderator: User, report: Report) -> None:
    with write_transaction():
        author = sanctions.lock_account(report.target)
        if (removal := removals().filter(report=report).order_by("pk").last()) is None:
            return
        if subjects.current_text(report) != subjects.plain_text(report):
            raise Invalid({"body": [_("Another text has taken its place.")]})
        subjects.write(report, author, removal.note, removal.written_at)
        Decision.log(moderator, Action.UNERASED, author, report=report, note=removal.note)


def removals() -> QuerySet[Decision]:
    """The removals of reported texts that have not been undone."""
    undone = Decision.objects.filter(
        action=Action.UNERASED, report=OuterRef("report"), pk__gt=OuterRef("pk")
    )
    return Decision.objects.filter(~Exists(undone), action=Action.ERASED, report__isnull=False)


def replace_username(moderator: User, player: User) -> None:
    """The old one still signs them in, since they may have no other way to learn the new one."""
    if player.is_guest:
        raise Refused("forbidden", _("A guest's username is made by the site."))
    with write_transaction():
        if (player := sanctions.lock_account(player)).former_key:
            return
        Decision.log(moderator, Action.RENAMED, player, note=player.username)
        names = (f"Naipe{secrets.randbelow(10**7)}" for _try in count())
        player.username = next(name for name in names if not User.objects.name_is_taken(name))
        player.former_key = player.name_key
        player.save(update_fields=["username", "former_key"])
        news.tell(player.pk, News.TEXT_REMOVED, reverse("account"))


def restore_username(moderator: User, player: User) -> None:
    with write_transaction():
        if not (player := sanctions.lock_account(player)).former_key:
            return
        renamings = Decision.objects.filter(player=player, action=Action.RENAMED).order_by("pk")
        # Once the log's old lines are deleted, only the name's lower-case key is left.
        player.username = renamings.values_list("note", flat=True).last() or player.former_key
        player.name_key, player.former_key = player.former_key, None
        player.save(update_fields=["username", "former_key"])
        Decision.log(moderator, Action.UNERASED, player, note=player.username)


def strike_out(moderator: User, player: User, contest_id: str, *, struck: bool) -> None:
    """With `struck` false it puts the result back."""
    entry = get_object_or_404(Entry, contest=contest_id, user=player)
    if entry.struck_out == struck:
        return
    with write_transaction():
        listing.relist(entry.pk, struck_out=struck)
        Decision.log(
            moderator, Action.STRUCK if struck else Action.RESTORED, player, note=contest_id
        )
        if struck:
            news.tell(player.pk, News.RESULT_STRUCK_OUT, entry.contest.get_absolute_url())
