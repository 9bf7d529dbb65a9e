"""Putting entries on a tab. A tab is owed only while its entry counts in the event, so cancelling writes nothing."""

from django.db.models import Exists, OuterRef

from rules_engine.errors import Code, Refusal
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry, Payment
from tournaments.money.services import payments


def charge(change: EventChange, entry: Entry) -> bool:
    """Puts an unpaid entry on its player's tab, where the rulebook has tabs. Returns whether it did."""
    if entry.paid or not (change.event.price and change.event.rulebook.money.tabs):
        return False
    _charge(change.by_itself(), entry)
    return True


def put_on(change: EventChange, entry: Entry) -> str:
    """The desk's own choice for an entry that is unpaid. Its player may be out, and the event may have finished."""
    rules = change.event.rulebook.money
    if not rules.tabs:
        raise Refusal("This event puts nothing on a tab.", rules.cite("tabs"), code=Code.METHOD_NOT_TAKEN)
    payments.require_payable(change, entry)
    if entry.paid:
        raise Refusal(f"{entry.name}'s entry is on their tab already.", code=Code.ALREADY_PAID)
    if entry.status == Entry.Status.WAITING:
        raise Refusal(f"{entry.name} is on the waitlist, and owes nothing yet.", code=Code.NOTHING_DUE)
    _charge(change, entry)
    return f"{change.venue.money(change.event.price)} is on {entry.name}'s tab."


def charge_unpaid(change: EventChange) -> None:
    """Everybody who holds a place or has played, but for those whose tab staff have voided."""
    event = change.event
    if event.is_over or event.deal or not (event.price and event.rulebook.money.tabs):
        return
    voids = Payment.objects.filter(entry=OuterRef("pk"), kind__in=Payment.FOR_A_SEAT, method=Payment.Method.TAB)
    voided = Exists(voids.filter(reverses__isnull=False, is_refund=False))
    for entry in field.entries(event).filter(field.ACTIVE | field.IN_FIELD, ~voided, paid=False):
        _charge(change.by_itself(), entry)


def reprice(change: EventChange) -> None:
    """After the price has changed. What is on a tab for an entry comes off, and goes on again at the new price."""
    tabbed = field.payments(change.event).filter(method=Payment.Method.TAB, kind__in=Payment.FOR_A_SEAT)
    standing = tabbed.filter(reverses=None, reversal=None)
    if change.event.started_at and (owed := standing.filter(entry__entered_at__isnull=False).count()):
        price = change.venue.money(change.event.price)
        change.double_check(f"Play has started. Every entry on a tab ({owed}) will cost {price}, and the pool follows.")
    for entry_id in list(standing.values_list("entry", flat=True)):
        entry = change.entry(entry_id)
        payments.take_off_tab(change.by_itself(), entry)
        if change.event.price and (entry.status == Entry.Status.ACTIVE or entry.entered_at):
            _charge(change.by_itself(), entry)


def _charge(change: EventChange, entry: Entry) -> None:
    payment = payments.record_entry(change, entry, method=Payment.Method.TAB)
    change.log(Action.PUT_ON_TAB, [entry], cents=payment.total, payment=payment.pk)
