"""What the floor's requests hold."""

from typing import Annotated

from rules_engine.rules import penalties
from rules_engine.structure.blinds import MAX_CHIPS, MAX_MINUTES
from tables.core.inputs import OfEntry, Stack, Stacks, TableAndSeat, Vouched, VouchedEntry
from tables.floor.selectors import timers
from tables.seating.services.floor_plan import MAX_TABLES
from tournaments.core.inputs.base import Input, Later, Rows
from tournaments.core.inputs.values import Choice, Flag, Id, Maybe, Text, Whole, at_most, whole
from tournaments.core.whole_numbers import whole_number
from tournaments.models import Statement
from tournaments.models.log import MAX_REASON

Chips = Annotated[int, whole(1, MAX_CHIPS)]


class Draw(Input):
    everyone: Flag


class DrawnCard(Input):
    entry: Later[Id]
    spot: Text


class DrawByCards(Draw, Vouched):
    rows: Rows[DrawnCard]


class Minutes(Input):
    minutes: Annotated[int, whole(1, MAX_MINUTES)]


class Shift(Minutes):
    take: Flag
    seen: Whole


class Jump(Input):
    stage: Whole
    seen: Whole


class HandForHand(Input):
    decline: Flag
    end: Flag
    seen: Later[Whole]


class OptionalBreak(Input):
    take: Flag
    stage: Whole


class Announcement(Input):
    text: Text


class PlayingDealer(OfEntry):
    deals: Flag


class Opening(Input):
    open: Flag


class ChosenMove(Input):
    entry: Annotated[int, whole(what="the player")]
    spot: TableAndSeat


class Acceptance(Input):
    rows: Rows[ChosenMove]
    seen: Text


class Dismissal(Input):
    restore: Flag
    seen: Text


class Move(OfEntry):
    seen: TableAndSeat
    spot: TableAndSeat


class Seating(VouchedEntry):
    spot: Maybe[TableAndSeat]


class Lock(OfEntry):
    locked: Flag


class Block(Input):
    table: Whole
    seat: Whole
    blocked: Flag


class Hold(Input):
    table: Whole
    held: Flag


class CorrectedStacks(Stacks):
    table: Whole
    from_tray: Flag


class BreakOrder(Input):
    table: Whole
    position: Annotated[int, whole(1)]


class Room(Input):
    keep_open: Annotated[int, whole(1, MAX_TABLES, "the tables to keep open")]
    auto_accept: Flag


class Knockout(OfEntry):
    by: list[Id]


class Reinstatement(OfEntry):
    chips: Chips
    spot: Maybe[TableAndSeat]


class Timer(VouchedEntry):
    kind: Choice[timers.Kind]
    spare: Flag
    standby: Later[Maybe[Id]]
    chips: Later[Maybe[Stack]]


class Penalty(Input):
    entry: Later[Id]
    kind: Later[Choice[penalties.Kind]]
    amount: Text  # its limit depends on the kind
    offence: Text
    note: Later[Annotated[str, at_most(MAX_REASON)]]
    chips: Later[Maybe[Stack]]

    def penalty(self) -> penalties.Penalty:
        kind = self.kind()
        if kind in (penalties.Kind.WARNING, penalties.Kind.DISQUALIFICATION):
            return penalties.Penalty(kind, 0)
        most = MAX_CHIPS if kind is penalties.Kind.CHIPS else 1_000
        return penalties.Penalty(kind, whole_number(self.amount, f"the number of {kind}", 1, most))


class PenaltyOrItsEnd(Penalty):
    end: Maybe[Id]


class Leaving(OfEntry):
    short: Flag
    chips: Text  # at least one if they are short, and otherwise optional

    def short_chips(self) -> int:
        return whole_number(self.chips, "the chips", 1, MAX_CHIPS)

    def stack(self) -> int | None:
        return whole_number(self.chips, "the stack", 0, MAX_CHIPS) if self.chips else None


class Report(Input):
    """A statement about an incident or, without one, the subject of a new one."""

    incident: Maybe[Id]
    subject: Text
    by: Later[Choice[Statement.By]]
    staff: Later[Id]
    text: Text
