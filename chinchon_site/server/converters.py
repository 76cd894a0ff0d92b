from django.urls import register_converter
from django.urls.converters import StringConverter

from games.models import ID_PATTERN


class RowId(StringConverter):
    """Any text passes, so that a 401 comes ahead of its 404. What is no number names no row."""

    def to_python(self, value: str) -> int:  # type: ignore[override]
        return int(value) if value.isascii() and value.isdigit() else 0


class GameId(StringConverter):
    regex = ID_PATTERN


register_converter(RowId, "id")
register_converter(GameId, "game")
