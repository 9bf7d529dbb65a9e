"""The few figures that every phone shows."""

from dataclasses import dataclass

from tables.displays.screens import words
from tables.displays.selectors import league, listing, lobby
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field
from tournaments.models import Event


@dataclass(frozen=True)
class Figures:
    event_code: str
    entry: str  # "open", "full" or "closed", by which the stylesheet words or hides the sign-up form
    is_cancelled: bool = False
    figures: tuple[tuple[str, str], ...] = ()
    holders: str = ""  # of places in a league's final
    availability: str = ""
    results_link: str = ""
    has_seats: bool = False


def project(read: Reader, event_id: int) -> Figures:
    event = read(listing.listing, event_id)
    if event.status == Event.Status.CANCELLED:
        return Figures(event.code, "closed", is_cancelled=True)
    field = read(states.summary, event_id)
    pool = [("Prize pool", event.house.money(field.pool))] if field.pool else []
    names_holders = event.is_league_final and not event.is_over
    return Figures(
        event_code=event.code,
        entry=_entry(event, field),
        figures=(*_counts(read, event, field), *pool),
        holders=(", ".join(read(league.holders, event_id)) or "nobody") if names_holders else "",
        availability=words.availability(event, field),
        results_link=_results_link(event, field),
        has_seats=event.has_seats,
    )


def _entry(event: Listing, field: Field) -> str:
    if event.is_over or not event.entry_open:
        return "closed"
    if field.places_free:
        return "open"
    return "full" if event.waitlist_open else "closed"


def _counts(read: Reader, event: Listing, field: Field) -> list[tuple[str, str]]:
    if event.is_running:
        return [("Players", f"{field.left:,} of {field.entries:,}"), ("Average", f"{field.average_stack:,}")]
    if event.is_over:
        return [("Entries", f"{field.entries:,}")]
    stack = read(league.stacks, event.pk) or f"{read(lobby.stakes, event.pk).stack:,}"
    return [("Registered", f"{field.holding:,} of {field.capacity:,}"), ("Stack", stack)]


def _results_link(event: Listing, field: Field) -> str:
    if event.is_over:
        return "Results"
    return "Results so far" if field.left < field.entries else ""
