"""Where everybody sits, by name, from the draw to the last hand."""

from dataclasses import dataclass

from tables.displays.screens import event_list, words
from tables.displays.screens.event_list import Frame, Message
from tables.displays.selectors import bags, listing, lobby
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.lobby import Seated
from tables.live import states
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field


@dataclass(frozen=True)
class SeatList:
    frame: Frame
    message: Message | None = None
    seats: tuple[Seated, ...] = ()
    just_moved: frozenset[Seated] = frozenset()
    name_room: int = 0


def project(read: Reader, event_id: int) -> SeatList:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    frame = event_list.frame(read, event, field)
    if ending := event_list.ending(read, event):
        return SeatList(frame, ending)
    if not (seats := read(bags.drawn if event.bags_are_drawn else lobby.seated, event_id)):
        return SeatList(frame, _nobody_seated(event, field))
    moved = [move for move in read(lobby.moved, event_id) if move.until > read.now]
    read.changes_at(*(move.until for move in moved))
    name_room = event_list.room_for(seat.name for seat in seats)
    return SeatList(frame, None, seats, frozenset(move.to for move in moved), name_room)


def _nobody_seated(event: Listing, field: Field) -> Message:
    title = "Nobody has a seat yet" if event.has_seats else "Seats have not been drawn yet"
    return Message(title, words.availability(event, field))
