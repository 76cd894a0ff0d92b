"""Refusing what a sanction forbids, with its reason. The moderator's desk gives the sanctions."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core import signing
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Sanction, User
from chinchon_site.core.refusals import Refused

SALT = "sanctions"
LINK_LASTS = timedelta(days=1)
FORBIDS = {
    "chat": gettext_lazy("A moderator has banned you from chat."),
    "rated": gettext_lazy("A moderator has banned you from rated play."),
    "suspension": gettext_lazy("A moderator has suspended this account."),
}


class Suspended(Refused):
    """For someone who gave the right password. `path` lets them answer without signing in."""

    def __init__(self, user: User) -> None:
        key = signing.dumps([user.pk, user.get_session_auth_hash()[:16]], salt=SALT)
        self.path = reverse("sanctions", query={"key": key})
        answer = _("You can answer at %(link)s") % {"link": settings.SITE_URL + self.path}
        sanction = longest(user, Sanction.Kind.SUSPENSION)
        super().__init__("account_suspended", f"{_explain(sanction)} {answer}" if sanction else "")


def holder_of(key: str) -> User | None:
    """The account for which `Suspended` made this key, unless its password has changed since."""
    try:
        pk, password = signing.loads(key, salt=SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        return None
    user = User.objects.get(pk=pk)
    return user if user.get_session_auth_hash()[:16] == password else None


def in_force(kind: str) -> QuerySet[Sanction]:
    return Sanction.objects.filter(kind=kind, in_force=True)


def longest(user: User, kind: str) -> Sanction | None:
    return in_force(kind).filter(user=user).order_by(F("ends_at").desc(nulls_first=True)).first()


def require_none(user: User, kind: str) -> None:
    if sanction := longest(user, kind):
        raise Refused("banned", _explain(sanction))


def require_free_to_delete(user: User) -> None:
    """Deleting the account would erase its bans, and the traces that link a new one to it."""
    if any(longest(user, kind) for kind in FORBIDS):
        raise Refused("banned", _("While a ban lasts, write to us to have your account deleted."))


def _explain(sanction: Sanction) -> str:
    sentences = [str(FORBIDS[sanction.kind])]
    if sanction.ends_at:
        end = timezone.localtime(sanction.ends_at, ZoneInfo(sanction.user.time_zone))
        sentences.append(
            _("It ends on %(end)s.") % {"end": formats.date_format(end, "DATETIME_FORMAT")}
        )
    if sanction.reason:
        sentences.append(_("The reason: “%(reason)s”.") % {"reason": sanction.reason.rstrip(".")})
    return " ".join(sentences)
