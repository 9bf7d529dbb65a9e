"""Rebuys and add-ons, and the dealer's look at a receipt."""

from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.rules.offers import Offer
from tables.dealer.services import seats_mode
from tables.floor.services import busts
from tables.hands.selectors import hands
from tables.hands.services import end
from tables.models import EventTable, Seat
from tables.reports.services import closing
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.services import entries
from tournaments.events.selectors import past_clock
from tournaments.models import Action, ChipChange, Entry, LogEntry, Payment
from tournaments.money import methods
from tournaments.money.cents import to_cents
from tournaments.money.services import payments


def buy(change: EventChange, entry: Entry, kind: Payment.Kind, *, broke: bool = False, paid: bool = False) -> str:
    """`broke` says that a stack which is not tracked has just been lost. Unless `paid`, it may go on a tab."""
    event, name = change.event, kind.label.lower()
    if kind not in (Payment.Kind.REBUY, Payment.Kind.ADD_ON):
        raise Refusal("Choose a rebuy or an add-on.")
    offer, seat = getattr(event.offers, kind), room.seat_of(entry)
    if not offer.chips:
        raise Refusal(f"This event has no {name}s.", code=Code.NOT_ON_SALE)
    if seat is None or not event.has_seats:
        raise Refusal(
            f"{entry.name} is not in play." + " Undo the bust first." * (entry.status == Entry.Status.BUSTED),
            code=Code.NOT_SEATED,
        )
    if seat.hand is None or seat.hand.is_live:
        seats_mode.require_between_hands(seat)
    rule, tracked = f"{kind.label}s are sold {offer.terms}.", seat.is_tracked
    if kind not in event.on_sale and not _was_on_sale(change, offer):
        change.forbid(f"{kind.label}s are not on sale now.", rule, code=Code.NOT_ON_SALE)
    if offer.is_used_up(payments.standing(entry).filter(kind=kind).count()):
        change.forbid(
            f"{entry.name} has had {'that' if offer.limit == 1 else 'them all'} already.",
            rule,
            code=Code.OVER_THE_LIMIT,
        )
    if tracked and 0 < offer.most_chips < entry.chips:
        change.forbid(f"{entry.name} has {entry.chips:,} chips.", rule, code=Code.OVER_THE_LIMIT)
    if broke and tracked and entry.chips:
        change.double_check(f"{entry.name}'s stack is now tracked, at {entry.chips:,}. The {name} is added to that.")
    if offer.most_chips and not (tracked or broke):
        change.warn(
            f"This table's stacks are not tracked. Check that {entry.name} has no more than {offer.most_chips:,}.",
            rule,
            code=Code.STACK_UNKNOWN,
        )
    closing.check_not_just_sold(change, entry, kind)
    parts = {part: to_cents(getattr(offer, part), change.venue.currency) for part in ("pool", "fee", "dealer_fee")}
    on_tab = event.rulebook.money.tabs and not paid and any(parts.values())
    method = Payment.Method.TAB if on_tab else methods.taking(change)
    payment = payments.record(change, entry, kind=kind, chips=offer.chips, method=method, **parts)
    lost = entry.chips if broke and not tracked else 0
    had: dict[str, Any] = {"lost": lost, "out_in": seat.hand_id, "tab": on_tab}
    had |= {} if on_tab else methods.in_log(method)
    change.log(Action.BOUGHT, [entry], what=name, cents=payment.total, payment=payment.pk, chips=offer.chips, **had)
    entry.chips -= lost
    entries.adjust_chips(change, entry, offer.chips, ChipChange.Why(kind))
    if seat.hand:
        end.release(change, seat.hand, [entry.pk])
    elif broke:
        seats_mode.start_tracking(change, seat)
    if on_tab:
        change.paper = change.paper if event.wants_receipts else ""
        return f"Give {entry.name} {offer.chips:,} chips. {change.venue.money(payment.total)} is on their tab."
    how = methods.unless_cash(method)
    return f"Take {change.venue.money(payment.total)} from {entry.name}{how}, and give {offer.chips:,} chips."


def _was_on_sale(change: EventChange, offer: Offer) -> bool:
    """When a tablet that was out of touch sold it, or a player asked for it."""
    event, at = change.event, change.ask.made_at
    if at is None or not change.ask.is_late:
        return False
    if event.sales_closed and not event.log.filter(action=Action.SALES_CLOSED, at__gt=at).exists():
        return False
    entry_open = event.entry_open or (event.entry_closed_at is not None and at < event.entry_closed_at)
    return offer.is_open(event.structure, past_clock.at(event, at).stage, entry_open=entry_open)


