"""Queries that are built once, for the paths that every hand and every live screen take.

Django takes several times longer to build a query than the database takes to answer it, and has no way to keep one.
This leans on its compiler's internals, so `tests/tournaments/test_prepared.py` compares it with the plain query.
"""

from collections.abc import Callable
from copy import copy
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Row = TypeVar("Row")
P = ParamSpec("P")
Value = int | str | datetime


class _Compiled(NamedTuple):
    compiler: Any
    read_rows: Any
    sql: str
    params: list[Any]
    slots: dict[int, int]  # which argument goes where among the params


class Prepared(Generic[P, Row]):
    """Decorates a function that returns a queryset of models or a `values_list`. It may put its arguments in filters,
    and do nothing else with them: it is called once, with stand-ins. Each is an int, a str or a datetime, passed by
    position."""

    def __init__(self, build: Callable[P, "QuerySet[Any, Row]"]) -> None:
        self.build: Callable[..., Any] = build
        self._compiled: dict[str, _Compiled] = {}  # by kind of database

    def all(self, *values: P.args, **_: P.kwargs) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in self._compiled:
            self._compiled[connection.vendor] = self._compile(connection, values)
        kept, read_rows, sql, params, slots = self._compiled[connection.vendor]
        params = [_adapted(connection, values[slots[at]]) if at in slots else one for at, one in enumerate(params)]
        compiler = copy(kept)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, params)
        query = SimpleNamespace(get_compiler=lambda using: compiler)
        return list(read_rows(SimpleNamespace(db=DEFAULT_DB_ALIAS, query=query, _known_related_objects={})))

    def first(self, *values: P.args, **named: P.kwargs) -> Row | None:
        return next(iter(self.all(*values, **named)), None)

    def _compile(self, connection: Any, values: tuple[Any, ...]) -> _Compiled:
        stand_ins = [_stand_in(value, index) for index, value in enumerate(values)]
        rows = self.build(*stand_ins)
        compiler = rows.query.get_compiler(using=DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        sent = [_adapted(connection, one) for one in stand_ins]
        slots = {at: sent.index(one) for at, one in enumerate(params) if one in sent}
        if len(set(slots.values())) < len(values):
            raise TypeError(f"An argument of {self.build.__name__} does not reach the database as it was given.")
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        compiler.get_converters, compiler.has_composite_fields = lambda _: converters, lambda _: False
        return _Compiled(compiler, rows._iterable_class, sql, list(params), slots)


def _stand_in(like: Value, index: int) -> Value:
    if isinstance(like, datetime):
        return datetime(1971, 2, 3, tzinfo=UTC) + timedelta(days=index)
    # Small enough for any column: Django drops a query whose number is out of the column's range.
    return 31_987 + index if isinstance(like, int) else f"stand-in {index}"


def _adapted(connection: Any, value: Any) -> Any:
    if isinstance(value, int) and value.bit_length() > 63:
        return None  # matches no row, where SQLite would raise
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
