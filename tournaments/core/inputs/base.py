"""An input declares what one kind of request holds, and reads it from a form's data or a JSON object.

A bad value raises a `Refusal`, which pydantic lets through, so the first bad field in the declaration is the one named.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Generic, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from rules_engine.errors import Refusal
from tournaments.core.inputs.sources import Columns, Data, Every, Last, Source

T = TypeVar("T")


class Input(BaseModel):
    """A field reads the value of its own name, or of its alias. A list reads every value of that name."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def read(cls, data: Data) -> Self:
        return cls.model_validate({key: source.take(data) for key, source in _sources(cls).items()})

    @classmethod
    def names(cls) -> list[str]:
        """As a request spells them. One that ends in an underscore is a prefix."""
        return list(dict.fromkeys(name for source in _sources(cls).values() for name in source.names))


class Later(Generic[T]):
    """A field that only some requests need. It is checked when it is called, so junk in it troubles no other."""

    def __init__(self, sent: object, name: str | None, check: Callable[..., T]) -> None:
        self._sent, self._name, self._check = sent, name, check

    def __call__(self) -> T:
        return self._check(self._sent, context=self._name)

    @property
    def is_given(self) -> bool:
        if isinstance(self._sent, str):
            return bool(self._sent.replace("\x00", "").strip())
        return self._sent not in (None, [])

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        check = TypeAdapter(get_args(source)[0]).validate_python
        return core_schema.with_info_plain_validator_function(lambda sent, info: cls(sent, info.field_name, check))


def _as_rows(columns: Mapping[str, list[object]]) -> list[dict[str, object]]:
    if len(set(map(len, columns.values()))) > 1:
        raise Refusal("The form arrived incomplete. Reload the page and try again.")
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


Row = TypeVar("Row", bound=Input)
# The rows of a table whose columns repeat the names of `Row`'s fields.
Rows = Annotated[list[Row], BeforeValidator(_as_rows)]


@cache
def _sources(model: type[Input]) -> dict[str, Source]:
    found = {}
    for name, field in model.model_fields.items():
        key = field.alias or name
        found[key] = _source(key, [*field.metadata, *_parts(field.annotation)])
    return found


def _source(name: str, parts: list[object]) -> Source:
    for part in parts:
        if isinstance(part, Source):
            return part
        if isinstance(part, type) and issubclass(part, Input):
            return Columns(*part.names())
    return Every(name) if list in map(get_origin, parts) else Last(name)


def _parts(annotation: object) -> Iterator[object]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)
