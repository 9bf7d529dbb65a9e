"""Correcting how a payment or a payout was made. No money moves, so its paper keeps its number."""

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, Payment, Payout, Venue
from tournaments.money import methods
from tournaments.money.methods import Method
from tournaments.shifts.services import drawer

Paper = Payment | Payout


def alternatives(venue: Venue, paper: Paper) -> list[Method]:
    """How else it might have been made."""
    return [] if _objection(paper) else [method for method in _ways(venue, paper) if method != paper.method]


def correct(change: EventChange, paper: Paper, typed: str) -> str:
    entry, was = change.entry(paper.entry_id), paper.method
    if objection := _objection(paper):
        raise Refusal(objection)
    method = methods.named(typed, _ways(change.venue, paper), "pays out" if _goes_out(paper) else "takes money")
    what = "receipt" if isinstance(paper, Payment) else "slip"
    if method == was:
        raise Refusal(f"That {what} already says that it was paid {methods.how(method)}.")
    if (line := drawer.first_line(paper)) and line.shift and not line.shift.is_open and not change.ask.is_floor:
        raise Refusal(f"That was in shift {line.shift.number}, which has closed. Only the floor can correct it now.")
    paper.method = method
    paper.save(update_fields=["method"])
    drawer.note_method(change, paper, was)
    change.log(Action.METHOD_CORRECTED, [entry], what=what, number=paper.number, was=was, paid_by=method)
    return f"{what.capitalize()} {paper.number:04} now says that it was paid {methods.how(method)}."


def _goes_out(paper: Paper) -> bool:
    return isinstance(paper, Payout) or paper.kind == Payment.Kind.CASH_OUT


def _ways(venue: Venue, paper: Paper) -> list[Method]:
    return methods.ways_out(venue) if _goes_out(paper) else methods.ways_in(venue)


def _objection(paper: Paper) -> str:
    if paper.reverses_id or hasattr(paper, "reversal"):
        return "That has been reversed, and money goes back the way that it came."
    if paper.method not in methods.CHANGES_HANDS:
        return f"That was paid {methods.how(paper.method)}. Void it, and take the payment again."
    is_money = paper.cash if isinstance(paper, Payout) else paper.total and not paper.complimentary
    return "" if is_money else "No money changed hands for that."
