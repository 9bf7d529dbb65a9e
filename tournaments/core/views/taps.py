"""A tap is a POST that asks for one change. This turns its request into an `Ask`, and its outcome into a response."""

import re
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from tournaments.core.change import Ask, Outcome
from tournaments.core.inputs.common import Remedies
from tournaments.models import Power, Staff
from tournaments.models.log import MAX_REASON

_KEY = re.compile(r"([A-Za-z0-9_-]{16,64})?")
get_or_post = require_http_methods(["GET", "POST"])


def ask(request: HttpRequest, staff: Staff | None, device: str, *, signed_in: bool = True) -> Ask:
    key, after = (request.headers.get(name, "") for name in ("X-Request-Key", "X-Request-After"))
    if not (_KEY.fullmatch(key) and _KEY.fullmatch(after)):
        raise BadRequest("A request key is 16 to 64 letters and digits.")
    sent = Remedies.read(request.POST)
    if max(len(sent.reason), len(sent.approval)) > MAX_REASON:
        raise BadRequest(f"A reason or a reference can have at most {MAX_REASON} characters.")
    is_floor = signed_in and staff is not None and Power.FLOOR in staff.powers
    can_confirm = "X-Can-Confirm" in request.headers
    return Ask(staff, device, key, after, is_floor=is_floor, can_confirm=can_confirm, **sent.model_dump())


def download(content: str | bytes, name: str, kind: str = "text/plain; charset=utf-8") -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def wants_json(request: HttpRequest) -> bool:
    return "application/json" in request.headers.get("Accept", "")


def respond(request: HttpRequest, outcome: Outcome, goto: str = "", **more: Any) -> HttpResponse:
    """JSON for the page's script. Without one, a form still works: it goes back to its page with the message."""
    goto = goto if outcome.ok else ""
    if outcome.message and (goto or not wants_json(request)):
        messages.add_message(request, messages.SUCCESS if outcome.ok else messages.ERROR, outcome.message)
    if wants_json(request):
        answer = {"ok": outcome.ok, "message": outcome.message, "rule": outcome.rule, "goto": goto, **more}
        if outcome.paper:
            answer["paper"] = outcome.paper
        if outcome.remedy:
            answer["sheet"] = _remedy_sheet(request, outcome)
        return JsonResponse(answer, status=200 if outcome.ok else 409)
    back = request.headers.get("Referer", "")
    return redirect(goto or (back if url_has_allowed_host_and_scheme(back, request.get_host()) else "home"))


def respond_invalid(request: HttpRequest, form: BaseForm) -> HttpResponse:
    faults = {name: " ".join(map(str, errors)) for name, errors in form.errors.items()}
    name, fault = next(iter(faults.items()))
    return respond(request, Outcome(False, f"{form[name].label}: {fault}"), fields=faults)


def sent_values(request: HttpRequest) -> list[tuple[str, str]]:
    """For a second form that carries on from this one."""
    return [(name, value) for name, values in request.POST.lists() for value in values if name != "csrfmiddlewaretoken"]


def _remedy_sheet(request: HttpRequest, outcome: Outcome) -> str:
    """A form that sends the same request again, with what was missing."""
    context = {"outcome": outcome, "action": request.path, "sent": sent_values(request)}
    return render_to_string(f"remedies/{outcome.remedy}.html", context)
