"""Correcting how a payment or a payout was made. No money moves, so its paper keeps its number."""

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, Payment
from tournaments.money import methods
from tournaments.money.selectors.other_methods import Paper, goes_out, objection_to, ways_for
from tournaments.shifts.services import drawer


def correct(change: EventChange, paper: Paper, typed: str) -> str:
    entry, was = change.entry(paper.entry_id), paper.method
    if objection := objection_to(paper):
        raise Refusal(objection)
    method = methods.named(typed, ways_for(change.venue, paper), "pays out" if goes_out(paper) else "takes money")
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
