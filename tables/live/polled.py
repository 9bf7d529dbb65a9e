"""Keeps what was last projected for those who ask again and again, and have no socket for the hub to serve."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from django.http import Http404
from django.utils import timezone

from tables.live.rows import Removed
from tables.live.store import Reader, Store
from tournaments.core import live

SHELF_BYTES = 8_000_000
_OVERHEAD = 2_000  # bytes: the key, the lock, and any part of a view that is not text
P = ParamSpec("P")
V = TypeVar("V")


@dataclass(eq=False)
class _Last:
    view: Any = None
    versions: Mapping[str, int] = field(default_factory=dict)
    since: datetime | None = None
    until: datetime | None = None
    size: int = 0
    projecting: threading.Lock = field(default_factory=threading.Lock)  # so that a crowd has it made once

    def stands(self, now: datetime) -> bool:
        if self.since is None or now < self.since or (self.until and now >= self.until):
            return False
        return live.versions(self.versions) == self.versions


class _Shelf:
    """Holds on to the latest that fit, and always to the very latest."""

    def __init__(self) -> None:
        self.sizes: OrderedDict[_Last, int] = OrderedDict()
        self.total = 0

    def put(self, last: _Last) -> None:
        self.take(last)
        self.sizes[last] = size = last.size
        self.total += size
        while self.total > SHELF_BYTES and len(self.sizes) > 1:
            self.take(next(iter(self.sizes)))

    def take(self, last: _Last) -> None:
        self.total -= self.sizes.pop(last, 0)


class _Kept:
    """What has been asked for only once has its own shelf, so a crawler pushes out nothing that is being polled."""

    def __init__(self) -> None:
        self.by_key: WeakValueDictionary[Hashable, _Last] = WeakValueDictionary()  # on a shelf, or being made
        self.once, self.again = _Shelf(), _Shelf()
        self.lock = threading.Lock()

    def find(self, key: Hashable) -> _Last:
        with self.lock:
            return self.by_key.setdefault(key, _Last())

    def keep(self, last: _Last, *, is_first: bool) -> None:
        with self.lock:
            self.once.take(last)
            (self.once if is_first else self.again).put(last)


_kept = _Kept()


def current(project: Callable[Concatenate[Reader, P], V], *ids: P.args, **named: P.kwargs) -> V:
    """It is projected again only if a source that it watched has risen, or a time that it named has come.

    A view should be text, or tuples of it, since nothing else is measured. One that was not found takes no room.
    """
    last = _kept.find((project, *ids, *named.items()))
    with last.projecting:
        now, is_first = timezone.now(), last.since is None
        if not last.stands(now):
            read = Reader(Store(live.versions), now)
            try:
                last.view = project(read, *ids, **named)
            except Removed:
                raise Http404 from None
            last.versions, last.since, last.until = read.versions, now, read.until
            last.size = _OVERHEAD + _size((last.view, last.versions, *last.versions))
        _kept.keep(last, is_first=is_first)
        return cast(V, last.view)


def forget() -> None:
    global _kept
    _kept = _Kept()


def _size(value: object) -> int:
    return sys.getsizeof(value) + (sum(map(_size, value)) if isinstance(value, tuple) else 0)
