"""What an event's set-up sends, beside its Django forms."""

from typing import Annotated

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind
from rules_engine.room.seating import MAX_SEATS
from rules_engine.structure.blinds import MAX_MINUTES
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.core.inputs.base import Input, Rows
from tournaments.core.inputs.values import Choice, Day, Flag, Id, Maybe, Text, at_most, whole
from tournaments.core.whole_numbers import whole_number
from tournaments.events.inputs import Rotating
from tournaments.events.repeats import Every

MOST_CHARACTERS = 100_000  # in a box of names


class Repeat(Input):
    until: Day
    every: Maybe[Choice[Every]]


class LaterToo(Input):
    later_nights: Flag


class Names(Input):
    guests: Annotated[str, at_most(MOST_CHARACTERS)]


class Night(Input):
    night: Text  # the code of one that is listed already


class Again(Names):
    player: list[Id]


class TableRow(Input):
    number: Annotated[int, whole(1, MAX_TABLE_NUMBER, "a table's number")]
    size: Text


class Tables(Input):
    rows: Rows[TableRow]

    def sizes(self) -> dict[int, int]:
        sizes: dict[int, int] = {}
        for row in self.rows:
            if row.number in sizes:
                raise Refusal(f"Table {row.number} is listed twice.")
            sizes[row.number] = whole_number(row.size, f"the seats at table {row.number}", 0, MAX_SEATS * 10)
        return sizes


class ImportedBlinds(Rotating):
    """The lengths of the rows that give none, and the kind of ante. With no kind, the event keeps its own."""

    level_minutes: Annotated[int, whole(1, MAX_MINUTES)]
    break_minutes: Annotated[int, whole(1, MAX_MINUTES)]
    ante_kind: Maybe[Choice[AnteKind]]
    as_limit: Flag  # for a sheet that gives bets beside its blinds, and names no game


class ImportedPayouts(Input):
    use_table: Flag
    asked_use: Flag
