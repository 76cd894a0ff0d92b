"""How other apps' pages show offers, quick match and unread chat: `{% load social %}`."""

from collections.abc import Iterable

from django import template
from django.utils import timezone

from accounts.models import User
from chinchon_site.core.paging import PAGE_SIZE
from games.lobby.summaries import Summary, summarise
from games.models import Game
from games.social import chat, matchmaking, offers
from games.social.origins import QUICK_MATCH
from games.social.phrases import PHRASES

register = template.Library()

OTHERS_SHOWN = 3


@register.simple_tag
def others_waiting(user: User) -> list[Summary]:
    return summarise(matchmaking.others_waiting(user)[:OTHERS_SHOWN], user)


@register.filter
def is_my_quick_match(table: Summary) -> bool:
    return bool(table.my_seat) and table.game.origin == QUICK_MATCH.name


@register.simple_tag
def seconds_until_offer(game: Game) -> int:
    return max(
        0, round((game.created_at + matchmaking.OFFER_AFTER - timezone.now()).total_seconds())
    )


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


@register.simple_tag
def chat_phrases() -> dict[str, str]:
    return {key: str(text) for key, text in PHRASES.items()}
