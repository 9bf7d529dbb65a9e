"""Handing over winnings."""

from rules_engine.errors import Code, Refusal
from tournaments.bounties.selectors import mystery
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.selectors import windows
from tournaments.models import Action, Entry, Event, Payout, Player
from tournaments.money import methods
from tournaments.money.selectors import settlement, tabs, winnings
from tournaments.money.services.payments import numbered
from tournaments.tickets.services import issuing


def pay_out(change: EventChange, entry: Entry, seen: int, nominee: Player | None = None) -> str:
    """Whatever is still due, which is less than nothing if a correction has since lowered a prize that was paid."""
    event = change.event
    due = next((row for row in winnings.due(event) if row.result.entry == entry and not row.is_settled), None)
    if due is None:
        raise Refusal(f"Nothing is due to {entry.name}.", code=Code.NOTHING_DUE)
    if due.bounties_now:
        due = due.bounties_alone
    elif due.is_back_in:
        raise Refusal(
            f"{entry.name} is {'back' if due.has_had_a_prize else 'still'} in play. Settle when they have a result.",
            code=Code.NOTHING_DUE,
        )
    if due.total != seen:
        raise Refusal(
            f"{entry.name} is now due {change.venue.money(due.total)}, so nothing was recorded. Look again.",
            code=Code.STALE,
        )
    if due.prize > 0 and _prizes_can_change(event):
        change.forbid(
            "The prizes can still change.", event.rulebook.entries.cite("late_entry"), code=Code.PRIZES_CAN_CHANGE
        )
    money = change.venue.money
    if due.total < 0:
        change.warn(f"{entry.name} has been paid too much, and has to give {due.to_take_back} back.")
    if owes := f"{entry.name} still owes {money(due.owes)} for the entry." * bool(due.owes):
        change.double_check(owes, "Take that first: the prizes count only what has been paid.")
    if due.bounties and event.status == Event.Status.FINISHED and mystery.to_type_in(event):
        change.warn(
            "An envelope from the drum has not been entered, so the bounties can still change.",
            "Enter it under Bounties. Until then it counts as an equal share of those that are left.",
        )
    if due.cash > 0 and _is_paid_by_players(event, entry):
        change.double_check(
            f"Under Settle up, other players pay {entry.name}. This pays from the kitty instead.",
            "The transfers will change. If one has been paid already, tick it there first.",
        )
    values = {"prize": due.prize, "seat": due.seat, "bounties": due.bounties, "gift": due.gift}
    method = methods.paying_out(change) if due.cash else methods.Method.CASH
    payout = numbered(change, Payout, entry=entry, place=due.result.place, method=method, **values)
    change.log(Action.PAID_OUT, [entry], cents=due.cash, seat=due.seat, payout=payout.pk)
    given, taken = due.to_give, due.to_take_back
    how = methods.unless_cash(method)
    said = [
        f"Give {entry.name} {given}{how}." * bool(given),
        f"Take {taken} back from {entry.name}{how}." * bool(taken),
        owes,
    ]
    said.append(issuing.after_slip(change, payout, nominee))
    return " ".join(filter(None, said)) or f"{entry.name}'s winnings are settled."


def _prizes_can_change(event: Event) -> bool:
    if event.is_bagged:
        later = days.next_day(event)
        return bool(later and later.entry_open)
    return not event.is_over and (event.takes_money or windows.alternates_to_come(event).exists())


def _is_paid_by_players(event: Event, entry: Entry) -> bool:
    if not (event.is_concluded and tabs.are_in_use(event)):
        return False
    books = settlement.books(event)
    payers = {line.payer for line in settlement.plan(books).to_make if line.payee == books.parties[entry.pk]}
    return bool(payers - {settlement.KITTY, books.holder})


def void(change: EventChange, payout_id: int) -> None:
    paid = field.payouts_made(change.event).get(pk=payout_id)
    change.double_check(
        f"This voids slip {paid.number}, as if {paid.entry.name} had never been paid.",
        "A slip cannot be brought back. Paying again writes a new one.",
    )
    same = {"entry": paid.entry, "place": paid.place, "gift": paid.gift, "method": paid.method}
    back = numbered(change, Payout, reverses=paid, prize=-paid.prize, seat=-paid.seat, bounties=-paid.bounties, **same)
    change.rule = issuing.after_slip(change, back) or change.rule
