"""Every list comes a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Schema
from pydantic import Field

from tables.api.answers.base import Shape
from tournaments.core.whole_numbers import MAX_ID

S = TypeVar("S", bound=Shape)
M = TypeVar("M", bound=Model)


class Page(Shape, Generic[S]):
    items: tuple[S, ...]
    count: int
    """How many there are on all the pages."""
    next_offset: int | None
    """The `offset` of the next page, or null on the last."""

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500, description="The most items to give.")
    offset: int = Field(0, ge=0, le=MAX_ID, description="How many items to pass over.")

    def of(self, whole: Sequence[S]) -> Page[S]:
        return self._page(whole[self.offset : self.offset + self.limit], len(whole))

    def of_json(self, whole: Sequence[str]) -> str:
        """The same page as JSON, of items that are JSON already."""
        items = ",".join(whole[self.offset : self.offset + self.limit])
        return self._page((), len(whole)).model_dump_json().replace("[]", f"[{items}]", 1)

    def of_rows(self, rows: QuerySet[M], answers: Callable[[list[M]], Iterable[S]]) -> Page[S]:
        """The rows need an order. `answers` gets a page of them, so that it can read what it needs for all at once."""
        return self._page(answers(list(rows[self.offset : self.offset + self.limit])), rows.count())

    def _page(self, items: Iterable[S], count: int) -> Page[S]:
        after = self.offset + self.limit
        return Page(items=tuple(items), count=count, next_offset=after if after < count else None)
