"""A player's own tab on their phone and, once the event is over, whom they pay or who pays them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tables.cage.selectors import settling
from tables.displays.selectors import publicity
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.own import Own
from tables.live.states import House
from tables.live.store import Reader
from tournaments.money.selectors.settlement import KITTY, Account, Books, Line


class Payment(NamedTuple):
    words: str
    cents: int
    is_made: bool


@dataclass(frozen=True)
class OwnTab:
    label: str
    headline: str
    note: str
    payments: tuple[Payment, ...]
    is_settled: bool


def own_tab(read: Reader, event: Listing, mine: Own) -> OwnTab | None:
    """Until the end, a phone in a house with no tabs does not follow the others' money."""
    if not (event.is_over or event.takes_tabs or any(one.on_tab for one in mine.entries)):
        return None
    state = read(settling.settling, event.pk)
    if state is None or (party := state.parties.get(mine.entry.player_id)) is None:
        return None
    books, account = state.books, state.books.accounts[party]
    sides = {party, KITTY} if party == books.holder else {party}
    lines = [line for line in (*state.plan.lines, *state.plan.earlier) if not sides.isdisjoint(line[:2])]
    payments = tuple(_payment(read, event, books, line, party) for line in lines)
    if not books.is_over:
        return _running(event.house, books, account, payments) if account.tab or payments else None
    if account.is_empty and not payments:
        return None
    money = event.house.money
    headline = f"You are {'up' if account.net > 0 else 'down'} {money(abs(account.net))}"
    note = " ".join(_night(event.house, books, account))
    is_settled = all(one.is_made for one in payments)
    return OwnTab("Settling up", headline if account.net else "You are even", note, payments, is_settled)


def _running(house: House, books: Books, account: Account, payments: tuple[Payment, ...]) -> OwnTab:
    owes = books.on_tab(account.party)
    note = "You settle up at the end." if owes else "There is nothing to pay."
    if (over := account.paid - account.received - account.tab) > 0 and account.left > 0:
        note = f"You have paid {house.money(over)} more than is on it, and get that back."
    elif owes != account.tab:
        won = f", and you have won {house.money(account.won)}" * bool(account.won)
        note = f"{house.money(account.tab)} has gone on it{won}. {note}"
    return OwnTab("Your tab", house.money(owes), note, payments, is_settled=False)


def _night(house: House, books: Books, account: Account) -> Iterator[str]:
    yield f"You spent {house.money(account.spent)}" + f" and won {house.money(account.won)}" * bool(account.won) + "."
    if at_once := account.spent - account.tab:
        yield f"You paid {house.money(at_once)} at the time."
    if account.by_slip:
        yield f"You were handed {house.money(account.by_slip)}."
    if account.party == books.holder:
        yield "You hold the kitty, so its money is netted with yours."


def _payment(read: Reader, event: Listing, books: Books, line: Line, party: int) -> Payment:
    """For the kitty's holder, what it pays and takes is theirs."""
    is_payer = line.payer == party or (line.payer == KITTY and line.payee != party)
    other = line.payee if is_payer else line.payer
    naming = read(publicity.naming, event.pk)
    name = books.name(other) if is_payer else books.subject(other)
    name = name if other == KITTY else naming.of(name)
    if other == KITTY and books.holder and books.holder != party:
        name += f" ({naming.of(books.name(books.holder))})"
    if is_payer:
        return Payment(f"{'You paid' if line.made else 'Pay'} {name}", line.cents, bool(line.made))
    return Payment(f"{name} {'paid' if line.made else 'pays'} you", line.cents, bool(line.made))
