"""An event's results, and correcting them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.cage import inputs
from tables.cage.screens.results import correction_page, results_page
from tables.core.inputs import OfEntry
from tables.core.services.act import act
from tables.core.views.common import event_page, event_tap
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Editing
from tournaments.core.views.declaring import reads
from tournaments.core.views.editing import editing
from tournaments.core.views.taps import ask, respond
from tournaments.core.whole_numbers import whole_number
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Event, Power
from tournaments.money.cents import read_money
from tournaments.results.selectors import outcome
from tournaments.results.services import result_corrections, result_players, results


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    if later := carried.went_on_to(event):
        return redirect("results", later.code)
    return event_page(request, event, "floor/results.html", results_page(event))


@require_GET
def editor(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    if event.status != Event.Status.FINISHED:
        return redirect("results", code)
    return event_page(request, event, "floor/correct_results.html", correction_page(event))


@reads(inputs.Correction, Editing)
@require_POST
def correct(request: HttpRequest, code: str) -> HttpResponse:
    event, staff = access.event_for(request, code, Power.FLOOR)

    def work(change: EventChange) -> str:
        with editing(request, lambda: outcome.as_stored(change.event)):
            return _correct(change, inputs.Correction.read(request.POST))

    return respond(request, act(ask(request, staff, "floor"), event.pk, work), goto=reverse("results", args=[code]))


def _correct(change: EventChange, sent: inputs.Correction) -> str:
    event = change.event
    result_corrections.require_finished(event)
    if not change.ask.reason:
        raise Refusal("Give a reason for the correction.")
    names = {entry.pk: entry.name for entry in field.entries(event).exclude(place=None)}
    placed, typed = {}, {}
    for pk, name in names.items():
        placed[pk] = whole_number(sent.place.get(str(pk), ""), f"{name}'s place", 1, len(names))
        if prize := sent.prize.get(str(pk)):
            typed[pk] = read_money(prize, change.venue.currency, f"{name}'s prize")
    return result_corrections.correct(change, placed, typed, names.keys() & sent.disqualified())


@event_tap(Power.FLOOR, "floor", goto="results")
def reorder(change: EventChange, sent: inputs.Reorder) -> str:
    entry = change.entry(sent.entry)
    if change.event.status != Event.Status.FINISHED:
        return results.reorder(change, entry, sent.shift, sent.seen)
    return result_corrections.shift(change, entry, sent.shift, sent.seen)


@event_tap(Power.FLOOR, "floor", goto="results")
def add_player(change: EventChange, sent: inputs.AddedResult) -> str:
    place = whole_number(sent.place, "the place", 1, len(outcome.stored_places(change.event)) + 1)
    return result_players.add(change, sent.name, place, has_paid=sent.paid)


@event_tap(Power.FLOOR, "floor", goto="results")
def remove_player(change: EventChange, sent: OfEntry) -> str:
    return result_players.remove(change, change.entry(sent.entry))
