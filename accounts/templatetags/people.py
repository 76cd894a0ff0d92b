from dataclasses import replace
from typing import Protocol

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.addresses import as_written
from accounts.avatars import Identity
from accounts.models import User

register = template.Library()
register.filter("as_written", as_written)


class Identified(Protocol):
    @property
    def identity(self) -> Identity: ...


@register.simple_tag
def face(who: Identity | Identified) -> SafeString:
    """A player's picture. It is decoration, so put their name beside it."""
    return format_html(
        '<span class="face"><svg viewBox="-32 -32 64 64" aria-hidden="true">'
        '<use href="{}#{}"/></svg></span>',
        static("img/faces.svg"),
        _identity(who).avatar,
    )


@register.simple_tag
def player(who: Identity | Identified, username: bool = False) -> SafeString:
    """A player's picture, name and mark. lib/players.js builds the same."""
    shown = _identity(who)
    unique = shown.username if username else ""
    return format_html(
        '<span class="player">{}<span class="player-name">'
        '<span class="short-name">{}</span>{}{}</span></span>',
        face(shown),
        shown.name,
        _mark(shown),
        unique and format_html(' <small class="short-name">@{}</small>', unique),
    )


@register.filter
def marked_names(players: list[Identity]) -> SafeString:
    """Like `short_names`. A mark stays whole when its name is shortened."""
    return format_html_join(
        " ",
        '<span class="in-line"><span class="short-name">{}</span>{}{}</span>',
        ((one.name, _mark(one), "," * (one is not players[-1])) for one in players),
    )


@register.filter
def named_in_full(user: User) -> SafeString:
    return marked_names([replace(user.identity, name=user.get_full_name())])


def _mark(shown: Identity) -> str:
    return shown.mark and format_html(' <small class="mark">{}</small>', shown.mark)


def _identity(who: Identity | Identified) -> Identity:
    return who if isinstance(who, Identity) else who.identity


@register.filter
def follows(user: User, player: User) -> bool:
    return user.follows_made.filter(target=player).exists()


@register.filter
def blocks(user: User, player: User) -> bool:
    return user.blocks_made.filter(target=player).exists()
