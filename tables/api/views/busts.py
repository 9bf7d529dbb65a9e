"""Who is out, and how many chips the others have."""

from collections import defaultdict
from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field, StrictBool

from rules_engine.room.seating import MAX_SEATS
from tables.api import access, running
from tables.api.answers.floor import FloorResult
from tables.api.bodies import Id, Write
from tables.api.floor_bodies import ChipCount, ChipCounts, Chips, Part, TableAndSeat, TableNumber, require_once_each
from tables.api.running import ANSWERS
from tables.api.writing import Key
from tables.bounties.services import knockouts
from tables.dealer.services import seats_mode
from tables.floor.services import busts, comebacks, stacks
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.entries.services.entries import require_not_over
from tournaments.events.services.events import MAX_CAPACITY

router = Router(auth=access.Token(), tags=["Busts and chips"])
_Winners = Annotated[list[Id], Field(max_length=MAX_SEATS)]


class PlayerOut(Part):
    entry: Id
    stack: Chips | None = None
    """What they began the hand with. It places several who go out together. Some houses need it hand for hand."""
    by: _Winners = []
    """The entries that knocked this one out, if they were not those that the whole bust names."""


class NewBust(Write):
    out: Annotated[list[PlayerOut], Field(min_length=1, max_length=MAX_SEATS)]
    """Everybody who went out on this hand, at one table."""
    by: _Winners = []
    """The entries that knocked them out: more than one for a split pot."""
    table: TableNumber | None = None
    """Where the program saw them. If they have been moved since, the request is refused as `stale`."""


class KnockoutCredit(Write):
    by: _Winners
    """The entries that get the credit, in place of those that had it."""


class Reinstatement(Write):
    chips: Chips
    to: TableAndSeat | None = None
    """Left out, the player draws a seat."""


class SomeCounts(ChipCounts):
    stacks: Annotated[list[ChipCount], Field(min_length=1, max_length=MAX_CAPACITY)]


class StackCorrection(SomeCounts):
    from_tray: StrictBool = False
    """The difference adds to the chips in play, or takes from them."""


@router.post("/events/{slug:code}/busts", response=ANSWERS, operation_id="record_bust")
def record_bust(request: HttpRequest, code: str, sent: NewBust, key: Key = None) -> FloorResult:
    """Records who went out on one hand.

    Where a tablet's hand has left them with no chips, this confirms all of that hand's busts, with the hand's own
    stacks and winners. At such a table, a player who still has chips is refused as `chips_left`: the tablet's hand
    may be on its way. With `sure`, those chips leave play.
    """

    def work(change: EventChange) -> str:
        require_once_each(one.entry for one in sent.out)
        require_not_over(change)
        table = tables.in_play(change, sent.table or seats_mode.table_of(change, sent.out[0].entry))
        apart = {one.entry: one.by for one in sent.out if one.by}
        return busts.bust(change, table, {one.entry: one.stack for one in sent.out}, sent.by, apart)

    return running.do(request, code, key, sent, work)


@router.post("/events/{slug:code}/entries/{int:entry_id}/knockout", response=ANSWERS, operation_id="credit_knockout")
def credit_knockout(
    request: HttpRequest, code: str, entry_id: int, sent: KnockoutCredit, key: Key = None
) -> FloorResult:
    """Says afterwards who knocked a player out, or corrects it. Any bounty follows."""

    def work(change: EventChange) -> str:
        return knockouts.credit(change, change.entry(entry_id), [change.entry(winner) for winner in sent.by])

    return running.do(request, code, key, sent, work, entry=entry_id)


@router.post("/events/{slug:code}/entries/{int:entry_id}/reinstate", response=ANSWERS, operation_id="reinstate_entry")
def reinstate_entry(
    request: HttpRequest, code: str, entry_id: int, sent: Reinstatement, key: Key = None
) -> FloorResult:
    """Brings a player back after a wrong bust that is too old to undo. It needs a `reason`."""

    def work(change: EventChange) -> str:
        return comebacks.reinstate(change, change.entry(entry_id), sent.chips, sent.to.spot if sent.to else None)

    return running.do(request, code, key, sent, work, entry=entry_id)


@router.post("/events/{slug:code}/chip-counts", response=ANSWERS, operation_id="count_chips")
def count_chips(request: HttpRequest, code: str, sent: SomeCounts, key: Key = None) -> FloorResult:
    """Saves counts from any of the tables, all or none. A stack that a tablet tracks can only be corrected."""

    def work(change: EventChange) -> str:
        at_tables: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for entry, chips in sent.by_entry().items():
            at_tables[seats_mode.table_of(change, entry)][entry] = chips
        said = [stacks.count(change, tables.in_play(change, number), some) for number, some in at_tables.items()]
        return said[0] if len(said) == 1 else "The stacks are saved."

    return running.do(request, code, key, sent, work)


@router.post("/events/{slug:code}/tables/{int:number}/correct-stacks", response=ANSWERS, operation_id="correct_stacks")
def correct_stacks(request: HttpRequest, code: str, number: int, sent: StackCorrection, key: Key = None) -> FloorResult:
    """Puts right the stacks that a tablet tracks, between hands. It needs a `reason`."""

    def work(change: EventChange) -> str:
        return stacks.correct(change, tables.in_play(change, number), sent.by_entry(), from_tray=sent.from_tray)

    return running.do(request, code, key, sent, work, table=number)
