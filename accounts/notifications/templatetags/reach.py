"""Tags for asking how to reach someone, and for the links that are mailed to them."""

from typing import Any

from django import template

from accounts.addresses import as_written
from accounts.models import GuestAddress, User
from accounts.notifications.models import Notification
from accounts.notifications.reach import is_unreachable, reach_of
from accounts.pages.forms import CodeForm, ReachForm
from accounts.services import guest_addresses
from accounts.services.selectors import pending_address

register = template.Library()
register.filter(is_unreachable)


@register.filter
def mail_address(user: User) -> str:
    address = reach_of(user).address
    return address and as_written(address)


@register.inclusion_tag("notifications/reach_choices.html", takes_context=True)
def reach_choices(
    context: template.Context, onward: str | None, form: ReachForm | None = None
) -> dict[str, Any]:
    user = context["user"]
    return {
        "user": user,
        "sends_mail": context["sends_mail"],
        "onward": onward,
        "form": form or ReachForm(None, user),
        "code_form": context.get("code_form") or CodeForm(),
        "reach": reach_of(user),
        "pending": pending_address(user),
    }


@register.filter
def mailed_path(notification: Notification) -> str:
    """A guest has no password to sign in with, so the link does it."""
    address = GuestAddress.objects.filter(user=notification.inbox_id, verified=True).first()
    return guest_addresses.link(address, notification.path) if address else notification.marked_path
