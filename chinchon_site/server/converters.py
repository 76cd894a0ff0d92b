from django.urls import register_converter
from django.urls.converters import StringConverter

from games.models import ID_PATTERN


class RowId(StringConverter):
    """Matches any text, so that 401 comes before 404. A non-number becomes 0, which no row has."""

    def to_python(self, value: str) -> int:  # type: ignore[override]
        return int(value) if value.isascii() and value.isdigit() else 0


class GameId(StringConverter):
    regex = ID_PATTERN


register_converter(RowId, "id")
register_converter(GameId, "game")
