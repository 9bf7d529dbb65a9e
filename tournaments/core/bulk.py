"""Writes many rows with one statement, at a fraction of the cost of `bulk_create` and `bulk_update`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def insert(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> None:
    """A row names its columns (`entry_id`), and any that it leaves out has its default. No ids come back."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = [(field.attname, field.get_default(), _for_database(field, connection)) for field in fields]
    values = [[convert(row.get(name, default)) for name, default, convert in columns] for row in rows]
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *(name for name, _, _ in columns)])
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})", values
        )


def update(rows: Sequence[Model], *names: str) -> None:
    """Saves these fields of each row."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    values = [[*(f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields), row.pk] for row in rows]
    setting = ", ".join(f"{connection.ops.quote_name(field.attname)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {connection.ops.quote_name(meta.db_table)} SET {setting} WHERE id = %s", values)


def _for_database(field: "Field[Any, Any]", connection: Any) -> Callable[[Any], Any]:
    """Most columns have the same value in every row."""

    def convert(value: Any) -> Any:
        return field.get_db_prep_save(value, connection)

    remembered = lru_cache(maxsize=1)(convert)
    return lambda value: convert(value) if isinstance(value, list | dict) else remembered(value)