def take_back(change: EventChange, entry: Entry, bought: LogEntry) -> None:
    """The payment is voided whatever has become of its chips."""
    payment, seat = payments.standing(entry).filter(pk=bought.data["payment"]).first(), room.seat_of(entry)
    if payment is None:
        raise Refusal(f"That has already been given back to {entry.name}.")
    payments.reverse(change, entry, payment)
    if seat is None or change.event.is_over:
        _write_off(change, entry, payment, come_off=not change.event.is_bagged and _was_never_tracked(entry, seat))
        return
    seats_mode.require_between_hands(seat)
    counts = [Action.COUNTED, Action.STACKS_CORRECTED, Action.BAGGED]
    counted = entry.log.filter(action__in=counts, pk__gt=bought.pk).exists()
    has_played_on = seat.is_tracked and entry.chips != payment.chips
    lost = 0 if counted or has_played_on else bought.data.get("lost", 0)
    if entry.chips < payment.chips:
        change.double_check(f"{entry.name} has only {entry.chips:,} left, so the {payment.chips:,} chips stay in play.")
        _write_off(change, entry, payment, come_off=False)
        return
    entry.chips += lost
    entries.adjust_chips(change, entry, -payment.chips, ChipChange.Why(payment.kind))
    if not entry.chips:
        _leave_broke(change, seat, bought.data.get("out_in"))
    elif lost and seat.is_tracked:
        seat.needs_count = True
        seat.save()


def _leave_broke(change: EventChange, seat: Seat, hand_id: int | None) -> None:
    """Until its table deals again, the loser of a tracked hand goes back to waiting for the dealer's word."""
    last = hands.latest(seat.table)
    seat.hand = last if last and last.pk == hand_id and not last.final else None
    seat.needs_count = seat.table.in_action_mode and seat.hand is None
    seat.save()


def _was_never_tracked(entry: Entry, seat: Seat | None) -> bool:
    """Whether the chips are only a figure in the ledger: no tracked hand passed them on, and no removal took them."""
    bust = entry.log.filter(action=Action.BUSTED, undone=False).order_by("pk").last()
    if seat or bust is None or bust.event_id != entry.event_id or entry.status != Entry.Status.BUSTED:
        return False
    return "hand" not in bust.data and not busts.chips_left_play(bust, entry)


def _write_off(change: EventChange, entry: Entry, payment: Payment, *, come_off: bool) -> None:
    """Chips that others have won since stay in play, as a correction."""
    ChipChange.objects.create(entry=entry, amount=-payment.chips, why=payment.kind, at=change.now)
    if come_off:
        change.log(Action.CHIPS_VOIDED, [entry], chips=payment.chips)
    else:
        ChipChange.objects.create(entry=entry, amount=payment.chips, why=ChipChange.Why.CORRECTION, at=change.now)


def close_sales(change: EventChange, *, closed: bool) -> str:
    event = change.event
    entries.require_not_over(change)
    if event.sales_closed == closed or not (event.offers.rebuy.chips or event.offers.add_on.chips):
        raise Refusal("No rebuy or add-on is on sale." if closed else "The floor has not closed rebuys or add-ons.")
    event.sales_closed = closed
    change.log(Action.SALES_CLOSED if closed else Action.SALES_OPENED)
    return "Rebuys and add-ons are closed." if closed else "Rebuys and add-ons are on sale in their time again."


def see_receipts(change: EventChange, table: EventTable, entry_ids: list[int]) -> str:
    if not entry_ids:
        raise Refusal("Tick each player whose receipt you have seen.")
    seats = [seats_mode.seat_at(change, table, entry_id) for entry_id in dict.fromkeys(entry_ids)]
    for seat in seats:
        if not seat.entry.paid:
            change.forbid(
                f"{seat.entry.name} has not paid. Give no chips.", change.event.rulebook.money.cite("receipts")
            )
    Entry.objects.filter(pk__in=entry_ids).update(receipt_seen=True)
    change.log(Action.RECEIPTS_SEEN, [seat.entry for seat in seats], table=table.number)
    missed = [seat for seat in seats if seat.presence == Seat.Presence.EXPECTED or seat.away_from is not None]
    if arriving := [seats_mode.seat_at(change, table, seat.entry_id) for seat in missed]:
        seats_mode.mark(change, arriving, here=True)
    return "Give them their chips."
