"""Putting something in the moderators' queue."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.auth.authentication import signed_in
from accounts.models import Report, Sanction, User
from accounts.services import relations
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate, client_address
from chinchon_site.core.refusals import Invalid
from chinchon_site.core.transactions import write_transaction
from games.lobby.selectors import has_seat
from games.models import Game
from games.moderation.subjects import Found

FROM_ONE_VISITOR = Rate("visitor-reports", 5, 86400)
# Many addresses could still bury the queue. Whoever is signed in is outside this limit.
FROM_ALL_VISITORS = Rate("all-visitor-reports", 100, 86400)


def file_report(request: HttpRequest, found: Found, reason: str, comment: str = "") -> Report:
    if (user := signed_in(request)) is None:
        FROM_ONE_VISITOR.spend(client_address(request))
        FROM_ALL_VISITORS.spend("all")
    game, quote = found.id if found.subject == Report.Subject.TABLE else "", found.text
    if found.subject == Report.Subject.PLAYER:
        game, quote = _last_game_between(user, found.author) if user else "", ""
    return relations.report(
        user, found.author, reason, comment, game, quote, subject=found.subject, subject_id=found.id
    )


def _last_game_between(user: User, other: User) -> str:
    shared = Game.objects.filter(has_seat(user), has_seat(other), part_of=None)
    return shared.order_by("-active_at").values_list("pk", flat=True).first() or ""


def answer(sanction: Sanction, text: str) -> None:
    """A sanction takes one answer. Sending the same one again changes nothing."""
    with write_transaction():
        user = locked(sanction.user)
        sanction.refresh_from_db()
        if sanction.answer == text:
            return
        if sanction.answer or not sanction.in_force:
            raise Invalid(
                {"text": [_("This sanction has ended, or you have answered it already.")]}
            )
        sanction.answer = text
        sanction.save(update_fields=["answer"])
        user.reports_received.create(
            reporter=user,
            reason=Report.Reason.OTHER,
            subject=Report.Subject.ANSWER,
            subject_id=str(sanction.pk),
            comment=text,
            quote=sanction.reason,
        )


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
