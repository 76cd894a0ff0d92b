"""The queries of a move, compiled once: with the plain ORM a move costs over twice the CPU time.

They skip `__init__`, `save()` and their signals. Only this module uses Django's internal compiler,
and import-linter says who may import it. A test fails when Django changes those internals.
"""

import inspect
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, ParamSpec, TypeVar

import orjson
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Argument(Expression):
    """Stands for an argument while the query is compiled."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that returns a query set into one that returns its rows.

    The function runs only once, on stand-ins: it may do nothing with its arguments, which are
    strings, bytes or integers, but hand them to a filter. It may use `select_related` forwards,
    `defer`, `select_for_update` and `values_list`, but not `annotate` or `prefetch_related`.
    """
    names = list(inspect.signature(build).parameters)

    @cache
    def compiled() -> tuple[str, Sequence[Any], Callable[[Sequence[Any]], Row]]:
        stand_ins: Any = map(_Argument, names)
        compiler = build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        sql, params = compiler.as_sql()
        return sql, params, _reader(compiler)

    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        sql, params, read = compiled()
        given = dict(zip(names, args, strict=False), **kwargs)
        values = [given[p.name] if isinstance(p, _Argument) else p for p in params]
        return list(map(read, execute(sql, values)))

    return fetch


def insert(row: Model) -> None:
    """Does what `row.save(force_insert=True)` does."""
    sql, fields = _insertion(type(row))
    returned = execute(sql, _stored_values(row, fields))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    if row._meta.auto_field:
        row.pk = returned[0][0]


def save_columns(row: Model, names: Sequence[str]) -> None:
    """Does what `row.save(update_fields=names)` does."""
    sql, fields = _update(type(row), tuple(names))
    execute(sql, _stored_values(row, fields))


def execute(sql: str, params: Sequence[Any]) -> list[Any]:
    """The rows of a statement that is run often. Its text must be one of a fixed few."""
    database = connections[DEFAULT_DB_ALIAS]
    # On SQLite, Django's cursor wrapper would add a tenth to the CPU time of a move's request.
    if database.vendor == "sqlite" and database.connection and not database.queries_logged:
        database.validate_no_broken_transaction()
        with database.wrap_database_errors:
            return list(database.connection.execute(_for_sqlite(sql), params))
    with database.cursor() as cursor:  # Also replaces a connection that was lost.
        may_prepare = settings.PREPARED_STATEMENTS and not database.queries_logged
        if may_prepare and database.vendor == "postgresql":
            database.validate_no_broken_transaction()
            # Django's cursor puts the values in the text, which PostgreSQL must plan every time.
            with database.wrap_database_errors, _bound_cursor(database) as plain:
                plain.execute(sql, params, prepare=True)
                return [] if plain.rownumber is None else plain.fetchall()
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def _bound_cursor(database: Any) -> Any:
    """psycopg's own, reached through Django so that a site on SQLite need not import it."""
    return database.Database.Cursor(database.connection)


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.auto_field]
    sql = (
        f"INSERT INTO {quote(meta.db_table)} ({', '.join(quote(each.column) for each in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
        f" RETURNING {quote(meta.auto_field.column) if meta.auto_field else 1}"
    )
    return sql, fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(changes)} WHERE {key}", fields


@cache
def _for_sqlite(sql: str) -> str:
    return sql % (("?",) * sql.count("%s"))


# What every database driver takes with no help from a field.
PLAIN_TYPES = {bool, int, str}


def _reader(compiler: Any) -> Callable[[Sequence[Any]], Any]:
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


def _stored_values(row: Model, fields: Sequence[Any]) -> list[Any]:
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
