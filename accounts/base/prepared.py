"""For the queries of a move: the ORM compiles each once, since that costs more than running it.

They skip `__init__`, `save()` and their signals. Use the plain ORM wherever speed has not been
measured to count. This leans on Django's compiler, and tests/site/test_prepared.py holds it to the
plain ORM's results.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.sql import Query, UpdateQuery

from accounts.base.rows import reader, stored_values

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
# Rows of one table, and their new values.
Update = tuple[QuerySet[Any], dict[str, Any]]


class _Argument(Expression):
    """Stands for an argument while the query is compiled."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, build: Callable[..., Any], query_of: Callable[[Any], Query]) -> None:
        self._names = list(inspect.signature(build).parameters)
        built = build(*map(_Argument, self._names))
        self.compiler = query_of(built).get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self.compiler.as_sql()

    def run(self, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
        given = dict(zip(self._names, args, strict=False), **kwargs)
        params = [given[p.name] if isinstance(p, _Argument) else p for p in self._params]
        return execute(self._sql, params)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that returns a query set into one that returns its rows.

    The function runs only once, on stand-ins: it may do nothing with its arguments, which are
    strings, bytes or integers, but hand them to a filter. It may use `select_related` forwards,
    `defer`, `select_for_update` and `values_list`, but not `annotate` or `prefetch_related`.
    """

    @cache
    def compiled() -> tuple[_Statement, Callable[[Sequence[Any]], Row]]:
        statement = _Statement(build, lambda rows: rows.query)
        return statement, reader(statement.compiler)

    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        statement, read = compiled()
        return list(map(read, statement.run(args, kwargs)))

    return fetch


def prepared_update(build: Callable[Arguments, Update]) -> Callable[Arguments, None]:
    """As `prepared`, for a function that returns an Update."""

    def as_update(built: Update) -> UpdateQuery:
        update = built[0].query.chain(UpdateQuery)
        assert isinstance(update, UpdateQuery)
        update.add_update_values(built[1])
        return update

    compiled = cache(lambda: _Statement(build, as_update))

    def update(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        compiled().run(args, kwargs)

    return update


def insert(row: Model, *, unless_taken: bool = False) -> bool:
    """Stores a new row. With `unless_taken`, a unique constraint gives False and not an error."""
    sql, fields = _insertion(type(row), unless_taken)
    returned = execute(sql, stored_values(row, fields))
    if returned:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        if row._meta.auto_field:
            row.pk = returned[0][0]
    return bool(returned)


def save_columns(row: Model, names: Sequence[str]) -> None:
    """Does what `row.save(update_fields=names)` does."""
    sql, fields = _update(type(row), tuple(names))
    execute(sql, stored_values(row, fields))


def execute(sql: str, params: Sequence[Any]) -> list[Any]:
    """The rows of a statement that is run often. Its text must be one of a fixed few."""
    database = connections[DEFAULT_DB_ALIAS]
    # SQLite runs these in less time than Django takes to wrap a cursor around them.
    if database.vendor == "sqlite" and database.connection and not database.queries_logged:
        database.validate_no_broken_transaction()
        with database.wrap_database_errors:
            return list(database.connection.execute(_for_sqlite(sql), params))
    with database.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


@cache
def _insertion(model: type[Model], unless_taken: bool) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.auto_field]
    sql = (
        f"INSERT INTO {quote(meta.db_table)} ({', '.join(quote(each.column) for each in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
        f" {'ON CONFLICT DO NOTHING' if unless_taken else ''}"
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
