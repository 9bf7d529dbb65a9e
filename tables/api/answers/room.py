"""Who sits where, who leads and who waits. Names and stacks are as the house lets the public see them."""

from datetime import datetime

from tables.api.answers.base import Shape
from tables.displays.screens import waitlist as waitlist_screen
from tables.displays.selectors import bags, line, lobby, stacks
from tables.displays.selectors.listing import listing
from tables.live.store import Reader
from tournaments.models import Event


class PublicSeat(Shape):
    name: str
    table: int
    seat: int


class ChipLeader(Shape):
    rank: int
    is_tied: bool
    name: str
    chips: int
    counted_at: datetime


class ChipLeaders(Shape):
    stacks_known: int
    """If it is below the event's `players_left`, somebody who has not been counted may have more."""
    leaders: tuple[ChipLeader, ...]
    """The ten largest. None while all that are known are equal, or in a house that hides stacks."""


class PublicBag(Shape):
    name: str
    day: str
    """The label of the day on which it was sealed, such as `1A`."""
    chips: int | None
    """Null in a house that hides stacks, as is the rank."""
    rank: int | None
    table: int | None
    """On the next day. Null until that is drawn, as is the seat."""
    seat: int | None


class InLine(Shape):
    name: str
    place_in_line: int | None
    """1 is next. Null for somebody who has been called, and has yet to come."""
    held_until: datetime | None
    """When a called player's time to come runs out. Null where no timer is running."""


def seats(read: Reader, event_id: int) -> tuple[PublicSeat, ...]:
    event = read(listing, event_id)
    if event.is_over:
        return ()
    seated = read(bags.drawn if event.bags_are_drawn else lobby.seated, event_id)
    return tuple(PublicSeat(**one._asdict()) for one in seated)


def leaders(read: Reader, event_id: int) -> ChipLeaders:
    event = read(listing, event_id)
    found = read(stacks.largest, event_id) if event.is_running or event.is_bagged else stacks.Stacks()
    top = () if found.are_equal else found.top
    return ChipLeaders(stacks_known=found.known, leaders=tuple(ChipLeader(**one._asdict()) for one in top))


def bagged(read: Reader, event_id: int) -> tuple[PublicBag, ...]:
    return _bags(read(bags.sealed, event_id)) if read(listing, event_id).is_bagged else ()


def through(read: Reader, event_id: int) -> tuple[PublicBag, ...]:
    event = read(listing, event_id)
    return () if event.status == Event.Status.CANCELLED else _bags(read(bags.starting, event_id))


def waitlist(read: Reader, event_id: int) -> tuple[InLine, ...]:
    event = read(listing, event_id)
    if event.is_over:
        return ()
    called = waitlist_screen.called(read, event_id, is_running=event.is_running)
    waiting = read(lobby.waiting, event_id) if read(line.moves, event_id) else ()
    return (
        *(InLine(name=one.name, place_in_line=None, held_until=one.held_until) for one in called),
        *(InLine(name=name, place_in_line=place, held_until=None) for place, name in enumerate(waiting, 1)),
    )


def _bags(counts: bags.Counts) -> tuple[PublicBag, ...]:
    return tuple(PublicBag(**one._asdict()) for one in counts.players)
