"""Rows that note being written, so that what follows from a change can be worked out from what it wrote."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from typing import Any, NamedTuple, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class Write(NamedTuple):
    row: models.Model  # after a queryset's `update`, as it was before
    fields: frozenset[str] | None  # None for a row that was added, deleted or saved whole
    is_new: bool = False

    def only(self, *names: str) -> bool:
        return self.fields is not None and self.fields.issubset(names)

    def includes(self, *names: str) -> bool:
        return self.fields is None or not self.fields.isdisjoint(names)


_journal: ContextVar[list[Write] | None] = ContextVar("journal", default=None)


@contextmanager
def noting() -> Iterator[list[Write]]:
    written: list[Write] = []
    outer = _journal.set(written)
    try:
        yield written
    finally:
        _journal.reset(outer)


def journal() -> list[Write]:
    """What the change in progress has written so far."""
    written = _journal.get()
    return [] if written is None else written


def note(rows: Iterable[models.Model], fields: Iterable[str] | None = None, *, new: bool = False) -> None:
    """Only a write that goes round a watched model's methods has to call this, as a many-to-many field's does."""
    if (written := _journal.get()) is not None:
        names = None if fields is None else frozenset(fields)
        written.extend(Write(row, names, new) for row in rows)


class WatchedRows(models.QuerySet[M]):
    """Django's `bulk_update` goes through `update`. Outside a change nothing is read, because nothing is noted."""

    def update(self, **values: Any) -> int:
        note(self.all(), values)
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        note(self.all())
        return super().delete()

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        created = super().bulk_create(objs, *args, **options)
        note(created, new=True)
        return created


class Watched(models.Model):
    objects = WatchedRows.as_manager()

    class Meta:
        abstract = True

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        is_new = self.pk is None
        super().save(update_fields=update_fields, **options)
        note([self], update_fields, new=is_new)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        note([copy(self)])  # which keeps its id
        return super().delete(*args, **options)
