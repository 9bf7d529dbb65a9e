"""Keeping a ticket's value and the price that it pays together, when either is edited."""

from rules_engine.errors import Refusal
from rules_engine.prizes.prize_plan import PrizePlan
from tournaments.core.change import EventChange
from tournaments.money.cents import to_cents
from tournaments.tickets.selectors import satellites, unused


def check_new_price(change: EventChange) -> None:
    """The event has its new price already."""
    event, money = change.event, change.venue.money
    if values := [value for value in unused.owed_for(event).values_list("value", flat=True) if value != event.price]:
        short = event.price * len(values) - sum(values)
        change.double_check(
            f"Tickets to this event ({len(values)}) were won at another price.",
            f"Each still pays the whole price, so the house {'makes up' if short > 0 else 'keeps'} {money(abs(short))}."
            if event.price
            else "A free event takes no ticket, so they stay owed.",
        )
    if entering := satellites.entering(event).exclude(event__status__in=event.OVER).select_related("event").first():
        change.rule = f"{entering.event.name} gives tickets to this event. Save its Tickets again, to follow the price."


def require_whole_price(change: EventChange, plan: PrizePlan) -> None:
    """For a satellite's new prizes."""
    event = change.event
    if plan.method != "seats" or plan.seat_value == event.prize_plan.seat_value:
        return
    satellite = satellites.of_event(event)
    target = next((one for one in satellites.targets(satellite) if one.open_days), None) if satellite else None
    if target and target.price != to_cents(plan.seat_value, change.venue.currency):
        raise Refusal(
            f"A seat is a ticket to {target.name}, so it is worth {change.venue.money(target.price)}.",
            "To change that, name other events under Tickets.",
        )
