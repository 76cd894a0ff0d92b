"""For the queries of a move: the ORM compiles each once, since that costs more than running it.

They skip `save()` and its signals. Use the plain ORM wherever speed has not been measured to count.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet, query
from django.db.models.sql import Query, UpdateQuery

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
        return _execute(self._sql, params)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that returns a query set into one that returns its rows.

    The function runs only once, on stand-ins: it may do nothing with its arguments, which are
    strings or integers, but hand them to a filter. It may use `select_related`, `select_for_update`
    and `values_list`, but not `annotate` or `prefetch_related`.
    """

    @cache
    def compiled() -> tuple[_Statement, Callable[[list[Any]], list[Row]]]:
        statement = _Statement(build, lambda rows: rows.query)
        return statement, _reader(statement.compiler)

    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        statement, read = compiled()
        return read(statement.run(args, kwargs))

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
    returned = _execute(sql, _values(row, fields))
    if returned:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        if row._meta.auto_field:
            row.pk = returned[0][0]
    return bool(returned)


def save_columns(row: Model, names: Sequence[str]) -> None:
    """Does what `row.save(update_fields=names)` does."""
    sql, fields = _update(type(row), tuple(names))
    _execute(sql, _values(row, fields))


def _reader(compiler: Any) -> Callable[[list[Any]], list[Any]]:
    """What turns the database's rows into models or tuples, as a query set would."""
    converters = compiler.get_converters([column for column, _, _ in compiler.select])
    if compiler.query.values_select:
        return lambda rows: list(map(tuple, compiler.apply_converters(rows, converters)))
    info, db = compiler.klass_info, DEFAULT_DB_ALIAS
    names = [compiler.select[place][0].target.attname for place in info["select_fields"]]
    relations = query.get_related_populators(info, compiler.select, db)  # type: ignore[attr-defined]

    def as_model(row: list[Any]) -> Model:
        model: Model = info["model"].from_db(db, names, row[: len(names)])
        for relation in relations:
            relation.populate(row, model)
        return model

    return lambda rows: list(map(as_model, compiler.apply_converters(rows, converters)))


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


def _values(row: Model, fields: list[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        each.get_db_prep_save(each.pre_save(row, row._state.adding), database) for each in fields
    ]


def _execute(sql: str, params: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []
