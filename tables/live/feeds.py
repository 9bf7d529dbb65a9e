"""The topics that are JSON and not HTML. Each is what one of the API's public reads gives, for overlays."""

import json
import time
from datetime import datetime
from typing import TYPE_CHECKING

from django.utils import timezone

from tables.live.store import Reader
from tournaments.core import topics

if TYPE_CHECKING:
    from tables.api.answers.live import Data

PARTS = ("event", "seats", "prizes", "results")
KINDS = {topics.feed(part, 0).partition(":")[0]: part for part in PARTS}
FRESH_SECONDS = 0.05  # for how long one stamp of the time serves every socket


def part_of(topic: str) -> str | None:
    return KINDS.get(topic.partition(":")[0])


def project(read: Reader, part: str, event_id: int) -> "Data":
    from tables.api.answers import live  # not at the top: it loads with the first overlay, on a thread of the hub

    return live.PROJECTIONS[part](read, event_id)


def as_json(data: "Data") -> str:
    if isinstance(data, tuple):
        return f"[{','.join(item.model_dump_json() for item in data)}]"
    return data.model_dump_json()


def message(kind: str, data: str, now: datetime) -> str:
    """`data` is JSON already."""
    stamp = now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return f'{{"type":{json.dumps(kind)},"now":"{stamp}","data":{data}}}'


class Stamped:
    """One state of a feed. It gets the time as it is sent, so that it is right for a socket that joins late."""

    def __init__(self, part: str, data: "Data", timeless: str) -> None:
        self.part, self.data, self.timeless = part, data, timeless
        self._text, self._made_at = "", -float("inf")

    def text(self) -> str:
        if time.monotonic() - self._made_at > FRESH_SECONDS:
            now = timezone.now()
            timed = self.data if isinstance(self.data, tuple) else self.data.at(now)
            self._text = message(self.part, self.timeless if timed is self.data else as_json(timed), now)
            self._made_at = time.monotonic()
        return self._text
