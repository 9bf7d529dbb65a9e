"""Where a tablet sends its facts, and where the floor deals with those that were refused."""

from dataclasses import replace
from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import resolve
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from tables.dealer.views.dealer import loan_and_ask, offer_after, work_of
from tables.facts import inputs, kinds
from tables.facts.inputs import Reported
from tables.facts.services import floor, intake
from tables.facts.services.at_table import Works
from tables.models import EventTable
from tournaments.core.change import Ask, Outcome
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import respond


def _route(loan_id: int, kind: str) -> str:
    return f"/table/{loan_id}/{kind}/"


@cache
def works() -> Works:
    return {kind: work_of(resolve(_route(0, kind)).func) for kind in kinds.AT_TABLE}


@reads(inputs.Batch)
@require_POST
def report(request: HttpRequest, loan_id: int) -> HttpResponse:
    """An answer of "ok" says that every fact is stored. Those that were ruled on just now have an answer each."""
    table, asking = loan_and_ask(request, loan_id)
    try:
        sent = inputs.Batch.read(request.POST)
        outcomes = intake.receive(asking, table, sent.tablet, sent.facts, works())
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    reports = {one.key: one for one in sent.facts}
    answers = [_answer(asking, table, key, outcome, reports.get(key)) for key, outcome in outcomes.items()]
    return JsonResponse({"ok": True, "answers": answers})


def _answer(asking: Ask, table: EventTable, key: str, outcome: Outcome, sent: Reported | None) -> dict[str, Any]:
    answer = {"key": key, "ok": outcome.ok, "message": outcome.message, "rule": outcome.rule}
    if sent is None or sent.kind not in kinds.AT_TABLE:
        return answer
    if not outcome.remedy:
        return answer | {"paper": outcome.paper * asking.is_floor, "undo": offer_after(asking, table, outcome)}
    again = [(name, value) for name, values in (sent.values | {"replaces": [key]}).items() for value in values]
    context = {"outcome": outcome, "action": _route(table.pk, sent.kind), "sent": again}
    return answer | {"sheet": render_to_string(f"remedies/{outcome.remedy}.html", context)}


@reads(inputs.FromTheFloor)
@require_POST
def settle(request: HttpRequest, loan_id: int) -> HttpResponse:
    table, asking = loan_and_ask(request, loan_id)
    if not asking.is_floor:
        raise PermissionDenied("Only the floor can do that from here.")
    try:
        sent = inputs.FromTheFloor.read(request.POST)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    return respond(request, floor.settle(replace(asking, device="floor"), table, sent, works()))
