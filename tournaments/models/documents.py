"""Reads the engine's settings from JSON columns. Each is checked once, and shared: none can be altered.

A column's value is replaced, and never changed in place.
"""

import json
from functools import lru_cache
from typing import Any, TypeVar

from rules_engine.rules.setting import Frozen

Document = TypeVar("Document", bound=Frozen)


class _Same:
    """Equal only to a holder of the very same value."""

    def __init__(self, data: object) -> None:
        self.data = data

    def __hash__(self) -> int:
        return id(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.data is self.data


def parsed(kind: type[Document], data: object) -> Document:
    document: Document = _of_value(kind, _Same(data))
    return document


@lru_cache(maxsize=256)
def decoded(text: str) -> Any:
    """Every request reads an event's, and gets the same value for the same text."""
    return json.loads(text)


@lru_cache(maxsize=256)
def _of_value(kind: type[Frozen], value: _Same) -> Any:
    return _of_text(kind, json.dumps(value.data))


@lru_cache(maxsize=256)
def _of_text(kind: type[Frozen], text: str) -> Any:
    return kind.model_validate(json.loads(text))
