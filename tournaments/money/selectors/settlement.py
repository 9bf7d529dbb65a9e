"""Each player's account for one event, and the transfers that settle them all.

A party is the kitty or a player, who goes by the id of their first entry.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Sum

from rules_engine.prizes import transfers
from tournaments.entries.selectors import field
from tournaments.models import Event
from tournaments.money.selectors import tabs, winnings
from tournaments.tokens import fingerprint

KITTY = 0


@dataclass(frozen=True)
class Account:
    party: int
    player_id: int
    name: str
    spent: int  # of their own, at once or on the tab
    tab: int
    won: int  # in money, with bounties
    by_slip: int  # of their winnings, handed over under Winnings
    paid: int
    received: int

    @property
    def net(self) -> int:
        return self.won - self.spent

    @property
    def left(self) -> int:
        """Still to settle. It is positive if they are owed it."""
        return self.won - self.by_slip - self.tab + self.paid - self.received

    @property
    def is_empty(self) -> bool:
        return not (self.spent or self.won or self.by_slip or self.paid or self.received)


class Line(NamedTuple):
    payer: int
    payee: int
    cents: int
    made: int | None = None  # the id of the transfer, once it has been
    plan: str = ""


@dataclass(frozen=True)
class Books:
    accounts: Mapping[int, Account]  # by party, in the order of signing up
    parties: Mapping[int, int]  # by entry
    made: tuple[Line, ...]
    holder: int | None
    by_kitty: bool
    is_over: bool

    @property
    def kitty_left(self) -> int:
        """What the kitty has still to take or, if it is negative, to pay out."""
        return -sum(account.left for account in self.accounts.values())

    def left(self, party: int) -> int:
        """With the kitty's, for its holder."""
        return self.accounts[party].left + (self.kitty_left if party == self.holder else 0)

    def to_pay_in(self, party: int) -> int:
        """What a player would hand to the kitty to be clear. A prize taken before a reopening waits for the result."""
        account = self.accounts[party]
        owes = -account.left if self.is_over else min(-account.left, account.tab - account.paid)
        return 0 if party == self.holder else max(0, owes)

    def on_tab(self, party: int) -> int:
        """During play. The kitty's holder has a tab too, and nobody to pay it to."""
        return self.accounts[party].tab if party == self.holder else self.to_pay_in(party)

    def name(self, party: int) -> str:
        return self.accounts[party].name if party else "the kitty"

    def subject(self, party: int) -> str:
        """The name at the start of a sentence."""
        return self.accounts[party].name if party else "The kitty"


@dataclass(frozen=True)
class Plan:
    key: str
    lines: tuple[Line, ...]  # those that are ticked too
    earlier: tuple[Line, ...]  # money that had changed hands before it was worked out

    @property
    def to_make(self) -> list[Line]:
        return [line for line in self.lines if line.made is None]


def books(event: Event) -> Books:
    entries = list(field.entries(event))
    first = {entry.player_id: entry for entry in reversed(entries)}
    parties = {entry.pk: first[entry.player_id].pk for entry in entries}
    own = field.counted_payments(event).filter(complimentary=False).exclude(field.BY_TICKET)
    spent = dict(own.values_list("entry__player").annotate(cents=Sum(field.TOTAL)))
    won, by_slip = Counter[int](), Counter[int]()
    for due in winnings.before_tabs(event):
        won[due.result.entry.player_id] += due.result.cash + due.result.bounties
        by_slip[due.result.entry.player_id] += due.paid
    theirs, kitty = tabs.of(event), tabs.kitty(event)
    accounts = {
        entry.pk: Account(
            party=entry.pk,
            player_id=(player := entry.player_id),
            name=entry.name,
            spent=int(spent.get(player, 0)),
            tab=theirs.owed[player],
            won=won[player],
            by_slip=by_slip[player],
            paid=theirs.paid[player],
            received=theirs.received[player],
        )
        for entry in entries
        if parties[entry.pk] == entry.pk
    }
    rows = tabs.transfers(event).values_list("payer", "payee", "cents", "pk", "plan")
    made = tuple(
        Line(parties.get(payer, KITTY), parties.get(payee, KITTY), cents, pk, key)
        for payer, payee, cents, pk, key in rows
    )
    holder = parties[kitty.holder_id] if kitty.holder_id else None
    return Books(accounts, parties, made, holder, kitty.settles_all, event.is_concluded)


def plan(books: Books) -> Plan:
    """The list that was last ticked on, while nothing else has changed. Otherwise a new one, of what is left."""
    if not books.is_over:
        return Plan("", (), books.made)
    if key := next((line.plan for line in reversed(books.made) if line.plan), ""):
        last = _worked_out(books, [line for line in books.made if line.plan == key])
        if last.key == key:
            return last
    return _worked_out(books, [])


def _worked_out(books: Books, ticked: list[Line]) -> Plan:
    """From the nets as they were before these were ticked."""
    nets = {party: account.left for party, account in books.accounts.items()} | {KITTY: books.kitty_left}
    for line in ticked:
        nets[line.payer] -= line.cents
        nets[line.payee] += line.cents
    if books.holder:  # everything of theirs goes by one of their two names
        hub, other = (KITTY, books.holder) if books.by_kitty else (books.holder, KITTY)
        nets[hub] += nets.pop(other)
    made = {line[:3]: line.made for line in ticked}
    earlier = tuple(line for line in books.made if line not in ticked)
    found = transfers.through(KITTY, nets) if books.by_kitty else transfers.fewest(nets)
    key = fingerprint([tuple(one) for one in found], [line.made for line in earlier])
    return Plan(key, tuple(Line(*one, made.get(one), key) for one in found), earlier)
