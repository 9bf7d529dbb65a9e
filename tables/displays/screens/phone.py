"""A player's own part of their phone. It reads a state that others can change only while it shows one."""

from dataclasses import dataclass

from tables.displays.screens import phone_cards, words
from tables.displays.screens.phone_cards import Card, Finished, Greeting, Registered, Seated, ShutOut, Waiting
from tables.displays.screens.phone_tab import OwnTab, own_tab
from tables.displays.selectors import league, listing, own
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.own import Moved, Own, OwnEntry
from tables.live.states import House
from tables.live.store import Reader
from tables.reports.screens.phone import Reporting, reporting
from tournaments.core.controls import url
from tournaments.core.filters import serial
from tournaments.leagues.filters import points
from tournaments.models import Entry, Event


@dataclass(frozen=True)
class LeagueNote:
    words: str
    link: str = ""


@dataclass(frozen=True)
class Bill:
    style: str
    words: str


@dataclass(frozen=True)
class Leaving:
    label: str
    entry_id: int


@dataclass(frozen=True)
class Phone:
    event_code: str
    house: House
    # At most one of these six.
    waiting: Waiting | None
    shut_out: ShutOut | None
    registered: Registered | None
    seated: Seated | None
    finished: Finished | None
    greeting: Greeting | None

    reporting: Reporting | None
    league: LeagueNote | None
    refund: int
    bill: Bill | None
    tab: OwnTab | None
    moves: tuple[Moved, ...]
    leaving: Leaving | None


def project(read: Reader, event_id: int, player_id: int) -> Phone:
    event, mine = read(listing.listing, event_id), read(own.own, event_id, player_id)
    refund = _refund(event, mine) if mine else 0
    card = _card(read, event, player_id, mine, refund)
    may_reenter = isinstance(card, Finished) and card.may_reenter
    tab = own_tab(read, event, mine) if mine else None
    return Phone(
        event_code=event.code,
        house=event.house,
        waiting=card if isinstance(card, Waiting) else None,
        shut_out=card if isinstance(card, ShutOut) else None,
        registered=card if isinstance(card, Registered) else None,
        seated=card if isinstance(card, Seated) else None,
        finished=card if isinstance(card, Finished) else None,
        greeting=card if isinstance(card, Greeting) else None,
        reporting=reporting(read, event, mine.entry, may_reenter=may_reenter) if mine else None,
        league=_league(read, event, mine.entry) if mine and event.in_league else None,
        refund=refund,
        bill=_bill(event, mine, tab, is_too_late=isinstance(card, ShutOut)) if mine else None,
        tab=tab,
        moves=mine.moves if mine else (),
        leaving=_leaving(event, mine.entry) if mine else None,
    )


def _card(read: Reader, event: Listing, player_id: int, mine: Own | None, refund: int) -> Card | None:
    if event.status == Event.Status.CANCELLED:
        return None
    if mine is None or mine.entry.status == Entry.Status.CANCELLED:
        return phone_cards.greeting(read, event, player_id, mine, has_credit=refund > 0)
    entry = mine.entry
    if entry.status == Entry.Status.WAITING:
        return phone_cards.waiting(read, event, entry)
    if entry.is_placed:
        return phone_cards.finished(read, event, mine)
    if entry.table and entry.seat:
        return phone_cards.seated(read, event, mine, entry.table, entry.seat)
    return phone_cards.registered(read, event, entry)


def _refund(event: Listing, mine: Own) -> int:
    is_off = event.status == Event.Status.CANCELLED
    due = (one for one in mine.entries if is_off or (one.status == Entry.Status.CANCELLED and not one.money_kept))
    return sum(map(mine.paid_for, due))


def _league(read: Reader, event: Listing, entry: OwnEntry) -> LeagueNote | None:
    if event.status == Event.Status.FINISHED:
        scored = read(league.points, event.pk)
        if scored is None or entry.pk not in scored.by_entry:
            return None
        certificate = " and a certificate" if entry.place == 1 and not entry.disqualified else ""
        link = f"{url('league-player', scored.league_code, entry.player_id)}?period={scored.period}"
        return LeagueNote(f"{points(scored.by_entry[entry.pk])} league points{certificate}", link)
    if event.is_league_final and entry.status == Entry.Status.ACTIVE and not event.has_started:
        stack = read(league.own_stacks, event.pk).get(entry.pk)
        return LeagueNote(f"You have qualified, and start with {stack:,} chips." if stack else "You have qualified.")
    return None


def _bill(event: Listing, mine: Own, tab: OwnTab | None, *, is_too_late: bool) -> Bill | None:
    entry, house = mine.entry, event.house
    if event.is_over or entry.status != Entry.Status.ACTIVE or not event.price:
        return None
    if entry.on_tab:
        if not event.lapses_at or entry.checked_in_at or entry.paid_in > entry.on_tab or (tab and tab.payments):
            return None
        return Bill("warn", f"Check in or pay by {words.moment(event.lapses_at, house)}, or your place lapses.")
    if entry.paid:
        paid = "Complimentary entry" if entry.pk in mine.by_house else f"Paid {house.money(mine.paid_for(entry))}"
        return Bill("good", f"✓ {paid}, receipt {serial(entry.receipt)}")
    if is_too_late:
        return None
    pay = f"Pay {house.money(event.price)} at the desk"
    if event.lapses_at and not entry.checked_in_at:
        return Bill("warn", f"{pay} by {words.moment(event.lapses_at, house)}, or your place lapses.")
    return Bill("warn", f"{pay}.")


def _leaving(event: Listing, entry: OwnEntry) -> Leaving | None:
    if event.is_over or entry.status not in Entry.LIVE or (entry.seat and event.is_running):
        return None
    return Leaving("Leave the waitlist" if entry.status == Entry.Status.WAITING else "Cancel my entry", entry.pk)
