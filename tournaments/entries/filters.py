"""An entry's place, and the tags beside its name, for the pages that list entries."""

from typing import NamedTuple, Protocol

from django.utils import timezone

from rules_engine.room.seating import Spot
from tournaments.core.filters import commas, hour, ordinal
from tournaments.entries.selectors import door
from tournaments.entries.selectors.field import Result
from tournaments.models import Entry, Event
from tournaments.money.selectors import paid


class Tag(NamedTuple):
    words: str
    style: str = ""


class Seated(Protocol):
    """An entry's seat, which is not this package's to read."""

    @property
    def spot(self) -> Spot: ...
    @property
    def presence(self) -> str: ...


def place(result: Result) -> str:
    return "=" * result.tied + ordinal(result.place)


def doubt_in(entry: Entry, event: Event) -> str:
    if event.is_over or entry.status not in Entry.LIVE:
        return ""
    return door.doubt_about(event, entry, timezone.now()) or ""


def standing_tags(entry: Entry, event: Event, seat: Seated | None) -> list[Tag]:
    if entry.place:
        return [Tag(f"Finished {ordinal(entry.place)}")]
    if seat is None:
        return [_without_a_seat(entry, event)]
    tags = [Tag(f"Table {seat.spot.table} seat {seat.spot.seat}", "good")]
    if event.final_of and not entry.counted_at:
        tags.append(Tag(f"{commas(entry.chips)} chips"))
    if seat.presence == "away":
        tags.append(Tag("Away", "warn"))
    return tags


def payment_tag(entry: Entry, event: Event) -> Tag | None:
    is_off = event.status == Event.Status.CANCELLED
    if not entry.paid:
        owes = event.price and not is_off and entry.status in (Entry.Status.ACTIVE, Entry.Status.BUSTED)
        return Tag("Unpaid", "bad") if owes else None
    money = paid.of_entry(entry)
    if money.own and (is_off or (entry.status == Entry.Status.CANCELLED and not entry.money_kept)):
        return Tag("Refund due", "bad")
    return Tag("Complimentary" if money.is_guest else "Paid")


def _without_a_seat(entry: Entry, event: Event) -> Tag:
    if entry.status == Entry.Status.WAITING:
        return Tag("Waitlist", "warn")
    if entry.status == Entry.Status.BUSTED and entry.busted_at:
        return Tag(f"Out at {hour(entry.busted_at, event.venue)}")
    if entry.status == Entry.Status.CANCELLED:
        return Tag(entry.get_why_cancelled_display())
    if entry.checked_in_at:
        return Tag("Checked in", "good")
    return Tag("Called" if entry.called_at else "Registered")


FILTERS = (place, doubt_in, standing_tags, payment_tag)
