"""Checking a count of chips against what the ledger says that a cash table holds."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import Sum

from rules_engine.errors import Refusal
from rules_engine.hands import hand as engine
from tables.cash.selectors.cash_report import chips_on
from tables.cash.selectors.cash_table import stack_is_known
from tables.models import EventTable, Hand, Seat
from tournaments.core.change import Change, EventChange
from tournaments.models import Action, Payment

COUNT_AGAIN = (
    "Count again. If the count is right, an earlier amount or the collection was recorded wrongly, "
    "and the floor can correct it in the report."
)
# A missed buy-in can explain more chips than a game has sold, but not this many times more.
_SLIP_OF_DIGITS = 5


def require_possible(change: Change, event_id: int, chips: int) -> None:
    bought = Payment.objects.filter(event=event_id).exclude(kind=Payment.Kind.CASH_OUT)
    sold, worth = bought.aggregate(chips=Sum("chips", default=0))["chips"], change.venue.worth
    if chips > _SLIP_OF_DIGITS * sold:
        raise Refusal(
            f"This game has sold only {worth(sold)} in chips, so {worth(chips)} cannot be right.", COUNT_AGAIN
        )


def require_held(change: Change, table: EventTable, chips: int, cannot: str) -> None:
    """`cannot` finishes the sentence "..., so $50 cannot"."""
    if chips > (held := max(0, chips_on(table))):
        require_possible(change, table.event_id, chips)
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


def check_cash_out(change: Change, table: EventTable, seat: Seat, chips: int) -> None:
    require_held(change, table, chips, "leave it")
    entry, worth = seat.entry, change.venue.worth
    if table.in_action_mode and chips != entry.chips:
        change.warn(
            f"You entered {worth(chips)}, and {entry.name}'s tracked stack is {worth(entry.chips)}.",
            "The count stands, and the report shows the difference.",
        )
    elif table.seats.count() == 1:
        if chips != (held := chips_on(table)):
            doubt = f"{entry.name} is the last player at table {table.number}, which should hold {worth(held)}."
            change.double_check(f"You entered {worth(chips)}. {doubt}", COUNT_AGAIN)
    elif chips != entry.chips and (stack_is_known(table, seat) or _is_yet_to_deal(table)):
        change.double_check(
            f"You entered {worth(chips)}. {entry.name} had {worth(entry.chips)}, and no hand has been dealt since."
        )


def check_in_hand(change: Change, hand: Hand, before: engine.Hand, after: engine.Hand) -> None:
    """For any tap in a hand. Only one that counts a stack at a cash table costs a query."""
    table = hand.table
    if after.differences == before.differences or not table.event.is_cash:
        return
    counted = (seat for seat in after.seats if seat.difference != before.seat(seat.number).difference)
    require_held(change, table, sum(seat.starting_stack for seat in counted), "be on it")
    at_the_deal = sum(_stacks(table).values())
    _question_if_further(change, table, *(at_the_deal + sum(one.differences.values()) for one in (before, after)))


@contextmanager
def questioned_if_worse(change: EventChange, *numbers: int) -> Iterator[None]:
    """For a correction, which ought to bring these tables nearer to what they hold."""
    before = {table: _difference(table) for table in change.event.tables.filter(number__in=numbers)}
    yield
    for table, was in before.items():
        if abs(now := _difference(table)) > abs(was):
            out = f"{change.venue.worth(abs(now))} {'over' if now > 0 else 'short'}"
            change.double_check(f"That would leave table {table.number} {out}.", "The report shows the difference.")


def _difference(table: EventTable) -> int:
    """How many more chips there are than the ledger has. Of stacks that nobody tracks, only the least is known."""
    stacks, held = _stacks(table), chips_on(table)
    return sum(stacks.values()) - held if table.in_action_mode or not stacks else max(0, -held)


def _is_yet_to_deal(table: EventTable) -> bool:
    return not table.event.log.filter(action=Action.NEXT_HAND, undone=False, data__table=table.number).exists()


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
