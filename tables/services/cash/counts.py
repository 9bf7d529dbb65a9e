"""Checking a count of chips against what the ledger says that a cash table holds."""

from collections.abc import Mapping

from rules_engine.hands import hand as engine
from tables.models import EventTable, Hand
from tables.selectors.cash_report import chips_on
from tournaments.change import Change
from tournaments.models import Action

COUNT_AGAIN = (
    "Count again. If the count is right, an earlier amount or the collection was recorded wrongly, "
    "and the floor can correct it in the report."
)


def require_held(change: Change, table: EventTable, chips: int, cannot: str) -> None:
    """`cannot` finishes the sentence "..., so $50 cannot"."""
    if chips > (held := max(0, chips_on(table))):
        worth = change.venue.worth
        change.forbid(
            f"Table {table.number} should hold only {worth(held)}, so {worth(chips)} cannot {cannot}.", COUNT_AGAIN
        )


def check(change: Change, table: EventTable, counted: Mapping[int, int]) -> None:
    """For stacks, by entry, that are about to be stored."""
    require_held(change, table, sum(counted.values()), "be on it")
    before = _stacks(table)
    total = sum((before | dict(counted)).values())
    if table.in_action_mode:
        _question_if_further(change, table, sum(before.values()), total)
    elif before.keys() <= counted.keys():
        _question(change, table, total)


def check_all(change: Change, table: EventTable) -> None:
    """For a table whose stacks are tracked from now on, whether or not they have been counted."""
    _question(change, table, sum(_stacks(table).values()))


def check_in_hand(change: Change, hand: Hand, before: engine.Hand, after: engine.Hand) -> None:
    """For any tap in a hand. Only one that counts a stack at a cash table costs a query."""
    table = hand.table
    if after.differences == before.differences or not table.event.is_cash:
        return
    counted = (seat for seat in after.seats if seat.difference != before.seat(seat.number).difference)
    require_held(change, table, sum(seat.starting_stack for seat in counted), "be on it")
    at_the_deal = sum(_stacks(table).values())
    _question_if_further(change, table, *(at_the_deal + sum(one.differences.values()) for one in (before, after)))


def _stacks(table: EventTable) -> dict[int, int]:
    return dict(table.seats.values_list("entry", "entry__chips"))


def _question_if_further(change: Change, table: EventTable, was: int, total: int) -> None:
    held = chips_on(table)
    if abs(total - held) > abs(was - held):
        _question(change, table, total)


def _question(change: Change, table: EventTable, total: int) -> None:
    held, worth = chips_on(table), change.venue.worth
    doubt = f"The stacks would come to {worth(total)}, and table {table.number} should hold {worth(held)}."
    if total != held and (Action.WARNED, {"what": doubt}) not in change.notes:
        change.double_check(doubt, COUNT_AGAIN)
