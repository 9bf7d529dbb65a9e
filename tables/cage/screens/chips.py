"""The chips page: the ledger, the stacks against it, and the slips."""

from dataclasses import dataclass
from typing import TypedDict

from django.db.models import Q

from tables.cage.selectors import chips
from tables.history.selectors import log
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.entries.selectors import field
from tournaments.models import Action, Event, Slip
from tournaments.money.selectors import accounts

MOST_RECOUNTS = 20
_NOT_TRACKED = Q(table__mode="seats") | Q(table__stacks_stale=True)


@dataclass(frozen=True)
class Slips:
    written: list[Slip]
    out: int  # filled less credited
    are_in_use: bool

    @classmethod
    def of(cls, event: Event) -> "Slips":
        written = list(accounts.chip_slips(event))
        return cls(written, accounts.slip_totals(event)["out"], bool(written or event.rulebook.money.chip_slips))

    @property
    def verdict(self) -> str:
        if not self.written:
            return "No slip has been written"
        return "Filled less credited: the slips do not agree" if self.out else "The slips agree"


class ChipsPage(TypedDict):
    field: field.Field
    ledger: list[tuple[str, int]]
    groups: list[chips.Group]
    seats: list[Seat]  # those whose stacks are not tracked
    recounts: list[log.Line]
    slips: Slips


def chips_page(event: Event) -> ChipsPage:
    recounts = log.newest_first(event).filter(action=Action.RECOUNTED, undone=False)
    return ChipsPage(
        field=field.summary(event),
        ledger=chips.ledger(event),
        groups=chips.groups(event) if event.has_seats else [],
        seats=list(room.seats(event).filter(_NOT_TRACKED)) if event.has_seats else [],
        recounts=log.lines(recounts[:MOST_RECOUNTS], event),
        slips=Slips.of(event),
    )
