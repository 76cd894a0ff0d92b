from django import template
from django.http import HttpRequest

from accounts.models import User
from accounts.notifications import endpoints, selectors
from accounts.notifications.transports import push

register = template.Library()
register.simple_tag(push.public_key, name="push_key")


@register.simple_tag
def bell_mark(user: User) -> str:
    """How many games need this person, or a dot for mere news. badge.js keeps it up to date."""
    unread = selectors.unread(user.pk)
    return str(len(unread["waiting"]) or ("•" if unread["count"] else ""))


@register.simple_tag
def known_subscription(request: HttpRequest) -> str:
    """Lets the page check its browser's subscription without a request."""
    assert request.user.pk
    device = endpoints.of_browser(request.session, request.user.pk)
    return f"{device.public_key} {device.url}" if device else ""
