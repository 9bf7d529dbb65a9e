"""Whether to go hand for hand, and how far each table has got."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.floor.selectors import seating
from tables.live import rows, states
from tables.live.store import Reader
from tables.seating.selectors import room, rounds
from tournaments.core import sources


class Turn(NamedTuple):
    loan_id: int
    number: int
    state: rounds.State
    in_action_mode: bool
    hand_number: int


@dataclass(frozen=True)
class Round:
    tables: tuple[Turn, ...] = ()
    has_begun: bool = False

    @property
    def is_playing(self) -> bool:
        return any(table.state is rounds.State.PLAYING for table in self.tables)


def is_due(read: Reader, event_id: int) -> bool:
    event = rows.terms(read, event_id)
    if not event.is_running or event.entry_open:
        return False
    return rounds.due(seating.view(read, event_id), read(states.summary, event_id))


def this_hand(read: Reader, event_id: int) -> Round:
    event = rows.terms(read, event_id)
    if not (event.is_running and event.hand_for_hand):
        return Round()
    read.watch(sources.activity(event_id), sources.play(event_id))
    found = rounds.states(room.view(event, read.now))
    tables = tuple(Turn(row.pk, row.number, state, row.in_action_mode, row.hand_number) for row, state in found)
    return Round(tables, rounds.has_begun(event))
