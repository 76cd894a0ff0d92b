from django.urls.converters import StringConverter


class RowId(StringConverter):
    """Any text passes, so that a 401 comes ahead of its 404. What is no number names no row."""

    def to_python(self, value: str) -> int:  # type: ignore[override]
        return int(value) if value.isascii() and value.isdigit() else 0
