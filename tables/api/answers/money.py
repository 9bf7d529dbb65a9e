"""Receipts and payout slips."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from tables.api.answers.base import Shape
from tournaments import models

# What both kinds of paper need beside them.
RELATED = ("entry__player", "event", "staff", "reversal")


class Paper(Shape):
    id: int
    event: str
    """The code of the event in which it was numbered. Each day of a tournament numbers its own."""
    number: int
    """As it is printed: from 1 in that event, with no gaps."""
    recorded_at: datetime
    entry: int
    """The entry's id."""
    name: str
    """The player's."""
    by: str | None
    """The name of the person or the token that recorded it."""
    reverses: int | None
    """The `id` of the one that this takes back. Its amounts are then the opposite of that one's."""
    reversed_by: int | None
    """The `id` of the one that has taken this back."""


class Payment(Paper):
    """A receipt. Money is in whole cents of the venue's currency. An amount is never edited, only reversed."""

    kind: str
    """`entry`, `reentry`, `rebuy` or `add_on`, and in a cash game `buy_in`, `top_up` or `cash_out`."""
    method: str
    """`cash`, `card`, `transfer`, `ticket`, `tab` or `complimentary`. A cancelled entry's tab may not be owed."""
    refund: bool
    """It gives money back, or takes it off a tab. Any other that `reverses` one voids a mistake."""
    total: int
    """The sum of the next five."""
    pool: int
    bounty: int
    fee: int
    dealer_fee: int
    for_chips: int
    """Changed for a cash game's chips. It is negative when they are cashed out."""
    chips: int
    """Of a rebuy, an add-on or a cash game."""


class Payout(Paper):
    """A slip for winnings handed over or, if negative, handed back. Money is in whole cents of the venue's currency."""

    place: int | None
    """Null for bounties that were paid during play."""
    method: str
    """`cash` or `transfer`."""
    money: int
    """What changed hands: `prize` and `bounties`, less `seat`."""
    prize: int
    bounties: int
    seat: int
    """The part of the prize that was a seat in another event."""
    gift: str | None
    """A prize that is not money."""


class Refund(Shape):
    payments: tuple[Payment, ...]
    """A reversal for each payment that goes back, by the way that it came."""


def method_name(method: str, *, complimentary: bool = False) -> str:
    return "complimentary" if complimentary else method or "cash"


def of_payments(rows: Sequence[models.Payment]) -> list[Payment]:
    """They come with what is `RELATED`."""
    return [
        Payment(
            **dict(_paper(row)),
            kind=row.kind,
            method=method_name(row.method, complimentary=row.complimentary),
            refund=row.is_refund,
            total=row.total,
            pool=row.pool,
            bounty=row.bounty,
            fee=row.fee,
            dealer_fee=row.dealer_fee,
            for_chips=row.cash,
            chips=row.chips,
        )
        for row in rows
    ]


def of_payouts(rows: Sequence[models.Payout]) -> list[Payout]:
    """Likewise."""
    return [
        Payout(
            **dict(_paper(row)),
            place=row.place or None,
            method=method_name(row.method),
            money=row.cash,
            prize=row.prize,
            bounties=row.bounties,
            seat=row.seat,
            gift=row.gift or None,
        )
        for row in rows
    ]


def payments_among(rows: QuerySet[models.Payment]) -> list[Payment]:
    return of_payments(list(rows.select_related(*RELATED).order_by("pk")))


def _paper(row: models.Payment | models.Payout) -> Paper:
    return Paper(
        id=row.pk,
        event=row.event.code,
        number=row.number,
        recorded_at=row.at,
        entry=row.entry_id,
        name=row.entry.name,
        by=row.staff.name if row.staff else None,
        reverses=row.reverses_id,
        reversed_by=row.reversal.pk if hasattr(row, "reversal") else None,
    )
