"""The head of the waitlist, which the floor and the desk both show."""

from dataclasses import dataclass

from tables.floor.selectors import entrants
from tables.floor.selectors.terms import Terms
from tables.live import states
from tables.live.store import Reader


@dataclass(frozen=True)
class Waitlist:
    waiting: int
    first: tuple[entrants.Entrant, ...]
    rule: str


def waitlist(read: Reader, event: Terms) -> Waitlist | None:
    if not (waiting := read(states.summary, event.pk).waiting):
        return None
    has_closed = not event.entry_open and not event.opens_later
    rule = event.rules.entries.cite("alternates_after_close") if has_closed else ""
    return Waitlist(waiting, read(entrants.waitlist, event.pk), rule)
