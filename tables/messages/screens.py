"""The ticker and the sponsors on a television, and the page on which staff keep them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from tables.live.store import Reader, for_one_use
from tables.messages import selectors
from tables.messages.selectors import Message, Shown
from tournaments.core.filters import day, hour
from tournaments.core.names import MAX_NAME
from tournaments.looks.pictures import limits
from tournaments.models import Venue


class Moves(NamedTuple):
    """The row that one would stand above after a step. Empty is the end, and None is no step."""

    up: str | None
    down: str | None


@dataclass(frozen=True)
class MessageRow:
    message: Message
    ends: str
    moves: Moves


@dataclass(frozen=True)
class SponsorRow:
    sponsor: Shown
    moves: Moves


class MessagesPage(TypedDict):
    ticker: list[MessageRow]
    max_text: int
    ticker_is_full: bool
    sponsors: list[SponsorRow]
    max_name: int
    sponsors_are_full: bool
    accept: str
    picture_limits: str
    most_bytes: int
    too_large: str


def ticker(read: Reader, venue_id: int) -> tuple[Message, ...] | None:
    return selectors.running(read, venue_id) or None


def sponsors(read: Reader, venue_id: int) -> tuple[Shown, ...] | None:
    return read(selectors.sponsors, venue_id) or None


def page(venue: Venue, now: datetime) -> MessagesPage:
    read = Reader(for_one_use(), now)
    messages, shown = selectors.running(read, venue.pk), read(selectors.sponsors, venue.pk)
    return MessagesPage(
        ticker=[MessageRow(one, _ends(one, venue, now), _moves(messages, at)) for at, one in enumerate(messages)],
        max_text=selectors.MAX_TEXT,
        ticker_is_full=len(messages) >= selectors.MOST_MESSAGES,
        sponsors=[SponsorRow(one, _moves(shown, at)) for at, one in enumerate(shown)],
        max_name=MAX_NAME,
        sponsors_are_full=len(shown) >= selectors.MOST_SPONSORS,
        accept=limits.ACCEPT,
        picture_limits=limits.IN_WORDS,
        most_bytes=limits.MOST_BYTES,
        too_large=limits.TOO_LARGE,
    )


def _ends(message: Message, venue: Venue, now: datetime) -> str:
    if message.ends_at is None:
        return "Until it is removed"
    if message.ends_at - now <= timedelta(days=1):
        return f"Tonight, until {hour(message.ends_at, venue)}"
    return f"Until the night of {day(message.ends_at - timedelta(days=1), venue)}"


def _moves(rows: Sequence[Message | Shown], at: int) -> Moves:
    ids = [*(str(row.pk) for row in rows), ""]
    return Moves(up=ids[at - 1] if at else None, down=ids[at + 2] if at + 1 < len(rows) else None)
