"""The rest of the floor's screen: who is in each seat of a small room, and the log."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tables.history.selectors import log
from tables.live import rows
from tables.live.store import Reader
from tables.mixed import selectors as mixed
from tables.models import EventTable, Seat
from tables.seating.selectors import layout
from tournaments.core import sources
from tournaments.core.names import shown_name

RECENT_LOG = 12


class Sitter(NamedTuple):
    number: int
    entry_id: int
    name: str
    presence: str
    deals: bool
    locked: bool
    in_another_hand: bool
    chips: int | None  # if they have been counted


def chairs(read: Reader, event_id: int) -> Mapping[int, tuple[layout.Chair[Sitter], ...]]:
    """By the number of each table that has a player. This changes with every hand."""
    read.watch(sources.everything(event_id), sources.room(event_id), sources.play(event_id))
    seated = _sitters(event_id)
    tables = EventTable.objects.filter(pk__in=seated).only("number", "size", "blocked", "positions_data", "games_data")
    found = {table.number: tuple(layout.chairs(table, seated[table.pk])) for table in tables}
    if rows.terms(read, event_id).structure.is_mixed:
        now = read(mixed.programme, event_id)
        for table in tables:
            if not now.has_blinds(table.games.place):
                found[table.number] = tuple(replace(chair, blind="") for chair in found[table.number])
    return found


def recent_log(read: Reader, event_id: int) -> tuple[log.Line, ...]:
    read.watch(sources.activity(event_id))
    event = rows.terms(read, event_id)
    return tuple(log.lines(log.newest_first(event).exclude(action__in=log.ROUTINE)[:RECENT_LOG], event))


def _sitters(event_id: int) -> dict[int, list[Sitter]]:
    """By loan."""
    of_entry = (f"entry__{name}" for name in ("player__name", "namesake", "chips", "counted_at"))
    found = Seat.objects.filter(table__event=event_id).values_list(
        "table", "number", "entry", "presence", "deals", "locked", "hand__table", *of_entry
    )
    seated = defaultdict(list)
    for loan_id, number, entry_id, presence, deals, locked, dealt_at, name, namesake, chips, counted_at in found:
        elsewhere, stack = dealt_at not in (None, loan_id), chips if counted_at else None
        shown = shown_name(name, namesake)
        seated[loan_id].append(Sitter(number, entry_id, shown, presence, deals, locked, elsewhere, stack))
    return seated
