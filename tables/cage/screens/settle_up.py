"""The Settle up page: the tabs during play, and the transfers once the event is over."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list
from markupsafe import Markup

from tables.cage.selectors import settling
from tables.cage.selectors.settling import Beside
from tables.desk.selectors import queue
from tables.displays.selectors.listing import Listing, listing
from tables.history.phrases import listed
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.controls import tap
from tournaments.money import methods
from tournaments.money.selectors.settlement import Account, Books, Line, Plan


class Row(NamedTuple):
    """A transfer, whose button ticks it or takes it back."""

    id: str
    payer: str
    payee: str
    cents: int
    is_made: bool
    does: Markup


class Player(NamedTuple):
    account: Account
    net: str
    note: str
    to_pay: int


class Way(NamedTuple):
    label: str
    is_chosen: bool
    does: Markup


@dataclass(frozen=True)
class SettleUp:
    code: str
    house: House
    is_over: bool
    progress: str
    is_done: bool = False
    ways: tuple[Way, ...] = ()
    transfers: tuple[Row, ...] = ()
    earlier: tuple[Row, ...] = ()
    players: tuple[Player, ...] = ()
    kitty: str = ""  # where it stands, in words
    holder: str = ""
    unpaid: str = ""
    refunds: tuple[queue.Refund, ...] = ()


def project(read: Reader, event_id: int) -> SettleUp:
    event, state = read(listing, event_id), read(settling.settling, event_id)
    if state is None:
        return SettleUp(event.code, event.house, event.is_concluded, "This event has no tabs.")
    books, plan, beside = state.books, state.plan, read(settling.beside, event_id)
    logged = read(settling.logged, event_id)
    accounts = [account for account in books.accounts.values() if not account.is_empty]
    accounts.sort(key=lambda one: (-one.net if event.is_concluded else 0, one.name.casefold()))
    return SettleUp(
        code=event.code,
        house=event.house,
        is_over=event.is_concluded,
        progress=_progress(event.house, books, plan),
        is_done=event.is_concluded and not plan.to_make,
        ways=tuple(_ways(event, books)) if plan.lines else (),
        transfers=tuple(row(event.code, books, line, logged) for line in plan.lines),
        earlier=tuple(row(event.code, books, line, logged) for line in plan.earlier),
        players=tuple(_player(event.house, books, account) for account in accounts),
        kitty=" ".join(_kitty(event.house, books, beside)),
        holder=books.name(books.holder) if books.holder else "",
        unpaid=listed(list(beside.unpaid)) if beside.unpaid else "",
        refunds=read(queue.refunds, event_id),
    )


def row(code: str, books: Books, line: Line, logged: Mapping[int, int]) -> Row:
    if line.made:
        does = tap("undo", code, log=logged.get(line.made, 0))
    else:
        does = tap("tick-transfer", code, payer=line.payer, payee=line.payee, cents=line.cents)
    payer, payee = books.subject(line.payer), books.name(line.payee)
    return Row(f"{line.payer}-{line.payee}-{line.cents}", payer, payee, line.cents, bool(line.made), does)


def signed(cents: int, house: House) -> str:
    return ("+" if cents > 0 else "−" if cents else "") + house.money(abs(cents))


def standing(house: House, books: Books, party: int) -> str:
    """What a player has still to settle."""
    if party == books.holder and not books.is_over:
        return "Holds the kitty"
    if left := books.left(party):
        with_kitty = ", with the kitty" * (party == books.holder)
        return f"{'Is owed' if left > 0 else 'Owes'} {house.money(abs(left))}{with_kitty}"
    return "Settled" if books.is_over else "Nothing to pay"


def _progress(house: House, books: Books, plan: Plan) -> str:
    if not books.is_over:
        owed = sum(map(books.on_tab, books.accounts))
        return f"{house.money(owed) if owed else 'Nothing'} is on tabs. The transfers appear here when the event ends."
    if not (left := len(plan.to_make)):
        return "Everybody has settled up." if books.made else "There is nothing to settle."
    if left == len(plan.lines):
        return f"{left} transfer{pluralize(left, ' settles,s settle')} it. Tick each as it is paid."
    return f"{left} of {len(plan.lines)} transfers still to pay."


def _ways(event: Listing, books: Books) -> Iterator[Way]:
    for label, by_kitty in (("Fewest transfers", False), ("Through the kitty", True)):
        yield Way(label, books.by_kitty == by_kitty, tap("settle-way", event.code, by_kitty=int(by_kitty)))


def _player(house: House, books: Books, account: Account) -> Player:
    facts = [f"Spent {house.money(account.spent)}", *[f"won {house.money(account.won)}"] * bool(account.won)]
    to_pay = 0 if books.is_over else books.to_pay_in(account.party)
    note = ", ".join(facts) + f" · {standing(house, books, account.party)}" * (not to_pay)
    return Player(account, signed(account.net, house), note, to_pay)


def _kitty(house: House, books: Books, beside: Beside) -> Iterator[str]:
    taken = [f"{house.money(cents)} {methods.how(method)}" for method, cents in beside.taken]
    yield f"It has taken {get_text_list(taken, 'and') or 'nothing in cash'}."
    if beside.added:
        yield f"The house adds {house.money(beside.added)} to it."
    kept = [(beside.fees, "in fees"), (beside.seats, "for the seats that were won")]
    if keeps := [f"{house.money(cents)} {what}" for cents, what in kept if cents]:
        yield f"It keeps {' and '.join(keeps)}."
    if books.holder:
        yield f"{books.name(books.holder)} holds it, so it is netted with their own."
    elif books.is_over and (left := books.kitty_left):
        yield f"In all, it has {house.money(abs(left))} still to {'take' if left > 0 else 'pay out'}."
