"""The waitlist in its order, and who has been called from it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.displays.screens import event_list, words
from tables.displays.screens.event_list import Frame, Message
from tables.displays.selectors import calls, line, listing, lobby
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field


class Called(NamedTuple):
    name: str
    held_until: datetime | None  # while there is time left
    note: str  # in place of the time


@dataclass(frozen=True)
class Waitlist:
    frame: Frame
    code: str
    message: Message | None = None
    called: tuple[Called, ...] = ()
    waiting: tuple[str, ...] = ()
    name_room: int = 0
    can_join: bool = False


def project(read: Reader, event_id: int) -> Waitlist:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    frame = event_list.frame(read, event, field)
    if ending := event_list.ending(read, event):
        return Waitlist(frame, event.code, ending)
    to_come = called(read, event_id, is_running=event.is_running)
    waiting = read(lobby.waiting, event_id) if field.waiting and read(line.moves, event_id) else ()
    if not (to_come or waiting):
        return Waitlist(frame, event.code, _nobody_waiting(event, field))
    name_room = event_list.room_for([*waiting, *(one.name for one in to_come)])
    return Waitlist(frame, event.code, None, to_come, waiting, name_room, event.entry_open and event.waitlist_open)


def called(read: Reader, event_id: int, *, is_running: bool) -> tuple[Called, ...]:
    """Before play nobody has to come at once, so a call is only news, and is taken down like any other."""
    shown = []
    for name, called_at, held_until in read(calls.unanswered, event_id):
        if held_until:
            read.changes_at(held_until)
            shown.append(Called(name, held_until, "") if held_until > read.now else Called(name, None, "Time is up"))
        elif is_running:
            shown.append(Called(name, None, "Called"))
        elif called_at + lobby.NOTICE > read.now:
            read.changes_at(called_at + lobby.NOTICE)
            shown.append(Called(name, None, "Has a place"))
    return tuple(shown)


def _nobody_waiting(event: Listing, field: Field) -> Message:
    if field.waiting:
        return Message("Entry is closed", "Nobody else will be called from the waitlist.")
    return Message("Nobody is waiting", words.availability(event, field))
