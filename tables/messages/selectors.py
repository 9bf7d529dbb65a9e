"""A venue's ticker and its sponsors, as states."""

from datetime import datetime
from typing import NamedTuple

from tables.live.store import Reader
from tables.models import Sponsor, TickerMessage
from tournaments.core import sources

MOST_MESSAGES, MAX_TEXT = 10, 140
MOST_SPONSORS = 12
DAY_ENDS_AT = 6  # in the morning, when a night's play is over


class Message(NamedTuple):
    pk: int
    text: str
    ends_at: datetime | None


class Shown(NamedTuple):
    pk: int
    name: str
    address: str
    backing: str  # what a transparent picture needs behind it to be made out


_BACKINGS = {(False, False): "", (True, False): "on-white", (False, True): "on-black", (True, True): "on-grey"}


def running(read: Reader, venue_id: int) -> tuple[Message, ...]:
    """It changes with the time, so call this directly and do not keep it as a state."""
    found = tuple(one for one in read(_messages, venue_id) if one.ends_at is None or one.ends_at > read.now)
    read.changes_at(*(one.ends_at for one in found))
    return found


def sponsors(read: Reader, venue_id: int) -> tuple[Shown, ...]:
    read.watch(sources.sponsors(venue_id))
    found = Sponsor.objects.filter(venue=venue_id).select_related("picture").defer("picture__content")
    return tuple(
        Shown(one.pk, one.name, one.picture.address, _BACKINGS[one.picture.lost_on_dark, one.picture.lost_on_light])
        for one in found.order_by("position")
    )


def _messages(read: Reader, venue_id: int) -> tuple[Message, ...]:
    read.watch(sources.ticker(venue_id))
    found = TickerMessage.objects.filter(venue=venue_id).order_by("position")
    return tuple(map(Message._make, found.values_list(*Message._fields)))
