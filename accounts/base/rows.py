"""Turns a database's rows into models and back, for prepared queries, with little work a row."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model
from django.db.models.base import ModelState

# What every database driver takes with no help from a field.
PLAIN_TYPES = {bool, int, str}


def reader(compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """What turns one row of the compiled query into a model or a tuple, as a query set would."""
    columns = [column for column, _, _ in compiler.select]
    conversions = [
        (place, _from_json if isinstance(column.output_field, JSONField) else convert, column)
        for place, (converters, column) in compiler.get_converters(columns).items()
        for convert in converters
    ]
    build = tuple if compiler.query.values_select else _builder(compiler.klass_info, columns)

    def read(row: Sequence[Any]) -> Any:
        values = list(row)
        for place, convert, column in conversions:
            if values[place] is not None:
                values[place] = convert(values[place], column, compiler.connection)
        return build(values)

    return read


def stored_values(row: Model, fields: Sequence[Any]) -> list[Any]:
    """What `save` would send for these fields."""
    database, adding = connections[DEFAULT_DB_ALIAS], row._state.adding
    return [_stored(field, field.pre_save(row, adding), database) for field in fields]


def _builder(info: dict[str, Any], columns: list[Any]) -> Callable[[list[Any]], Model | None]:
    """Fills a model as unpickling does, which is far quicker than its `__init__`."""
    model, places = info["model"], info["select_fields"]
    names = [columns[place].target.attname for place in places]
    key = places[names.index(model._meta.pk_fields[0].attname)]
    joins = [(on["field"], _builder(on, columns)) for on in info.get("related_klass_infos", [])]

    def build(values: list[Any]) -> Model | None:
        if values[key] is None:
            return None
        row: Model = model.__new__(model)
        vars(row).update(zip(names, values[places[0] :], strict=False), _state=ModelState())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        for field, build_joined in joins:
            field.set_cached_value(row, build_joined(values))
        return row

    return build


def _from_json(text: str, column: Any, database: Any) -> Any:
    return orjson.loads(text)


def _stored(field: Any, value: Any, database: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, JSONField):
        return orjson.dumps(value).decode()
    if type(value) is datetime:
        return database.ops.adapt_datetimefield_value(value)
    return value if type(value) in PLAIN_TYPES else field.get_db_prep_save(value, database)
