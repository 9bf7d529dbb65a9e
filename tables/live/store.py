"""Keeps states, each with the versions of the sources that it was read from, for as long as those stand.

A loader is a function of a `Reader` and ids. It watches its sources, then queries, and returns a frozen value:

    def seats(read: Reader, table_id: int) -> Seats:
        read.watch(sources.table(table_id))
        ...

`read(seats, 7)` gives that state, and loads it only if it is not kept. Whoever reads a state watches its sources too.
Watching comes before querying, so that the data is at least as new as the version that it is kept under.
"""

import threading
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from datetime import datetime
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

P = ParamSpec("P")
S = TypeVar("S")
Key = tuple[Hashable, ...]  # a loader and its ids
ReadVersions = Callable[[Collection[str]], Mapping[str, int]]
_UNKNOWN = -1


class NotKept(Exception):
    """The database would have to be asked, and this reader may not."""


class Kept(NamedTuple):
    state: Any
    versions: Mapping[str, int]
    used: frozenset[Key]  # the other states that went into it


class Store:
    """It is shared by the hub's threads and its event loop."""

    def __init__(self, read_versions: ReadVersions) -> None:
        self.read_versions = read_versions
        self.versions: dict[str, int] = {}  # the newest that is known of each watched source
        self.kept: dict[Key, Kept] = {}
        self._learning = threading.Lock()
        self._loading: dict[Key, threading.Lock] = {}

    def learn(self, versions: Mapping[str, int]) -> list[str]:
        """Returns the watched sources that have risen."""
        with self._learning:
            risen = [source for source, version in versions.items() if version > self.versions.get(source, version)]
            self.versions.update((source, versions[source]) for source in risen)
        return risen

    def know(self, sources: Iterable[str]) -> None:
        """Asks for the versions of those that nothing has watched yet."""
        with self._learning:
            unknown = [source for source in sources if self.versions.setdefault(source, _UNKNOWN) == _UNKNOWN]
        if not unknown:
            return
        found = self.read_versions(unknown)  # they are listed first, so that an announcement meanwhile is not lost
        with self._learning:
            self.versions.update((one, found[one]) for one in unknown if self.versions.get(one) == _UNKNOWN)

    def is_current(self, versions: Mapping[str, int]) -> bool:
        return all(self.versions.get(source) == version for source, version in versions.items())

    def current(self, key: Key) -> Kept | None:
        kept = self.kept.get(key)
        return kept if kept and self.is_current(kept.versions) else None

    def loading(self, key: Key) -> threading.Lock:
        """So that two screens that want a state at once read it once."""
        return self._loading.setdefault(key, threading.Lock())

    def keep(self, key: Key, state: object, reader: "Reader") -> Kept:
        """`reader` is the one that watched the state's sources, and no others."""
        self.loading(key)
        kept = self.kept[key] = Kept(state, reader.versions, frozenset(reader.used))
        return kept

    def step(self, key: Key, source: str, version: int, advance: Callable[[Any], Any]) -> None:
        """Brings a state that is one version behind up to date, with no reading, unless `advance` gives nothing."""
        kept = self.kept.get(key)
        if kept and kept.versions.get(source) == version - 1 and (state := advance(kept.state)):
            self.kept[key] = Kept(state, {**kept.versions, source: version}, kept.used)

    def keep_only(self, keys: Collection[Key], sources: Collection[str]) -> None:
        for key in [key for key in list(self._loading) if key not in keys]:
            self.kept.pop(key, None)
            self._loading.pop(key, None)
        with self._learning:
            self.versions = {source: version for source, version in self.versions.items() if source in sources}


def for_one_use() -> Store:
    """For a page, which reads everything afresh and so needs no versions."""
    return Store(lambda sources: dict.fromkeys(sources, 0))


class Reader:
    """Reads states for one screen or one loader, and remembers what it has depended on."""

    def __init__(self, store: Store, now: datetime, *, may_query: bool = True) -> None:
        self.store = store
        self.now = now
        self.may_query = may_query
        self.versions: dict[str, int] = {}
        self.used: set[Key] = set()
        self.until: datetime | None = None

    def watch(self, *sources: str) -> None:
        if not self.may_query:
            raise NotKept
        self.store.know(sources)
        self._depend({source: self.store.versions.get(source, _UNKNOWN) for source in sources})

    def __call__(self, load: Callable[Concatenate["Reader", P], S], *ids: P.args, **named: P.kwargs) -> S:
        key = (load, *ids)
        kept = self._kept(key, lambda reader: load(reader, *ids, **named))
        self._depend(kept.versions)
        self.used |= {key, *kept.used}
        return cast(S, kept.state)

    def changes_at(self, *moments: datetime | None) -> None:
        """A projection names the times at which it would differ by time alone, and is drawn again at the first."""
        ahead = (moment for moment in (self.until, *moments) if moment and moment >= self.now)
        self.until = min(ahead, default=None)

    def borrow(self, load: Callable[["Reader", int], S], pk: int) -> S:
        """Reads a state without watching its sources. Watch first those of them whose part of it will be used."""
        kept = self._kept((load, pk), lambda reader: load(reader, pk))
        self.used.add((load, pk))
        return cast(S, kept.state)

    def _kept(self, key: Key, load: Callable[["Reader"], Any]) -> Kept:
        if kept := self.store.current(key):
            return kept
        if not self.may_query:
            raise NotKept
        with self.store.loading(key):
            if (kept := self.store.current(key)) is None:
                reader = Reader(self.store, self.now)
                kept = self.store.keep(key, load(reader), reader)
        return kept

    def _depend(self, versions: Mapping[str, int]) -> None:
        for source, version in versions.items():
            self.versions[source] = min(version, self.versions.get(source, version))
