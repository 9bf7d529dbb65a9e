"""What the desk can do on a player's sheet, with the corrections that the floor has there too."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, Q, When

from tables.dealer.screens.parts import Button
from tables.floor.sheets.options import Option
from tournaments.bounties.selectors import drums, ledger
from tournaments.core.controls import tap, url
from tournaments.days.selectors import carried, papers
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry, Event, Payment
from tournaments.money.selectors import paid

MOST_TABLEMATES = 30


class Purchase(NamedTuple):
    pk: int  # of the log entry whose undo voids it
    what: str
    at: datetime


@dataclass(frozen=True)
class DeskPart:
    buttons: list[Button]
    may_pay: bool
    receipt: str  # its address
    can_be_guest: bool
    tablemates: list[Option]  # who may be credited with the knockout
    bounty_is_unclaimed: bool
    can_be_reinstated: bool
    purchases: list[Purchase]
    has_result_to_correct: bool
    withdrawals: list[Button]


def desk_part(event: Event, entry: Entry, *, is_floor: bool) -> DeskPart:
    is_out = entry.place > 1 if entry.place else entry.status == Entry.Status.BUSTED
    corrects_money = is_floor and event.status != Event.Status.CANCELLED
    credited = set(entry.knocked_out_by.values_list("pk", flat=True)) if is_out else set()
    is_on_tab = paid.is_on_tab(entry)
    owes = is_on_tab or (bool(event.price) and not entry.paid)
    return DeskPart(
        buttons=list(_buttons(event, entry)),
        may_pay=owes or bool(event.on_sale) or (is_out and bool(event.price) and event.entry_open),
        receipt=_receipt(event, entry),
        can_be_guest=owes and entry.status == Entry.Status.ACTIVE and not event.is_over,
        tablemates=_tablemates(event, entry, credited) if is_out and corrects_money else [],
        bounty_is_unclaimed=is_out and not credited and drums.is_hunted(event, entry),
        can_be_reinstated=is_floor and event.is_running and entry.status == Entry.Status.BUSTED,
        purchases=_purchases(event, entry) if corrects_money or not event.is_over else [],
        has_result_to_correct=is_floor and bool(entry.place),
        withdrawals=list(_withdrawals(event, entry)) if not event.is_over or (corrects_money and is_on_tab) else [],
    )


def _buttons(event: Event, entry: Entry) -> Iterator[Button]:
    yield Button("Connect a phone", tap("new-phone", event.code, entry=entry.pk))
    if entry.status == Entry.Status.WAITING and not entry.queue_first:
        for_dealers = event.rulebook.entries.dealers_first
        label = "A dealer with no table: to the head" if for_dealers else "To the head of the list"
        yield Button(label, tap("put-first", event.code, entry=entry.pk))


def _receipt(event: Event, entry: Entry) -> str:
    if entry.receipt and event.tournament_id:
        own = entry.payments.filter(kind__in=Payment.FOR_A_SEAT, reverses=None, reversal=None)
        return papers.paper_url(own.latest("pk"), event)
    return url("payment", event.code, entry.receipt) if entry.receipt else ""


def _tablemates(event: Event, entry: Entry, credited: set[int]) -> list[Option]:
    """Those who were there on the hand come first, wherever they have sat since."""
    were_there = Q(pk__in=[*credited, *ledger.at_the_table(entry)])
    others = (
        field.entries(event).filter(were_there | Q(last_table=entry.last_table), field.IN_FIELD).exclude(pk=entry.pk)
    )
    others = others.order_by(Case(When(were_there, then=0), When(field.ACTIVE, then=1), default=2), "number")
    return [Option(other.pk, other.name, other.pk in credited) for other in others[:MOST_TABLEMATES]]


def _purchases(event: Event, entry: Entry) -> list[Purchase]:
    # By payment, since one that was carried over is logged under the entry that was cancelled.
    standing = set(entry.payments.filter(reversal=None).values_list("pk", flat=True))
    sales = carried.log_so_far(event).filter(action__in=[Action.PAID, Action.BOUGHT])
    theirs = sales.filter(entries__player=entry.player_id)
    return [
        Purchase(one.pk, one.data.get("what") or "payment", one.at)
        for one in theirs.order_by("pk")
        if one.data["payment"] in standing and (one.action == Action.BOUGHT or (event.is_over and entry.paid))
    ]


def _withdrawals(event: Event, entry: Entry) -> Iterator[Button]:
    if (entry.paid and entry.status != Entry.Status.CANCELLED) or (entry.paid_in and entry.money_kept):
        label = "Refund anyway" if entry.money_kept else "Void the payment"
        yield Button(label, tap("refund", event.code, entry=entry.pk))
    if entry.status in Entry.LIVE and not (event.is_over or entry.bought_in_id):
        yield Button("Cancel the entry", tap("cancel", event.code, entry=entry.pk), style="danger")
