from django import template

from accounts.models import User
from accounts.notifications import selectors

register = template.Library()


@register.simple_tag
def unread_count(user: User) -> int:
    return int(selectors.unread(user.pk)["count"])
