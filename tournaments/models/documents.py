"""Reads the engine's settings from JSON columns. Each is checked once, and shared: none can be altered."""

import json
from functools import lru_cache
from typing import Any, TypeVar

from rules_engine.rules.setting import Frozen

Document = TypeVar("Document", bound=Frozen)


def parsed(kind: type[Document], data: object) -> Document:
    document: Document = _parse(kind, json.dumps(data))
    return document


@lru_cache(maxsize=256)
def _parse(kind: type[Frozen], text: str) -> Any:
    return kind.model_validate(json.loads(text))
