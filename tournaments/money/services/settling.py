"""Settling up: cash paid into the kitty, transfers ticked off, and who holds the kitty."""

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, Transfer
from tournaments.money import methods
from tournaments.money.selectors import settlement, tabs
from tournaments.money.selectors.settlement import KITTY, Books, Line
from tournaments.shifts.services import drawer


def pay_in(change: EventChange, entry: Entry, seen: int, cents: int | None = None) -> str:
    """A player hands money to the kitty. `seen` is what they were shown to owe, which is paid whole with no `cents`."""
    books, money = _books(change), change.venue.money
    party = books.parties[entry.pk]
    if not (owes := books.to_pay_in(party)):
        raise Refusal(f"{entry.name} {'holds the kitty' if party == books.holder else 'has nothing to pay'}.")
    if owes != seen:
        raise Refusal(f"{entry.name} now has {money(owes)} to pay, so nothing was recorded. Look again.")
    cents = owes if cents is None else cents
    if cents <= 0:
        raise Refusal("Type how much they paid.")
    if cents > owes:
        change.warn(f"{entry.name} has only {money(owes)} to pay, so the kitty would owe them {money(cents - owes)}.")
    paid = Line(party, KITTY, cents)
    made = _record(change, next((line for line in settlement.plan(books).to_make if line[:3] == paid[:3]), paid))
    said = f"{entry.name} paid {money(cents)} into the kitty{methods.unless_cash(made.method)}."
    return said + f" {money(owes - cents)} is left." * (cents < owes)


def tick(change: EventChange, payer: int, payee: int, cents: int) -> str:
    books = _books(change)
    if not books.is_over:
        raise Refusal("The event is not over, so the transfers are not known yet.")
    plan = settlement.plan(books)
    line = next((line for line in plan.lines if line[:3] == (payer, payee, cents)), None)
    if line is None:
        raise Refusal("The transfers have changed, so nothing was ticked. Look again.")
    if line.made:
        raise Refusal("That has already been ticked.")
    how = methods.unless_cash(_record(change, line).method)
    said = f"{books.subject(payer)} paid {books.name(payee)} {change.venue.money(cents)}{how}."
    return said + " Everybody has settled up." * (len(plan.to_make) == 1)


def take_back(change: EventChange, transfer_id: int) -> None:
    transfer = Transfer.objects.get(pk=transfer_id)
    transfer.undone = True
    transfer.save(update_fields=["undone"])
    drawer.note_unticked(change, transfer)


def give_kitty(change: EventChange, holder: Entry | None) -> str:
    """Its holder pays and is paid for it, along with their own. With None it stands by itself."""
    _require_tabs(change)
    if holder and holder.player.erased:
        raise Refusal("That player has been erased.")
    kitty = tabs.kitty(change.event)
    if kitty.holder != holder:
        kitty.holder = holder
        kitty.save()
        change.log(Action.KITTY_GIVEN, [holder] if holder else [])
    return f"{holder.name} holds the kitty." if holder else "No player holds the kitty."


def choose_way(change: EventChange, *, by_kitty: bool) -> str:
    _require_tabs(change)
    kitty = tabs.kitty(change.event)
    if kitty.settles_all != by_kitty:
        kitty.settles_all = by_kitty
        kitty.save()
        change.log(Action.SETTLING_CHOSEN, by_kitty=by_kitty)
    return "Everybody settles with the kitty." if by_kitty else "Players pay each other, in the fewest transfers."


def _require_tabs(change: EventChange) -> None:
    if not tabs.are_in_use(change.event):
        raise Refusal("This event has no tabs.", change.event.rulebook.money.cite("tabs"))


def _books(change: EventChange) -> Books:
    _require_tabs(change)
    return settlement.books(change.event)


def _record(change: EventChange, line: Line) -> Transfer:
    payer, payee = (change.entry(party) if party else None for party in (line.payer, line.payee))
    values = {"cents": line.cents, "plan": line.plan, "staff": change.ask.staff, "at": change.now}
    if not (payer and payee):  # how two players settle is their own affair
        values["method"] = methods.taking(change) if payer else methods.paying_out(change)
    made = Transfer.objects.create(event=change.event, payer=payer, payee=payee, **values)
    drawer.note(change, made)
    concerned = filter(None, (payer, payee))
    change.log(Action.TRANSFERRED, concerned, payer=line.payer, payee=line.payee, cents=line.cents, transfer=made.pk)
    return made
