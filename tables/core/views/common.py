"""What the views of every audience share: an event's pages, and taps that change an event."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from tables.core.services.act import act
from tables.history.selectors import log
from tournaments.core import access
from tournaments.core.change import EventChange, Outcome
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.pages import staff_page
from tournaments.core.views.taps import ask, respond
from tournaments.models import Event, Power

View = Callable[..., HttpResponse]
Tap = Callable[[EventChange, Sent], str]


def event_page(request: HttpRequest, event: Event, template: str, context: Mapping[str, object]) -> HttpResponse:
    return staff_page(request, event.venue, event, template, context)


def event_tap(power: Power, device: str, goto: str = "", *, spans_days: bool = False) -> Callable[[Tap[Sent]], View]:
    """Makes a view of a function that gives its input to a service. `goto` names the page to load afterwards.

    One that `spans_days` may write to the other days of the event's tournament, if it has any.
    """

    def as_view(work: Tap[Sent]) -> View:
        declared = input_of(work)

        @reads(declared)
        @require_POST
        def view(request: HttpRequest, code: str) -> HttpResponse:
            event, staff = access.event_for(request, code, power)
            outcome = act(
                ask(request, staff, device),
                event.pk,
                lambda change: work(change, declared.read(request.POST)),
                alone=spans_days and event.tournament_id is not None,
            )
            after = reverse(goto, args=[code]) if goto else ""
            return respond(request, outcome, after, undo=undo_offer(outcome, reverse("undo", args=[code])))

        return view

    return as_view


def undo_offer(outcome: Outcome, url: str) -> dict[str, str] | None:
    if outcome.logged and log.undoable(outcome.logged):
        return {"url": url, "values": f"log={outcome.logged.pk}"}
    return None
