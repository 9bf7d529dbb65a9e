"""Queries written out in SQL, for a dealer's taps, a rush of sign-ups and a large draw. Everything else uses the ORM.

The ORM takes several times longer to build a small query than the database takes to answer it.
"""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model, OneToOneRel

from tournaments.models import documents
from tournaments.models.event import Event
from tournaments.models.watched import Watched, note

M = TypeVar("M", bound=Model)
T = TypeVar("T")
Fields: TypeAlias = "list[Field[Any, Any]]"
_BATCH = 500
_PLAIN = (int, bool, str)
_MOMENT: "Field[Any, Any]" = models.DateTimeField()


def aware(stored: Any) -> Any:
    """SQLite gives a time without its zone."""
    return stored.replace(tzinfo=UTC) if isinstance(stored, datetime) and not stored.tzinfo else stored


# What a driver gives for a column of each kind, as Python's own value. Numbers and text need nothing.
_READERS: dict[type, Callable[[Any], Any]] = {
    models.JSONField: lambda stored: json.loads(stored) if isinstance(stored, str) else stored,
    models.DateTimeField: aware,
    models.DurationField: lambda stored: timedelta(microseconds=stored) if isinstance(stored, int) else stored,
}


def values(sql: str, *given: Any) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(_with_names(sql), {f"v{at}": _as_asked(one, connection) for at, one in enumerate(given)})
        return list(cursor.fetchall())


@lru_cache(maxsize=512)
def _with_names(sql: str) -> str:
    """For SQLite, Django takes longer to find a long query's unnamed placeholders than the query takes to run."""
    first, *others = sql.split("%s")
    return first + "".join(f"%(v{at})s{text}" for at, text in enumerate(others))


def _as_asked(value: Any, connection: Any) -> Any:
    """A number that no column can hold matches nothing."""
    if isinstance(value, datetime):
        return _moment(value.astimezone(UTC), connection)
    return None if isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT else value


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def values_among(sql: str, keys: Collection[object]) -> list[tuple[Any, ...]]:
    """For a query that has `IN ({})`."""
    return [row for batch in in_batches(keys) for row in values(sql.format(marks(len(batch))), *batch)]


def in_batches(keys: Collection[T]) -> Iterator[list[T]]:
    """Few enough for one query."""
    remaining = iter(keys)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


class _Part(NamedTuple):
    """One model's columns in a query."""

    model: type[Model]
    start: int
    names: list[str]
    readers: list[tuple[int, Callable[[Any], Any]]]
    owner: int  # the place of the part whose relation it is
    relation: str

    def row(self, stored: tuple[Any, ...]) -> Model | None:
        own = list(stored[self.start : self.start + len(self.names)])
        if own[0] is None:
            return None
        for index, read in self.readers:
            if own[index] is not None:
                own[index] = read(own[index])
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, own)


class Select(Generic[M]):
    """Whole rows, as `select_related(*related)` would give them. In `where`, a table goes by its model's name."""

    def __init__(self, model: type[M], where: str, *related: str, lock: bool = False) -> None:
        self.parts = [_part(model, 0, 0, "")]
        paths, joins = [""], ""
        for path in related:  # each after the one that it goes through
            through, _, relation = path.rpartition("__")
            owner, last = paths.index(through), self.parts[-1]
            field: Any = self.parts[owner].model._meta.get_field(relation)
            self.parts.append(_part(field.related_model, last.start + len(last.names), owner, relation))
            paths.append(path)
            joins += _join(field)
        columns = ", ".join(f"{_alias(part.model)}.{name}" for part in self.parts for name in map(_quote, part.names))
        self.sql = f"SELECT {columns} FROM {model._meta.db_table} {_alias(model)}{joins} WHERE {where}"
        self.locking = f" FOR NO KEY UPDATE OF {_alias(model)}" if lock else ""

    def all(self, *given: object) -> list[M]:
        return self._rows(self.sql, given)

    def first(self, *given: object) -> M | None:
        return next(iter(self._rows(self.sql, given)), None)

    def among(self, ids: Collection[int]) -> list[M]:
        """For a `where` that has `IN ({})`."""
        return [row for batch in in_batches(ids) for row in self._rows(self.sql.format(marks(len(batch))), batch)]

    def _rows(self, sql: str, given: Sequence[object]) -> list[M]:
        if self.locking and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
            sql += self.locking
        return [self._row(stored) for stored in values(sql, *given)]

    def _row(self, stored: tuple[Any, ...]) -> M:
        rows = [part.row(stored) for part in self.parts]
        for part, row in zip(self.parts[1:], rows[1:], strict=True):
            if row is not None:
                setattr(rows[part.owner], part.relation, row)
        return cast(M, rows[0])


