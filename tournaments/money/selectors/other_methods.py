"""How else a payment or a payout might have been made, for correcting its method."""

from tournaments.models import Payment, Payout, Venue
from tournaments.money import methods
from tournaments.money.methods import Method

Paper = Payment | Payout


def alternatives(venue: Venue, paper: Paper) -> list[Method]:
    return [] if objection_to(paper) else [method for method in ways_for(venue, paper) if method != paper.method]


def goes_out(paper: Paper) -> bool:
    return isinstance(paper, Payout) or paper.kind == Payment.Kind.CASH_OUT


def ways_for(venue: Venue, paper: Paper) -> list[Method]:
    return methods.ways_out(venue) if goes_out(paper) else methods.ways_in(venue)


def objection_to(paper: Paper) -> str:
    if paper.reverses_id or hasattr(paper, "reversal"):
        return "That has been reversed, and money goes back the way that it came."
    if paper.method not in methods.CHANGES_HANDS:
        return f"That was paid {methods.how(paper.method)}. Void it, and take the payment again."
    is_money = paper.cash if isinstance(paper, Payout) else paper.total and not paper.complimentary
    return "" if is_money else "No money changed hands for that."
