"""Putting something in the moderators' queue."""

from typing import Any

from accounts.models import Report, User
from chinchon_site.core.transactions import write_transaction


def file_suspicion(
    target: User, name: str, evidence: dict[str, Any], *, game: str = "", contest: str = ""
) -> Report | None:
    """The site's own report. It returns None if `name` was ever filed about this player before."""
    with write_transaction():
        is_open = User.objects.locking().filter(pk=target.pk, closed_at=None).first()
        if not is_open or target.reports_received.filter(suspicion=name).exists():
            return None
        return target.reports_received.create(
            reason=Report.Reason.CHEATING,
            subject=Report.Subject.CONTEST if contest else Report.Subject.PLAYER,
            subject_id=contest,
            game=game,
            suspicion=name,
            evidence=evidence,
        )
