from django import template
from django.db.models import QuerySet

from accounts.models import User
from games.clubs import selectors
from games.clubs.models import Member

register = template.Library()

CLUBS_SHOWN = 3


@register.simple_tag
def first_clubs(user: User) -> QuerySet[Member] | None:
    return selectors.memberships_of(user)[:CLUBS_SHOWN] if user.is_authenticated else None


register.simple_tag(selectors.club_of)
