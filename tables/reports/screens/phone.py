"""What a player's phone offers to report, and what has become of their reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from tables.dealer.screens.parts import DISABLED, Button
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.own import OwnEntry
from tables.live import states as live_states
from tables.live.store import Reader
from tables.reports.screens.claims import Pick, picks
from tables.reports.selectors import reports, states
from tables.reports.selectors.reports import Kind, Status
from tournaments.core.controls import sheet, tap
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Player
from tournaments.money.filters import price

ANSWER_SHOWN = timedelta(minutes=5)
_ANSWERS = {
    Status.APPROVED: ("good", "✓ Your {} was approved."),
    Status.DECLINED: ("bad", "Your {} was declined. Please speak to the floor."),
    Status.LAPSED: ("warn", "Your {} was not recorded, and no longer applies."),
    Status.UNDONE: ("warn", "The floor has undone your {}."),
}


class Sent(NamedTuple):
    pk: int
    what: str


class Answer(NamedTuple):
    key: str
    style: str
    words: str
    until: datetime


@dataclass(frozen=True)
class Reporting:
    waiting: tuple[Sent, ...]
    answer: Answer | None
    buttons: tuple[Button, ...]


class BustSheet(TypedDict):
    event: Event
    entry: Entry | None
    rivals: list[Pick]


def reporting(read: Reader, event: Listing, entry: OwnEntry, *, may_reenter: bool, ticket: str) -> Reporting | None:
    if not (event.takes_reports and event.has_started):
        return None
    own = read(states.own, event.pk, entry.player_id, entry.pk)
    waiting = [one for one in reversed(own.reports) if one.status is Status.WAITING]
    sent = {one.kind for one in waiting}
    offered = _offered(read, event, entry, own, may_reenter=may_reenter, ticket=ticket) if event.is_running else ()
    return Reporting(
        waiting=tuple(Sent(one.pk, one.kind.label) for one in waiting),
        answer=_answer(own),
        # One that is waiting keeps its place, so that a second tap does not land on its neighbour.
        buttons=tuple(button._replace(does=DISABLED) if kind in sent else button for kind, button in offered),
    )


def bust_sheet(event: Event, player: Player | None) -> BustSheet:
    takes_it = player is not None and event.is_running and event.rulebook.floor.player_reports
    entry = field.in_play(event).filter(player=player).first() if takes_it else None
    return BustSheet(event=event, entry=entry, rivals=picks(event, reports.rivals(entry)) if entry else [])


def _answer(own: states.Own) -> Answer | None:
    """The latest, unless the player has gone on to something else."""
    answered = [(one.answered_at, one.pk, one) for one in own.reports if one.answered_at]
    if not answered:
        return None
    at, _, last = max(answered)
    if last.status is Status.WITHDRAWN or any(one.kind is last.kind and one.pk > last.pk for one in own.reports):
        return None
    style, words = _ANSWERS[last.status]
    return Answer(f"report-{last.pk}-{last.status}", style, words.format(last.kind.label), at + ANSWER_SHOWN)


def _offered(
    read: Reader, event: Listing, entry: OwnEntry, own: states.Own, *, may_reenter: bool, ticket: str
) -> Iterator[tuple[Kind, Button]]:
    is_out = entry.status == Entry.Status.BUSTED
    if entry.disqualified or not (entry.seat or is_out):
        return
    if not is_out:
        asks_who = read(states.counts_knockouts, event.pk)
        does = (
            sheet("own-bust-sheet", event.code)
            if asks_who
            else tap("make-report", event.code, entry=entry.pk, kind=Kind.BUST)
        )
        yield Kind.BUST, Button("I am out", does, "report-bust", "danger")
    for name, offer in read(live_states.on_sale, event.pk):
        kind = Kind(name)
        sales = [sale for sale in own.sales if sale.what == kind.label]
        if (is_out and kind is Kind.ADD_ON) or offer.is_used_up(sum(not sale.undone for sale in sales)):
            continue
        does = tap("make-report", event.code, entry=entry.pk, kind=kind, seen=len(sales))
        label = f"{'Rebuy' if kind is Kind.REBUY else 'Add-on'}, {price(offer, event.house)}"
        yield kind, Button(label, does, f"report-{kind}", "primary")
    if is_out and may_reenter and event.entry_open:
        label = f"Re-enter, {event.house.money(event.price)}" if event.price else "Re-enter"
        label = f"Re-enter with {ticket.lower()}" if ticket and event.price else label
        does = tap("make-report", event.code, entry=entry.pk, kind=Kind.REENTRY)
        yield Kind.REENTRY, Button(label, does, "report-reentry", "primary")
