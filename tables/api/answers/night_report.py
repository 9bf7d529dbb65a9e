"""A tournament's money, as its report and its winnings page add it up."""

from tables.api.answers.base import Shape
from tables.api.answers.money import method_name
from tables.cage.selectors import report
from tournaments.entries.selectors import field
from tournaments.models import Event
from tournaments.money.selectors import accounts, by_method
from tournaments.money.selectors.winnings import Due


class MoneyIn(Shape):
    total: int
    from_players: int
    """Less voids and refunds."""
    on_tabs: int
    by_tickets: int
    complimentary: int
    """Paid by the house for its guests."""
    made_up: int
    """By the house, for a guarantee, added money or fixed prizes."""


class MoneyOut(Shape):
    total: int
    prizes: int
    """In money, whether or not they have been paid out."""
    seats: int
    """The prizes that are seats in another event."""
    to_pool: int
    """A flight's part of its tournament's prizes."""
    bounties: int
    fees: int
    dealer_fees: int
    refunds_due: int
    """With the money of entries that have yet to get a seat."""
    back_to_house: int
    """The same, for complimentary entries."""


class Sales(Shape):
    """Payments of one kind, made in one way. Nothing is netted: voids and refunds have rows of their own."""

    kind: str
    method: str
    """As in a payment."""
    reversal: str | None
    """`void` or `refund`, whose amounts are negative."""
    count: int
    total: int
    pool: int
    bounty: int
    fee: int
    dealer_fee: int


class Handled(Shape):
    taken: int
    given_back: int
    paid_out: int


class MethodTotals(Handled):
    method: str
    """`cash`, `card`, `transfer` or `ticket`. A tab counts as it is paid, by the way that it is paid."""


class CashierTotals(Handled):
    """Only cash."""

    name: str
    """Of a person or a token."""


class NightReport(Shape):
    """Money is in whole cents of `currency`."""

    event: str
    """The code of the event that it is for: the later day's, once a flight's entries have moved there."""
    status: str
    """That event's. The figures can change until it is `finished` or `cancelled`, and then only by a correction."""
    currency: str
    entries: int
    """How many have had chips, with re-entries."""
    players: int
    """How many people played."""
    prize_pool: int
    unpaid_entries: tuple[int, ...]
    """The ids of those that have had chips and have not paid."""
    money_in: MoneyIn
    money_out: MoneyOut
    """Its total is that of `money_in`."""
    sales: tuple[Sales, ...]
    methods: tuple[MethodTotals, ...]
    cashiers: tuple[CashierTotals, ...]


class Winnings(Shape):
    """What an entry has won, and what is left to hand over. Money is in whole cents of the venue's currency."""

    entry: int
    """The entry's id."""
    name: str
    place: int | None
    """Null while it is in play."""
    prize: int
    seat: int
    """The part of the prize that is a seat in another event."""
    bounties: int
    gift: str | None
    """A prize that is not money."""
    paid_out: int
    """The money on its slips that stand."""
    set_off: int
    """Set against the player's tab, or settled by transfers."""
    due: int
    """What a payout would hand over now, with any seat. It is negative if they have been paid too much."""
    can_be_paid: bool
    """Something is left, if only a gift, and it does not wait for the entry's result."""
    owes: int
    """The price of the player's entries that have played and not paid."""


def of_event(event: Event) -> NightReport:
    summary, books = field.summary(event), accounts.accounts(event)
    return NightReport(
        event=event.code,
        status=event.status,
        currency=event.venue.currency,
        entries=summary.entries,
        players=report.people(event),
        prize_pool=summary.pool,
        unpaid_entries=tuple(field.owing(event).values_list("pk", flat=True)),
        money_in=MoneyIn(
            total=books.money_in,
            from_players=books.from_players,
            on_tabs=books.on_tabs,
            by_tickets=books.by_tickets,
            complimentary=books.complimentary,
            made_up=books.made_up,
        ),
        money_out=MoneyOut(
            total=books.money_out,
            prizes=books.cash_prizes,
            seats=books.seats,
            to_pool=books.to_pool,
            bounties=books.bounties,
            fees=books.fees,
            dealer_fees=books.dealer_fees,
            refunds_due=books.refunds_due,
            back_to_house=books.back_to_house,
        ),
        sales=_sales(event),
        methods=tuple(
            MethodTotals(method=method_name(method), taken=one.taken, given_back=one.given_back, paid_out=one.paid_out)
            for method, one in by_method.used(event).items()
        ),
        cashiers=tuple(
            CashierTotals(name=row["name"], taken=row["taken"], given_back=row["back"], paid_out=row["out"])
            for row in accounts.by_staff(event)
        ),
    )


def _sales(event: Event) -> tuple[Sales, ...]:
    return tuple(
        Sales(
            kind=row["kind"],
            method=method_name(row["method"], complimentary=row["complimentary"]),
            reversal=("refund" if row["is_refund"] else "void") if row["is_back"] else None,
            count=row["count"],
            total=row["total"],
            pool=row["pool_sum"],
            bounty=row["bounty_sum"],
            fee=row["fee_sum"],
            dealer_fee=row["dealer_fee_sum"],
        )
        for row in accounts.by_kind(event)
    )


def of_due(due: Due) -> Winnings:
    result, now = due.result, due.bounties_alone if due.bounties_now else due
    can_be_paid = not due.is_settled and (bool(due.bounties_now) or not due.is_back_in)
    return Winnings(
        entry=result.entry.pk,
        name=result.entry.name,
        place=result.place if result.entry.entered_at and result.place and not due.is_back_in else None,
        prize=result.prize,
        seat=result.seat,
        bounties=result.bounties,
        gift=result.gift or None,
        paid_out=due.paid,
        set_off=due.set_off,
        due=now.total if can_be_paid else 0,
        can_be_paid=can_be_paid,
        owes=due.owes,
    )
