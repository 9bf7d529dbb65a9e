"""What could not be entered, as the tablet and the floor's page list it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.facts import kinds
from tables.facts.selectors import facts, words
from tables.live.store import Reader
from tables.models import EventTable, Fact
from tournaments.core import sources
from tournaments.core.change import Remedy


class Sat(NamedTuple):
    number: int
    entry_id: int
    name: str


@dataclass(frozen=True)
class Line:
    pk: int
    key: str
    words: str
    made_at: datetime
    is_refused: bool  # or else it is held back
    message: str
    rule: str
    is_question: bool  # saying "yes" gets it through
    in_hand: bool
    holds: bool
    seats: tuple[int, ...]
    entries: tuple[int, ...]
    sitting: tuple[Sat, ...]  # for one that was refused: who its tablet showed
    kind: str
    amount: int | None


@dataclass(frozen=True)
class AtTable:
    loan_id: int
    number: int
    event_id: int
    is_cash: bool
    lines: tuple[Line, ...]

    @property
    def newest(self) -> int:
        return max(line.pk for line in self.lines)


def at_table(table: EventTable) -> tuple[Line, ...]:
    return _lines(facts.unsettled(table.pk), table.event_id)


def at_venue(read: Reader, venue_id: int) -> tuple[AtTable, ...]:
    read.watch(sources.unentered(venue_id))
    # Naming the tables lets the index pass over every fact that is settled.
    tables = EventTable.objects.filter(event__venue=venue_id)
    refused = Fact.objects.filter(table__in=tables, status=Fact.Status.REFUSED).values("table")
    stuck = list(EventTable.objects.filter(pk__in=refused).select_related("event").order_by("number", "pk"))
    read.watch(*(sources.everything(table.event_id) for table in stuck))
    found = (AtTable(table.pk, table.number, table.event_id, table.event.is_cash, at_table(table)) for table in stuck)
    return tuple(one for one in found if one.lines)


def _lines(listed: list[Fact], event_id: int) -> tuple[Line, ...]:
    """A fact that waits only for its turn is about to be entered, and is not listed."""
    stuck = {fact.tablet for fact in listed if fact.status == Fact.Status.REFUSED}
    listed = [fact for fact in listed if fact.tablet in stuck]
    names = words.names(listed, event_id) if listed else {}
    return tuple(
        Line(
            pk=fact.pk,
            key=fact.key,
            words=words.of(fact, names),
            made_at=fact.made_at,
            is_refused=fact.status == Fact.Status.REFUSED,
            message=fact.message,
            rule=fact.rule,
            is_question=fact.remedy == Remedy.SURE,
            in_hand=fact.kind in kinds.IN_HAND,
            holds=fact.holds,
            seats=(*fact.numbers("seat"), *fact.numbers("high")),
            entries=tuple(fact.numbers("entry")),
            sitting=_sitting(fact, names) if fact.status == Fact.Status.REFUSED else (),
            kind=fact.kind,
            amount=next(iter(fact.numbers("amount")), None),
        )
        for fact in listed
    )


def _sitting(fact: Fact, names: dict[int, str]) -> tuple[Sat, ...]:
    shown = zip(fact.numbers("sits"), fact.numbers("sitter"), strict=False)
    return tuple(Sat(seat, entry, names[entry]) for seat, entry in shown if entry in names)
