"""What the desk and the floor decide about who is in: flagged entries, bursts of sign-ups, and the last alternates."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.core.inputs import OfEntries, Seen, VouchedEntry
from tables.core.services.act import act
from tables.core.views.common import Tap, View, event_page, event_tap, undo_offer
from tables.desk.screens import burst
from tables.desk.services import alternates, bursts
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Nothing
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.taps import ask, respond
from tournaments.entries.services import door, entries
from tournaments.models import Entry, Power


def _door_tap(work: Tap[Sent]) -> View:
    """A cash game has a door too, but no undo."""
    declared = input_of(work)

    @reads(declared)
    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        event, staff = access.event_for(request, code, Power.DESK, Kind.EITHER)
        outcome = act(ask(request, staff, "desk"), event.pk, lambda change: work(change, declared.read(request.POST)))
        undo = None if event.is_cash else undo_offer(outcome, reverse("undo", args=[code]))
        return respond(request, outcome, undo=undo)

    return view


@_door_tap
def check(change: EventChange, sent: VouchedEntry) -> str:
    entries.require_not_over(change)
    entry = change.entry(sent.entry)
    if entry.status not in Entry.LIVE:
        raise Refusal(f"{entry.name} has no live entry.")
    door.check(change, entry, sent.word)
    return f"{entry.name} may play."


@require_GET
def burst_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.DESK, Kind.EITHER)
    return event_page(request, event, "door/burst_sheet.html", burst.sheet(event))


@_door_tap
def remove_burst(change: EventChange, sent: OfEntries) -> str:
    return bursts.remove(change, sent.entry)


@_door_tap
def keep_burst(change: EventChange, sent: Seen) -> str:
    return bursts.keep(change, sent.seen)


@event_tap(Power.FLOOR, "floor")
def release_alternates(change: EventChange, sent: Nothing) -> str:
    return alternates.release(change)
