"""Keeps what was last projected for those who ask again and again, and have no socket for the hub to serve."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.http import Http404
from django.utils import timezone

from tables.live.rows import Removed
from tables.live.store import Reader, Store
from tournaments.core import live

MOST_KEPT = 256
P = ParamSpec("P")
V = TypeVar("V")


@dataclass
class _Last:
    view: Any = None
    versions: Mapping[str, int] = field(default_factory=dict)
    since: datetime | None = None
    until: datetime | None = None
    projecting: threading.Lock = field(default_factory=threading.Lock)  # so that a crowd has it made once

    def stands(self, now: datetime) -> bool:
        if self.since is None or now < self.since or (self.until and now >= self.until):
            return False
        return live.versions(self.versions) == self.versions


@lru_cache(MOST_KEPT)
def _last(key: Hashable) -> _Last:
    return _Last()


def current(project: Callable[Concatenate[Reader, P], V], *ids: P.args, **named: P.kwargs) -> V:
    """It is projected again only if a source that it watched has risen, or a time that it named has come."""
    last = _last((project, *ids, *named.items()))
    with last.projecting:
        now = timezone.now()
        if not last.stands(now):
            read = Reader(Store(live.versions), now)
            try:
                last.view = project(read, *ids, **named)
            except Removed:
                raise Http404 from None
            last.versions, last.since, last.until = read.versions, now, read.until
        return cast(V, last.view)


def forget() -> None:
    _last.cache_clear()
