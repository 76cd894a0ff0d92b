from django import template

from games.clubs import selectors

register = template.Library()
register.simple_tag(selectors.club_of)
