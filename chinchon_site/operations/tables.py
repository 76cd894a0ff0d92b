"""Copies every installed app's tables from one database to another, of either kind."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Field, JSONField, Model

BATCH = 1000


def stored_models() -> list[type[Model]]:
    """One for each table, those of many-to-many fields included."""
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def copy_tables(source: str, target: str) -> None:
    """Replaces the target's rows with the source's at one instant: all of them, or none.

    Both are aliases of databases with the same migrations. No signal is sent and no `save` runs.
    """
    database, models = connections[target], stored_models()
    with transaction.atomic(source), transaction.atomic(target), database.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            with connections[source].cursor() as reader:
                reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in models]
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:  # In any order: foreign keys are checked at the commit.
            _copy_rows(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    database = connections[target]
    quote = database.ops.quote_name
    fields = [field for field in model._meta.local_fields if field.column and not field.generated]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    names = [field.attname for field in fields]
    with database.cursor() as cursor:
        for batch in _batches(model, source, names):
            prepared = [
                [_stored(field, value, database) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)


def _batches(model: type[Model], source: str, names: list[str]) -> Iterator[list[Any]]:
    """By key, since the driver holds the whole answer to a query in memory."""
    key = [field.attname for field in model._meta.pk_fields]
    rest = rows = model._base_manager.using(source).order_by(*key).values_list(*names)
    while batch := list(rest[:BATCH]):
        yield batch
        last = tuple(batch[-1][names.index(name)] for name in key)
        rest = rows.filter(pk__gt=last if len(last) > 1 else last[0])


def _stored(field: Field[Any, Any], value: Any, database: Any) -> Any:
    if isinstance(field, JSONField) and not field.null:  # Here None can only be JSON's null.
        return field.get_db_prep_value(value, database)
    return field.get_db_prep_save(value, database)
