"""What bots do at a cash table between hands."""

from tables.cash.services import buy_ins, hand_start
from tables.hands.services import modes
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.models import Event

USUAL_BIG_BLINDS = 100


def usual_stack(event: Event) -> int:
    least, most = event.cash_rules.buy_in_range(event.stake)
    return min(max(USUAL_BIG_BLINDS * event.stake.big_blind, least), most)


def deal(change: EventChange, table: EventTable) -> str:
    """Whoever is short tops up first, so everybody is dealt in and the button can pay."""
    event = change.event
    if not table.in_action_mode:
        modes.track(change, table, {})
    full = usual_stack(event)
    short = max(full // 5, *(charge.amount for charge in event.cash_rules.collection))
    for entry, chips in (
        table.seats.filter(entry__chips__lte=short).order_by("number").values_list("entry", "entry__chips")
    ):
        if chips < full:
            buy_ins.top_up(change, table, entry, full - chips)
    return hand_start.deal(change, table, table.hand_number)
