"""The base of every serializer, and how bodies and queries are checked."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from chinchon_site.core.refusals import invalid_fields
from chinchon_site.core.text import one_line

# The limit for a list that has none of its own.
MOST_ITEMS = 32


# A docstring here would become the description of every component that has none.
class Serializer(serializers.Serializer[Any]):
    pass


def read_query(serializer: type[Serializer], query: Mapping[str, Any]) -> dict[str, Any]:
    """For routes and pages alike. A form sends the fields left empty too, so those are dropped."""
    return validate(serializer, {name: value for name, value in query.items() if value != ""})


def validate(
    serializer: type[Serializer], data: dict[str, Any], partial: bool = False
) -> dict[str, Any]:
    checked = serializer(data=data, partial=partial)
    if not checked.is_valid():
        raise invalid_fields(checked.errors)
    return dict(checked.validated_data)


class ListField(serializers.ListField):
    """Refuses a long list before it looks at the items, which DRF does the other way round."""

    def to_internal_value(self, data: Any) -> Any:
        most = self.max_length or MOST_ITEMS
        if isinstance(data, list) and len(data) > most:
            self.fail("max_length", max_length=most)
        return super().to_internal_value(data)


class LineField(serializers.CharField):
    """A name or a title, as `one_line` tidies it."""

    def to_internal_value(self, data: Any) -> str:
        text = one_line(super().to_internal_value(data))
        if not (text or self.allow_blank):
            self.fail("blank")
        return text
