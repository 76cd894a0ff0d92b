"""What a developer does with an app: registers, changes and deletes it."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.oauth import authorizations, redirects
from accounts.oauth.models import App, Authorization, Code
from accounts.screening.check import Screen
from accounts.services.selectors import locked
from chinchon_site.core.jobs import wake
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.text import one_line
from chinchon_site.core.transactions import delete_batch, write_transaction

MOST_APPS = 10
MOST_REDIRECTS = 10
CHANGES = Rate("app-changes", 60, 3600)


def register(owner: User, **details: Any) -> App:
    if owner.is_guest:
        raise Refused("guest_account")
    checked = _checked(**details)
    Screen(owner).require("name", checked["name"])
    CHANGES.spend_by(owner)
    with write_transaction():
        own = locked(owner).apps
        if settings.THROTTLE and own.filter(deleted_at=None).count() >= MOST_APPS:
            detail = _("You can have %(count)d apps at most. Delete one first.")
            raise Invalid({"name": [detail % {"count": MOST_APPS}]})
        return own.create(**checked)


def change(app: App, **details: Any) -> App:
    checked = _checked(**details)
    if checked["name"] != app.name:
        Screen(app.owner).require("name", checked["name"])
    CHANGES.spend_by(app.owner)
    with write_transaction():
        App.objects.filter(pk=app.pk).update(**checked)
    vars(app).update(checked)
    return app


def delete(apps: QuerySet[App]) -> None:
    with write_transaction():
        if apps.filter(deleted_at=None).update(
            deleted_at=timezone.now(), name="", redirect_uris=[]
        ):
            wake("erase_deleted_apps")


def erase_more(app_id: int) -> bool:
    """One step in erasing a deleted app. Says whether more is left."""
    if authorization := Authorization.objects.filter(app=app_id).first():
        authorizations.revoke(authorization)
        return True
    codes, app = Code.objects.filter(app=app_id), App.objects.filter(pk=app_id)
    return delete_batch(codes) or delete_batch(app)


def _checked(name: str, redirect_uris: Sequence[str], device_flow: bool) -> dict[str, Any]:
    uris = list(dict.fromkeys(redirect_uris))
    if len(uris) > MOST_REDIRECTS:
        faults = [_("Give %(count)d addresses at most.") % {"count": MOST_REDIRECTS}]
    elif uris or device_flow:
        faults = [fault for uri in uris if (fault := redirects.fault(uri))]
    else:
        faults = [_("Give an address, or let people sign in with a code.")]
    if faults:
        raise Invalid({"redirect_uris": faults})
    if not (name := one_line(name)):
        raise Invalid({"name": [_("Give the app a name.")]})
    return {"name": name, "redirect_uris": uris, "device_flow": device_flow}
