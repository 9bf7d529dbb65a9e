"""How far the bagging has got, table by table, and how the bags compare with the ledger."""

from collections import defaultdict
from dataclasses import dataclass

from tables.bagging.selectors import last_hands
from tables.cage.selectors import chips
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.days.selectors import days
from tournaments.models import Event, LogEntry


@dataclass(frozen=True)
class AtTable:
    number: int
    players: int
    bags: int
    chips: int
    hands_left: int
    expected: int | None  # its chips by the ledger, where that is known

    @property
    def is_done(self) -> bool:
        return self.bags == self.players

    @property
    def difference(self) -> int | None:
        return self.chips - self.expected if self.is_done and self.expected is not None else None


def tables(event: Event, called: LogEntry) -> tuple[AtTable, ...]:
    sealed, dealt = dict(days.bags(event).values_list("entry", "chips")), last_hands.dealt(called)
    seated: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in room.seats(event):
        seated[seat.table.number].append(seat)
    by_ledger = _by_ledger(event) if sealed else {}
    found = []
    for number, seats in seated.items():
        counts = [sealed[seat.entry_id] for seat in seats if seat.entry_id in sealed]
        tracked = sum(seat.entry.chips for seat in seats) if all(seat.is_tracked for seat in seats) else None
        left = 0 if counts else max(0, called.data["hands"] - dealt[number])
        found.append(AtTable(number, len(seats), len(counts), sum(counts), left, by_ledger.get(number, tracked)))
    return tuple(found)


def _by_ledger(event: Event) -> dict[int, int]:
    """For each table that no player has come to or left since the chips last agreed."""
    return {group.tables[0]: group.expected for group in chips.groups(event) if len(group.tables) == 1}
