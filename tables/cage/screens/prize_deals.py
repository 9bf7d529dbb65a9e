"""The page on which a deal is set out, and the sheet that shows what it comes to."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from rules_engine.prizes.deals import Deal
from tables.cage.screens.closing_buttons import entry_button, sales_button
from tables.dealer.screens.parts import Button
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry, Event, LogEntry, Venue
from tournaments.results.selectors import finishers
from tournaments.tokens import fingerprint

MOST_AGREED = 30  # more players than this are shared out by a formula
MOST_PRIZES_LISTED = 12


class DealPage(TypedDict):
    seats: list[Seat]
    total: int
    prizes: str
    may_agree: bool
    closers: list[Button]  # for whatever lets the pool grow
    agreed: list[tuple[Entry, int]]
    left_to_play: int
    made: LogEntry | None  # the deal, while it can be undone


class Share(NamedTuple):
    name: str
    chips: int
    cents: int


class DealSheet(TypedDict):
    event: Event
    venue: Venue
    title: str
    deal: Deal
    shares: list[Share]
    doubt: str
    submit: str
    seen: str
    sent: list[tuple[str, str]]


def deal_page(event: Event) -> DealPage:
    seats = list(room.seats(event)) if event.is_running else []
    prizes = finishers.still_to_win(event, field.summary(event), [seat.entry_id for seat in seats]) if seats else []
    closers = [entry_button(event)] if event.entry_open else []
    if event.on_sale:
        closers.append(sales_button(event))
    deals = carried.log_so_far(event).filter(action=Action.DEAL_MADE, undone=False).order_by("pk")
    return DealPage(
        seats=seats,
        total=sum(prizes),
        prizes=_listed(event.venue, [prize for prize in prizes if prize]),
        may_agree=len(seats) <= MOST_AGREED,
        closers=closers,
        agreed=finishers.agreed_shares(event) if event.deal else [],
        left_to_play=event.deal["left_to_play"] if event.deal else 0,
        made=deals.last() if event.deal and event.is_running else None,
    )


def deal_sheet(
    event: Event, deal: Deal, counted: Mapping[int, int], *, abandoned: bool, doubt: str, sent: list[tuple[str, str]]
) -> DealSheet:
    shares = [Share(one.name, counted.get(one.pk, one.chips), deal.amounts[one.pk]) for one in field.in_play(event)]
    agreeing = "They all agree: play on" if deal.left_to_play else "They all agree: end the event"
    return DealSheet(
        event=event,
        venue=event.venue,
        title="The shares" if abandoned else "The deal",
        deal=deal,
        shares=sorted(shares, key=lambda share: -share.chips),
        doubt=doubt,
        submit="Abandon the event" if abandoned else agreeing,
        seen=fingerprint(deal),
        sent=sent,
    )


def _listed(venue: Venue, prizes: list[int]) -> str:
    first = ", ".join(venue.money(prize) for prize in prizes[:MOST_PRIZES_LISTED])
    return f"{first} and more" if len(prizes) > MOST_PRIZES_LISTED else first
