"""How other apps' pages show offers and unread chat: `{% load social %}`."""

from collections.abc import Iterable

from django import template

from accounts.models import User
from chinchon_site.core.paging import PAGE_SIZE
from games.lobby.summaries import Summary, summarise
from games.models import Game
from games.social import chat, offers

register = template.Library()


@register.simple_tag
def offers_to(user: User) -> list[Summary]:
    if not user.is_authenticated:
        return []
    asked = list(offers.waiting().filter(user=user).values_list("game", flat=True))
    if not asked:
        return []
    return summarise(Game.objects.filter(pk__in=asked).order_by("expires_at")[:PAGE_SIZE], user)


@register.simple_tag
def unread_chats(user: User, *lists: Iterable[Summary]) -> set[str]:
    """The ids of those of my games that have lines which I have not read."""
    game_ids = [table.game.id for tables in lists for table in tables]
    return chat.games_with_unread(user, game_ids) if game_ids else set()
