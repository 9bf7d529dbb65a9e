"""The sheets of the Settle up page: one player's account, and the choice of who holds the kitty."""

from typing import TypedDict

from tables.cage.screens import settle_up
from tables.cage.screens.settle_up import Row, Way
from tables.cage.selectors import settling
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.controls import tap
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Payment
from tournaments.money.selectors import settlement
from tournaments.money.selectors.settlement import Account


class TabSheet(TypedDict):
    account: Account
    bought: list[Payment]
    net: str
    standing: str
    to_pay: int
    made: list[Row]


class KittySheet(TypedDict):
    holders: list[Way]


def tab_sheet(read: Reader, event: Event, entry: Entry) -> TabSheet:
    books, house, logged = settlement.books(event), House.of(event.venue), read(settling.logged, event.pk)
    party = books.parties[entry.pk]
    theirs = (
        field.counted_payments(event)
        .filter(entry__player=entry.player_id, complimentary=False)
        .exclude(field.BY_TICKET)
    )
    return TabSheet(
        account=books.accounts[party],
        bought=list(theirs.filter(reverses=None, reversal=None).order_by("number")),
        net=settle_up.signed(books.accounts[party].net, house) if event.is_concluded else "",
        standing=settle_up.standing(house, books, party),
        to_pay=books.to_pay_in(party),
        made=[settle_up.row(event.code, books, line, logged) for line in books.made if party in line[:2]],
    )


def kitty_sheet(event: Event) -> KittySheet:
    books = settlement.books(event)
    present = field.entries(event).filter(field.ACTIVE | field.IN_FIELD, player__erased=False)
    parties = sorted({books.parties[pk] for pk in present.values_list("pk", flat=True)}, key=books.name)
    players = [Way(books.name(one), one == books.holder, tap("give-kitty", event.code, entry=one)) for one in parties]
    return KittySheet(holders=[Way("No player", books.holder is None, tap("give-kitty", event.code)), *players])
