"""The winnings page: what each winner is due, and the button that hands it over."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from django.template.defaultfilters import pluralize

from tables.dealer.screens.parts import Button, Tag
from tables.tickets.screens.winnings import WonSeats, won_seats
from tournaments.core.controls import tap
from tournaments.days.selectors import carried, papers
from tournaments.entries.filters import place
from tournaments.models import Action, Event, Payout
from tournaments.money.selectors import winnings
from tournaments.money.selectors.winnings import Due


class StandingSlip(NamedTuple):
    number: str
    address: str
    logged: int  # the log entry whose undo voids it


@dataclass(frozen=True)
class Winner:
    due: Due
    place: str  # empty while they have none
    was_paid_otherwise: bool
    paid_so_far: int  # in bounties, when there is more to come
    slips: list[StandingSlip]
    tag: Tag | None  # in place of the button, when nothing can be handed over
    hand_over: Button
    set_off: str


class WinningsPage(TypedDict):
    outstanding: list[str]
    winners: list[Winner]
    bounty_rule: str
    seats: WonSeats | None  # in a satellite that gives tickets


def winnings_page(event: Event) -> WinningsPage:
    due = winnings.due(event)
    paid_out = carried.log_so_far(event).filter(action=Action.PAID_OUT, undone=False)
    logged = {one.data["payout"]: one.pk for one in paid_out}
    winners = [
        Winner(
            due=row,
            place=place(row.result) if row.result.entry.entered_at and row.result.place and not row.is_back_in else "",
            was_paid_otherwise=_was_paid_otherwise(row),
            paid_so_far=0 if row.is_settled else row.paid,
            slips=[_standing(event, slip, logged[slip.pk]) for slip in row.slips],
            tag=_tag(row),
            hand_over=_hand_over(event, row.bounties_alone if row.bounties_now else row),
            set_off=set_off(row),
        )
        for row in due
    ]
    return WinningsPage(
        outstanding=list(_outstanding(event, due)),
        winners=winners,
        seats=won_seats(event, due),
        bounty_rule=event.rulebook.money.cite("bounties") if event.bounty and not event.is_concluded else "",
    )


def _standing(event: Event, slip: Payout, logged: int) -> StandingSlip:
    number = str(slip.number) if slip.event_id == event.pk else papers.paper_number(slip, event.pk)
    return StandingSlip(number, papers.paper_url(slip, event), logged)


def _was_paid_otherwise(due: Due) -> bool:
    """Bounties that were paid during play leave more to come, and no mistake."""
    return bool(due.slips) and not due.is_settled and (due.bounties < 0 or due.has_had_a_prize)


def _outstanding(event: Event, due: list[Due]) -> Iterator[str]:
    ready = [row for row in due if not row.is_back_in]
    seats = sum(row.seat > 0 for row in ready)
    by_the_deal = len(ready) < len(due) and bool(event.deal)
    ready += [row.bounties_alone for row in due if row.bounties_now]
    if unpaid := sum(row.cash for row in ready if row.cash > 0):
        yield f"{event.venue.money(unpaid)} is still to be handed over."
    elif any(row.is_settling_up for row in ready):
        yield "What is left is under Settle up."
    elif not by_the_deal and not seats:
        yield "All the money won so far has been handed over."
    if seats:
        yield f"{seats} {due[0].seat_is}{pluralize(seats, ' is,s are')} still to be given."
    if by_the_deal:
        yield "The deal's shares are paid as their players finish."
    if overpaid := -sum(row.cash for row in ready if row.cash < 0):
        yield f"{event.venue.money(overpaid)} has to come back."


def set_off(due: Due) -> str:
    cents = due.result.entry.event.venue.money(abs(due.set_off))
    return f"{cents} {'is counted' if due.set_off > 0 else 'comes back'} in settling up." if due.set_off else ""


def _tag(due: Due) -> Tag | None:
    if due.is_settled and due.set_off:
        return Tag("See Settle up", "") if due.is_settling_up else Tag("Settled up", "good")
    if due.is_settled:
        return Tag("Given" if due.result.seat and not due.paid else "Paid", "good")
    if due.is_back_in and not due.bounties_now:
        return Tag("Back in play" if due.has_had_a_prize else "Still in", "warn")
    return None


def _hand_over(event: Event, due: Due) -> Button:
    if due.to_take_back:
        label = f"Take {due.to_take_back} back" + (f", and give {due.to_give}" if due.to_give else "")
    elif due.seat:
        label = f"Give {due.to_give}"
    else:
        label = f"Pay {event.venue.money(due.total)}" if due.total else "Hand it over"
    does = tap("pay-out", event.code, entry=due.result.entry.pk, seen=due.total)
    return Button(label, does, style="primary for-desk" if due.total >= 0 else "for-desk")
