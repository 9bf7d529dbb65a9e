"""Draws a topic as HTML. Every subscriber gets the same fragment, so none holds anything about its reader."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import filterfalse
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.template.loader import get_template
from django.utils import timezone

from tables.hands.selectors.state import Step, live_hand
from tables.live import feeds
from tables.live.kinds import KINDS
from tables.live.rows import Removed
from tables.live.store import Key, Reader, Store, for_one_use

logger = logging.getLogger(__name__)


class Fragment(NamedTuple):
    view: object  # what its template was given
    html: str  # or a feed's JSON
    versions: Mapping[str, int]  # of the sources that it was drawn from
    used: frozenset[Key]
    until: datetime | None = None  # when time alone puts it out of date

    @property
    def version(self) -> int:
        return sum(self.versions.values())


def is_guard(topic: str) -> bool:
    return topic.startswith("access:")


def is_outer(topic: str) -> bool:
    """Whether its fragment can hold other topics."""
    return not is_guard(topic) and KINDS[_parts(topic)[0]].holds is not None


def held_by(topic: str, fragment: Fragment) -> list[str]:
    holds = KINDS[_parts(topic)[0]].holds
    return holds(fragment.view) if holds else []


def render(topic: str, now: datetime) -> str:
    """From the database as it stands."""
    return draw(topic, Reader(for_one_use(), now)).html


def draw(topic: str, read: Reader, last: Fragment | None = None) -> Fragment:
    """The template is run only if what it would be given differs from the `last` time."""
    if is_guard(topic):
        read.watch(topic)
        return Fragment(None, str(read.versions[topic]), read.versions, frozenset())
    name, ids = _parts(topic)
    if part := feeds.part_of(topic):
        data = feeds.project(read, part, *ids)
        text = last.html if last and last.view == data else feeds.as_json(data)
        return Fragment(data, text, read.versions, frozenset(read.used), read.until)
    kind = KINDS[name]
    view = kind.project(read, *ids)
    if last and last.view == view:
        html = last.html
    else:
        html = "" if view is None else get_template(kind.template).render({"view": view})
    return Fragment(view, html, read.versions, frozenset(read.used), read.until)


def draw_all(last: Mapping[str, Fragment | None], store: Store) -> dict[str, Fragment]:
    """Leaves out any that cannot be drawn now."""
    drawn, now = {}, timezone.now()
    with _logging_faults("the states of " + ", ".join(last)):
        prepare(list(last), store, now)
    for topic, before in last.items():
        with _logging_faults(topic):
            drawn[topic] = draw(topic, Reader(store, now), before)
    return drawn


def step(store: Store, source: str, version: int, taken: Step) -> None:
    """Only a hand is announced with a step."""
    _, (table_id,) = _parts(source)
    store.step((live_hand, table_id), source, version, lambda hand: hand and hand.after(taken))


def prepare(topics: list[str], store: Store, now: datetime) -> None:
    store.know(filter(is_guard, topics))
    by_kind = defaultdict(list)
    for name, ids in map(_parts, filterfalse(is_guard, topics)):
        by_kind[name].append(ids)
    for name, all_ids in by_kind.items():
        if name in KINDS and (load_together := KINDS[name].load_together):
            load_together(store, now, all_ids)


@contextmanager
def _logging_faults(what: str) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError):
        pass  # the health check logs it once, and the sweep tries again
    except Removed:
        pass
    except Exception:
        logger.exception("Could not draw %s", what)


def _parts(topic: str) -> tuple[str, tuple[int, ...]]:
    name, *ids = topic.split(":")
    return name, tuple(map(int, ids))
