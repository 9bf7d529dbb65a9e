"""Putting a wrong buy-in, top-up or cash-out right. The mistake stays in the ledger, with a row that reverses it."""

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from tables.cash.selectors import cash_report
from tables.cash.services import buy_ins, counts, ledger
from tables.dealer.services import seats_mode
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats, tables
from tournaments.core.change import EventChange
from tournaments.entries.services import entries
from tournaments.models import Action, ChipChange, Entry, LogEntry, Payment
from tournaments.money.cents import cents_per_unit


def correct(change: EventChange, payment_id: int, amount: int) -> str:
    """`amount` is what really changed hands."""
    wrong, logged = _standing(change, payment_id)
    worth, most = change.venue.worth, change.event.cash_rules.buy_in_range(change.event.stake)[1]
    if wrong.kind == Payment.Kind.CASH_OUT:
        if amount > -wrong.chips:
            counts.require_possible(change, change.event.pk, amount)
    elif amount > most:
        change.double_check(f"{worth(amount)} is more than the largest buy-in, of {worth(most)}.")
    with counts.questioned_if_worse(change, logged.data["table"]):
        return _replace(change, wrong, logged, amount)


def _replace(change: EventChange, wrong: Payment, logged: LogEntry, amount: int) -> str:
    entry, account, worth = change.entry(wrong.entry_id), ledger.Account.of(wrong.chip_change), change.venue.worth
    is_out = wrong.kind == Payment.Kind.CASH_OUT
    chips = -amount if is_out else amount
    if chips == wrong.chips:
        raise Refusal(f"That {wrong.get_kind_display().lower()} is already {worth(amount)}.")
    right = ledger.correct(change, entry, wrong, chips)
    what, was, cents = wrong.get_kind_display().lower(), worth(abs(wrong.chips)), abs(right.cash)
    change.log(Action.MONEY_CORRECTED, [entry], payment=right.pk, corrects=logged.pk, what=what, was=was, cents=cents)
    said = f"{entry.name}'s {what} is now {worth(amount)}."
    seat = room.seat_of(entry)
    # A count made since was of the real chips, so it has put the stack right already.
    if is_out or seat is None or _counted_since(entry, logged):
        return said
    seats_mode.require_between_hands(seat)
    difference = chips - wrong.chips
    stack = entry.chips + difference
    if stack < 0 and seat.table.in_action_mode:
        raise Refusal(f"{entry.name} has only {worth(entry.chips)} left. Count the stacks at the table first.")
    ledger.carry(change, account, entry, difference, seat.table.number)
    entry.chips = max(0, stack)
    entry.save(update_fields=["chips"])
    return f"{said} The stack is {worth(entry.chips)}."


def correct_move(change: EventChange, log_id: int, amount: int) -> str:
    """`amount` is what the player really took to the other table."""
    require_reason(change)
    logged = change.event.log.filter(pk=log_id, action=Action.SEAT_CHANGED, data__has_key="carried").first()
    if logged is None:
        raise Refusal("This game has no such change of table. Reload the page.")
    move = cash_report.Carried.of(logged)
    if amount > move.chips:
        counts.require_possible(change, change.event.pk, amount)
    with counts.questioned_if_worse(change, move.from_table, move.to_table):
        return _carry_instead(change, move, amount)


def _carry_instead(change: EventChange, move: cash_report.Carried, amount: int) -> str:
    logged, worth = move.logged, change.venue.worth
    entry, difference = move.entry, amount - move.chips
    if not difference:
        raise Refusal(f"That is already {worth(amount)}.")
    account = ledger.Account.of(ChipChange.objects.get(pk=logged.data["carried"]))
    ledger.carry(change, account, entry, difference, move.to_table)
    cents, was = amount * cents_per_unit(change.venue.currency), worth(move.chips)
    change.log(
        Action.MONEY_CORRECTED, [entry], corrects=logged.pk, what="change of table", was=was, cents=cents, chips=amount
    )
    # After a later change of table, it is that one which says what the stack is.
    moved_on = entry.log.filter(pk__gt=logged.pk, action=Action.SEAT_CHANGED, data__has_key="carried").exists()
    if (seat := room.seat_of(entry)) and not moved_on and not _counted_since(entry, logged):
        seats_mode.require_between_hands(seat)
        entry.chips = max(0, entry.chips + difference)
        entry.save(update_fields=["chips"])
    return f"{entry.name} took {worth(amount)} to table {move.to_table}."


def seat_again(change: EventChange, payment_id: int) -> str:
    """Takes back the cash-out of a player who had not left."""
    entries.require_not_over(change)
    wrong, logged = _standing(change, payment_id)
    entry = change.entry(wrong.entry_id)
    if wrong.kind != Payment.Kind.CASH_OUT:
        raise Refusal("Only a cash-out can be taken back. Correct a buy-in to nothing instead.")
    entries.require_no_later_entry(change, entry)
    buy_ins.require_in_no_other_game(change, entry)
    was = logged.data
    table = tables.in_play(change, was["table"])
    taken = seats_mode.occupied(table)
    free = [number for number in (was["seat"], *range(1, table.size + 1)) if number not in taken]
    if (number := next((number for number in free if number <= table.size), None)) is None:
        raise Refusal(f"Table {table.number} is full again, so there is no seat for {entry.name}.")
    ledger.void(change, entry, wrong)
    entry.status, entry.chips = Entry.Status.ACTIVE, was["tracked"]
    entry.save()
    owes = was["owed"] or (number, table.hand_number) != (was["seat"], was["hand"])
    seats.fill(
        change, [(Seat(entry=entry, presence=Seat.Presence.PRESENT, owes_blind=owes), Spot(table.number, number))]
    )
    Seat.objects.filter(entry=entry).update(needs_count=False)
    change.log(Action.REINSTATED, [entry], table=table.number, seat=number)
    return f"{entry.name} is back at table {table.number} seat {number}, with {change.venue.worth(entry.chips)}."


def _standing(change: EventChange, payment_id: int) -> tuple[Payment, LogEntry]:
    """Also returns the log's entry for when the money first changed hands."""
    require_reason(change)
    payment = Payment.objects.filter(event=change.event, pk=payment_id, reverses=None, reversal=None).first()
    if payment is None:
        raise Refusal("That has already been corrected, or is not in this game. Reload the page.")
    logged = payment.entry.log.get(data__payment=payment.pk)
    return payment, change.event.log.get(pk=logged.data.get("corrects", logged.pk))


def require_reason(change: EventChange) -> None:
    if not change.ask.reason:
        raise Refusal("Give a reason for the correction.")


def _counted_since(entry: Entry, logged: LogEntry) -> bool:
    return entry.log.filter(pk__gt=logged.pk, action__in=[Action.COUNTED, Action.RECOUNTED], undone=False).exists()
