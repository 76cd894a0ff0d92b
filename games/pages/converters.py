from django.urls import register_converter
from django.urls.converters import StringConverter

from games.models import ID_PATTERN


class GameId(StringConverter):
    regex = ID_PATTERN


register_converter(GameId, "game")
