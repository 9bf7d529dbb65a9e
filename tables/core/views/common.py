"""What the views of every audience share: an event's pages, and taps that change an event."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from tables.core.services.act import act
from tables.history.selectors import log
from tournaments.core import access
from tournaments.core.change import Ask, EventChange, Outcome
from tournaments.core.inputs.sources import Data
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.pages import staff_page
from tournaments.core.views.taps import ask, respond
from tournaments.models import Event, Power

View = Callable[..., HttpResponse]
Tap = Callable[[EventChange, Sent], str]


class EventTap(NamedTuple):
    """A tap without its page: who may make it, and what it does with its values."""

    power: Power
    run: Callable[[Ask, Event, Data], Outcome]


def event_page(request: HttpRequest, event: Event, template: str, context: Mapping[str, object]) -> HttpResponse:
    return staff_page(request, event.venue, event, template, context)


def event_tap(power: Power, device: str, goto: str = "", *, spans_days: bool = False) -> Callable[[Tap[Sent]], View]:
    """Makes a view of a function that gives its input to a service. `goto` names the page to load afterwards.

    One that `spans_days` may write to the other days of the event's tournament, if it has any.
    """

    def as_view(work: Tap[Sent]) -> View:
        declared = input_of(work)

        def run(asking: Ask, event: Event, values: Data) -> Outcome:
            alone = spans_days and event.tournament_id is not None
            return act(asking, event.pk, lambda change: work(change, declared.read(values)), alone=alone)

        @reads(declared)
        @require_POST
        def view(request: HttpRequest, code: str) -> HttpResponse:
            event, staff = access.event_for(request, code, power)
            outcome = run(ask(request, staff, device), event, request.POST)
            after = reverse(goto, args=[code]) if goto else ""
            return respond(request, outcome, after, undo=undo_offer(outcome, reverse("undo", args=[code])))

        vars(view)["tap"] = EventTap(power, run)
        return view

    return as_view


def tap_of(view: Callable[..., object]) -> EventTap:
    """Of an `event_tap`, for the API to do the same."""
    tap: EventTap = vars(view)["tap"]
    return tap


def undo_offer(outcome: Outcome, url: str) -> dict[str, str] | None:
    if outcome.logged and log.undoable(outcome.logged):
        return {"url": url, "values": f"log={outcome.logged.pk}"}
    return None
