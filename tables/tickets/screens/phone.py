"""The tickets on their holder's phone."""

from dataclasses import dataclass

from tables.displays.selectors.own import Own, person
from tables.live.store import Reader
from tables.tickets.selectors import phone
from tables.tickets.selectors.phone import Held


@dataclass(frozen=True)
class OwnTicket:
    label: str
    words: str
    is_good_here: bool = False
    event_code: str = ""  # of the event to go to, from any other's page


def own_tickets(read: Reader, event_id: int, player_id: int, mine: Own | None) -> tuple[OwnTicket, ...]:
    """The phone of somebody who has never had one reads nothing more."""
    who = mine.entry if mine else read(person, player_id)
    return tuple(_own(one, event_id) for one in read(phone.held, player_id)) if who and who.has_tickets else ()


def _own(held: Held, event_id: int) -> OwnTicket:
    if held.is_on_hold:
        return OwnTicket(held.label, "It is on hold, because the satellite's result has changed. Please see the desk.")
    if not held.enters:
        return OwnTicket(held.label, "The event that it was for takes no more entries. Please see the desk.")
    words = f"It pays for one entry to {held.enters}."
    if held.is_good_in(event_id):
        return OwnTicket(held.label, f"{words} Give your name at the desk.", is_good_here=True)
    return OwnTicket(held.label, words, event_code=held.next_code)
