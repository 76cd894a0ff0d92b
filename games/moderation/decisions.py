"""What a moderator can decide, besides a sanction. Each is logged, and twice is as once."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Report, Sanction, User
from accounts.notifications.models import Notification
from chinchon_site.core.refusals import Invalid, NotFound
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
        _log(moderator, action, report.target, report=report)
    return bool(changed)


def _tell_reporter(report: Report, status: str) -> None:
    """They are not told what the sanction was."""
    if report.reporter_id is None or status == Status.OPEN:
        return
    if report.subject != Report.Subject.ANSWER:
        outcome = News.REPORT_UPHELD if status == Status.UPHELD else News.REPORT_DISMISSED
        news.tell([report.reporter_id], outcome, reverse("terms"))
    elif Sanction.objects.filter(pk=report.subject_id, in_force=True).exists():
        news.tell([report.reporter_id], News.SANCTION_STANDS)


def erase_text(moderator: User, report: Report) -> None:
    """The log keeps the text. The report stays open, as the player may deserve a sanction too."""
    if Decision.objects.filter(report=report, action=Action.ERASED).exists():
        return
    if not (text := subjects.erasable_text(report)):
        raise Invalid({"body": [_("This report has no text to remove.")]})
    with write_transaction():
        subjects.erase(report)
        _log(moderator, Action.ERASED, report.target, report=report, note=text)
        news.tell([report.target_id], News.TEXT_REMOVED, reverse("terms"))


def strike_out(moderator: User, player: User, contest_id: str, *, struck: bool) -> None:
    """With `struck` false it puts the result back."""
    if (entry := Entry.objects.filter(contest=contest_id, user=player).first()) is None:
        raise NotFound
    if entry.struck_out == struck:
        return
    with write_transaction():
        (listing.strike_out if struck else listing.restore)(entry.pk)
        _log(moderator, Action.STRUCK if struck else Action.RESTORED, player, note=contest_id)
        if struck:
            news.tell([player.pk], News.RESULT_STRUCK_OUT, entry.contest.get_absolute_url())


def _log(
    moderator: User, action: str, player: User, report: Report | None = None, note: str = ""
) -> None:
    Decision.objects.create(
        moderator=moderator, action=action, player=player, report=report, note=note
    )
