"""An entry as staff see it, with the player's whole name."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tables.api.answers.base import Shape
from tables.models import Seat
from tournaments import models
from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers


class Entry(Shape):
    """One registration. A re-entry is another. Money is in whole cents of the venue's currency."""

    id: int
    event: str
    """The event's code. When a later day opens, the entry moves to that day's event and keeps its id."""
    number: int
    """Its place in the order of signing up."""
    player: int
    """The player's id. It changes if they are merged into another."""
    name: str
    """As the desk shows it: the event's second player of one name has "(2)" after it."""
    status: str
    """`waiting`, `active` (holds a place, seated or not), `busted`, `cashed_out` or `cancelled`."""
    why_cancelled: str | None
    """`withdrew`, `removed`, `lapsed`, `never_seated`, `unanswered`, `no_show` or `made_up`."""
    registered_at: datetime
    place_in_line: int | None
    """On the waitlist or a cash game's list, where 1 is next."""
    called_at: datetime | None
    """When it was given a place from the waitlist."""
    checked_in: bool
    paid: bool
    """Whether the price has been paid, put on a tab or waived. In a free event it stays false."""
    paid_in: int
    """Its payments that stand, with rebuys and add-ons, whoever made them."""
    on_tab: int
    """The part of `paid_in` that is on a tab."""
    table: int | None
    seat: int | None
    chips: int | None
    """The last known stack, or null until it has had chips."""
    busted_at: datetime | None
    place: int | None
    """Once it is out. It can change until the event finishes. In a flight it is only the order there."""
    prize: int | None
    """What `place` wins, whether or not it has been paid out."""
    bounties: int
    """Won so far."""


class _Standing(NamedTuple):
    """What an event's entries cannot tell one at a time, by their ids."""

    line: dict[int, int]
    results: dict[int, finishers.Result]
    bounties: Counter[int]


def of_entries(entries: Sequence[models.Entry]) -> list[Entry]:
    """They come with their players. It takes a few queries for each event, however many they are."""
    events = {pk: entry.event for pk, entry in {entry.event_id: entry for entry in entries}.items()}
    standings = {pk: _standing(event, [one for one in entries if one.event_id == pk]) for pk, event in events.items()}
    seats = Seat.objects.filter(entry__in=[entry.pk for entry in entries if entry.in_play])
    spots = {pk: (table, seat) for pk, table, seat in seats.values_list("entry", "table__number", "number")}
    return [
        _entry(entry, events[entry.event_id], standings[entry.event_id], *spots.get(entry.pk, (None, None)))
        for entry in entries
    ]


def of_entry(entry_id: int) -> Entry:
    """As it stands now, on whichever day it is."""
    [found] = of_entries(field.by_ids([entry_id]))
    return found


def _standing(event: models.Event, entries: Sequence[models.Entry]) -> _Standing:
    statuses = {entry.status for entry in entries}
    waiting = field.waitlist(event).values_list("pk", flat=True) if models.Entry.Status.WAITING in statuses else ()
    line = {pk: place for place, pk in enumerate(waiting, 1)}
    if event.is_cash or event.status in (models.Event.Status.CANCELLED, models.Event.Status.FINISHED):
        return _Standing(line, {}, Counter())  # whatever was won is stored
    results = finishers.results(event, field.summary(event)) if models.Entry.Status.BUSTED in statuses else []
    hunted = finishers.bounties(event) if any(entry.entered_at for entry in entries) else Counter[int]()
    return _Standing(line, {result.entry.pk: result for result in results}, hunted)


def _entry(entry: models.Entry, event: models.Event, standing: _Standing, table: int | None, seat: int | None) -> Entry:
    result = standing.results.get(entry.pk)
    return Entry(
        id=entry.pk,
        event=event.code,
        number=entry.number,
        player=entry.player_id,
        name=entry.name,
        status=entry.status,
        why_cancelled=entry.why_cancelled or None,
        registered_at=entry.registered_at,
        place_in_line=standing.line.get(entry.pk),
        called_at=entry.called_at,
        checked_in=entry.checked_in_at is not None,
        paid=entry.paid,
        paid_in=entry.paid_in,
        on_tab=entry.on_tab,
        table=table,
        seat=seat,
        chips=entry.chips if entry.entered_at else None,
        busted_at=entry.busted_at,
        place=result.place if result else entry.place,
        prize=result.prize if result else entry.prize,
        bounties=entry.bounties or standing.bounties[entry.pk],
    )
