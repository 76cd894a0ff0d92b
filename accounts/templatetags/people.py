from django import template

from accounts.addresses import as_written
from accounts.models import User

register = template.Library()
register.filter("as_written", as_written)


@register.filter
def follows(user: User, player: User) -> bool:
    return user.follows_made.filter(target=player).exists()


@register.filter
def blocks(user: User, player: User) -> bool:
    return user.blocks_made.filter(target=player).exists()
