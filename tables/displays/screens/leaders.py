"""The chip leaders, as far as stacks have been counted or tracked."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.displays.screens import event_list
from tables.displays.screens.event_list import Frame, Message
from tables.displays.selectors import listing, publicity, stacks
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.stacks import Stacks
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import hour
from tournaments.entries.selectors.field import Field

COLUMNS_ROOM = 14  # characters, for the rank and the big blinds


class Leader(NamedTuple):
    rank: str
    name: str
    chips: int
    percent: int  # of the largest stack
    style: str


@dataclass(frozen=True)
class Leaders:
    frame: Frame
    title: str = "Chip leaders"
    message: Message | None = None
    top: tuple[Leader, ...] = ()
    row_room: int = 0
    average_stack: int = 0
    chips_in_play: int = 0
    known: str = ""
    counted: str = ""


def project(read: Reader, event_id: int) -> Leaders:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    frame = event_list.frame(read, event, field)
    has_stacks = event.is_bagged and field.left  # until the next day takes them
    if message := (None if has_stacks else event_list.ending(read, event)) or _unranked(read, event, field):
        return Leaders(frame, message=message)
    found = read(stacks.largest, event_id)
    most = found.top[0].chips
    top = tuple(
        Leader("=" * one.is_tied + str(one.rank), one.name, one.chips, 100 * one.chips // most, "top" * (one.rank == 1))
        for one in found.top
    )
    return Leaders(
        frame,
        title="Chip leaders" if found.known >= field.left else "Top known stacks",
        top=top,
        row_room=event_list.room_for(one.name for one in top) + len(f"{most:,}") + COLUMNS_ROOM,
        average_stack=field.average_stack,
        chips_in_play=field.chips,
        known=f"{min(found.known, field.left):,} of {field.left:,}",
        counted=_counted(found, event),
    )


def _unranked(read: Reader, event: Listing, field: Field) -> Message | None:
    if not event.has_started:
        return Message("Play has not started", "The chip leaders are shown once stacks have been counted.")
    average = f"The average stack is {field.average_stack:,}."
    if not read(publicity.at_event, event.pk).stacks:
        return Message("Stacks are not shown here", average)
    found = read(stacks.largest, event.pk)
    if not found.top:
        return Message("No stack has been counted yet", average)
    if found.are_equal:
        who = "Everybody has" if found.known >= field.left else f"The {found.known:,} stacks that are known are all"
        return Message("Nobody leads yet", f"{who} {found.top[0].chips:,}.")
    return None


def _counted(found: Stacks, event: Listing) -> str:
    times = [one.counted_at for one in found.top]
    first, last = hour(min(times), event.house), hour(max(times), event.house)
    return f"counted at {first}" if first == last else f"counted {first} to {last}"