def save(rows: Sequence[Model], *names: str) -> None:
    """Stores these fields of each row."""
    if not (rows and names):
        return
    connection = connections[DEFAULT_DB_ALIAS]
    fields, statement = _update(type(rows[0]), names)
    read = attrgetter(*(field.attname for field in fields))
    if 1 < len(rows) <= _BATCH and all(read(row) == read(rows[0]) for row in rows):  # as a hand's seats are
        given = [*_stored(rows[0], fields, connection), *(row.pk for row in rows)]
        _execute_each(connection, f"{statement} IN ({marks(len(rows))})", [given])
    else:
        _execute_each(connection, f"{statement} = %s", [[*_stored(row, fields, connection), row.pk] for row in rows])
    note(rows, names)


def insert(row: M) -> M:
    """Stores a new row, and gives it its id if it has no key."""
    connection, is_numbered = connections[DEFAULT_DB_ALIAS], row.pk is None
    fields, statement = _insertion(type(row), is_numbered=is_numbered)
    returns_id = is_numbered and connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute(statement + " RETURNING id" * returns_id, _stored(row, fields, connection))
        if is_numbered:
            row.pk = cursor.fetchone()[0] if returns_id else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    if isinstance(row, Watched):
        note([row], new=True)
    return row


def insert_all(rows: Sequence[Model]) -> None:
    """For a draw's thousands, on which `bulk_create` spends seconds. They are not given their ids."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    fields, statement = _insertion(type(rows[0]), is_numbered=True)
    _execute_each(connection, statement, [_stored(row, fields, connection) for row in rows])
    if isinstance(rows[0], Watched):
        note(rows, new=True)


def _execute_each(connection: Any, statement: str, given: list[list[Any]]) -> None:
    with connection.cursor() as cursor:
        if len(given) == 1:  # for several, PostgreSQL's driver sets up a pipeline
            cursor.execute(statement, given[0])
        else:
            cursor.executemany(statement, given)


@cache
def _insertion(model: type[Model], *, is_numbered: bool) -> tuple[Fields, str]:
    fields = _fields(model)[is_numbered:]
    columns = ", ".join(_quote(field.attname) for field in fields)
    return fields, f"INSERT INTO {_table(model)} ({columns}) VALUES ({marks(len(fields))})"


@lru_cache(maxsize=256)
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[Fields, str]:
    key, *others = _fields(model)
    fields = [field for field in others if field.name in names or field.attname in names]
    if len(fields) != len(names):
        raise ValueError(f"{model.__name__} does not have all of these fields: {', '.join(names)}")
    setting = ", ".join(f"{_quote(field.attname)} = %s" for field in fields)
    return fields, f"UPDATE {_table(model)} SET {setting} WHERE {key.attname}"


def _stored(row: Model, fields: Fields, connection: Any) -> list[Any]:
    stored = []
    for field in fields:
        value = getattr(row, field.attname)
        if isinstance(value, datetime):
            value = _moment(value.astimezone(UTC), connection)
        elif value is not None and (type(value) not in _PLAIN or type(field) in _READERS):
            value = field.get_db_prep_save(value, connection)
        stored.append(value)
    return stored


@lru_cache(maxsize=1)
def _moment(value: datetime, connection: Any) -> Any:
    """A change stores the same time in every row."""
    return _MOMENT.get_db_prep_value(value, connection)


def delete(rows: Sequence[Model]) -> None:
    """For rows that nothing refers to."""
    note(map(copy, rows))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for ids in in_batches([row.pk for row in rows]):
            cursor.execute(f"DELETE FROM {_table(type(rows[0]))} WHERE id IN ({marks(len(ids))})", ids)


@cache
def _fields(model: type[Model]) -> Fields:
    """The key comes first."""
    fields = model._meta.get_fields()
    return [field for field in fields if isinstance(field, Field) and field.concrete and not field.many_to_many]


def _part(model: type[Model], start: int, owner: int, relation: str) -> _Part:
    fields = _fields(model)
    by_kind = _READERS | {models.JSONField: documents.decoded} if model is Event else _READERS
    readers = [(index, by_kind[type(field)]) for index, field in enumerate(fields) if type(field) in by_kind]
    return _Part(model, start, [field.attname for field in fields], readers, owner, relation)


def _join(relation: Any) -> str:
    """Along a foreign key, or back along a one-to-one field."""
    key: Any = relation.field if isinstance(relation, OneToOneRel) else relation
    joined = relation.related_model
    kind = "LEFT JOIN" if relation.null else "JOIN"
    on = f"{_alias(key.model)}.{key.attname} = {_alias(key.related_model)}.id"
    return f" {kind} {joined._meta.db_table} {_alias(joined)} ON {on}"


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)


def _alias(model: type[Model]) -> str:
    return _quote(model.__name__.lower())


def _quote(name: str) -> str:
    return f'"{name}"'
