"""Each kind of topic: the projection that makes its view from states and ids, and the template that shows it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from tables.live.store import Store


class Kind(NamedTuple):
    template: str
    project: Callable[..., object]
    # Keeps the states of many such topics, in as few queries as one would take.
    load_together: Callable[[Store, datetime, Sequence[tuple[int, ...]]], None] | None = None
