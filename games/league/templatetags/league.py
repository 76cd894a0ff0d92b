from django import template

from accounts.models import User
from games.league import selectors

register = template.Library()


@register.simple_tag
def league_membership(user: User) -> selectors.Membership:
    return selectors.membership(user if user.is_authenticated else None)
