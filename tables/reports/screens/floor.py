"""The reports that wait, as the floor's decisions."""

from datetime import datetime
from typing import NamedTuple

from tables.floor.selectors.terms import Terms
from tables.live import states as live_states
from tables.live.store import Reader
from tables.reports.selectors import states
from tables.reports.selectors.reports import Kind
from tables.tickets.selectors import phone
from tournaments.core.filters import ordinal
from tournaments.money.filters import price

_TITLES = {
    Kind.BUST: "{} is out",
    Kind.REBUY: "{} wants a rebuy",
    Kind.ADD_ON: "{} wants an add-on",
    Kind.REENTRY: "{} wants to re-enter",
}


class Asked(NamedTuple):
    pk: int
    entry_id: int
    title: str
    note: str
    at: datetime


def asked(read: Reader, event: Terms) -> tuple[Asked, ...]:
    if not (event.is_running and event.rules.floor.player_reports):
        return ()
    return tuple(
        Asked(one.pk, one.entry_id, _TITLES[one.kind].format(one.name), _note(read, event, one), one.at)
        for one in read(states.waiting, event.pk)
    )


def phones(read: Reader, event: Terms) -> tuple[states.Claimed, ...]:
    return read(states.claimed, event.pk) if event.rules.floor.player_reports else ()


def _note(read: Reader, event: Terms, one: states.Waiting) -> str:
    if one.kind is Kind.BUST:
        return f"Knocked out by {one.by}" if one.by else "Says their phone"
    if one.kind is Kind.REENTRY:
        if not event.entry_open:
            return "Entry has closed since"
        if not event.price:
            return "Free"
        held = (ticket for ticket in read(phone.held, one.player_id) if ticket.is_good_in(event.pk))
        return next((f"With {ticket.label.lower()}: take no money" for ticket in held), event.house.money(event.price))
    if (offer := dict(read(live_states.on_sale, event.pk)).get(one.kind)) is None:
        return "Asked before they closed"
    return price(offer, event.house) + f", their {ordinal(one.had + 1)}" * bool(one.had)
