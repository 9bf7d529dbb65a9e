"""Correcting how a receipt or a slip was paid, in a tournament or a cash game."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from tables.cage import inputs
from tables.core.services.act import act
from tournaments.core import access
from tournaments.core.change import Outcome
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import ask, respond
from tournaments.models import Event, Payment, Payout, Power
from tournaments.money.services import wrong_method


@reads(inputs.WrongMethod)
@require_POST
def correct(request: HttpRequest, code: str) -> HttpResponse:
    """The paper is numbered in this event. What is locked is its entry's, which may be a later day by now."""
    event, staff = access.event_for(request, code, Power.DESK, Kind.EITHER)
    try:
        sent = inputs.WrongMethod.read(request.POST)
        paper = _paper(event, sent)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    outcome = act(
        ask(request, staff, "desk"),
        paper.entry.event_id,
        lambda change: wrong_method.correct(change, _paper(event, sent), sent.paid_by),
    )
    return respond(request, outcome)


def _paper(event: Event, sent: inputs.WrongMethod) -> Payment | Payout:
    rows, number = (event.payments, sent.receipt()) if sent.slip is None else (event.payouts_made, sent.slip)
    if (paper := rows.filter(number=number).first()) is None:
        raise Refusal("This event has no such receipt or slip.")
    return paper
