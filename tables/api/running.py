"""The writes that set an event up and run it. Each answers with what was done, and with how the event now stands."""

from collections.abc import Callable

from django.http import Http404, HttpRequest
from django.utils import timezone

from tables.api import access, problems, writing
from tables.api.answers import floor
from tables.api.answers.floor import FloorResult, FloorState
from tables.api.at_the_desk import event_of_entry
from tables.api.bodies import Write
from tables.core.services.act import Work, act
from tables.history.selectors import log
from tables.live.store import Reader, for_one_use
from tournaments.core.change import Outcome
from tournaments.models import Event, Power

ANSWERS = problems.of_write(FloorResult)
NOTHING = Write()  # for a request that needs no body


def state(event_id: int) -> FloorState:
    return floor.project(Reader(for_one_use(), timezone.now()), event_id)


def result(event: Event, outcome: Outcome) -> FloorResult:
    undo = outcome.logged.pk if outcome.logged and log.undoable(outcome.logged) else None
    return FloorResult(**dict(state(event.pk)), message=outcome.message, undo=undo)


def tap(
    request: HttpRequest, view: Callable[..., object], code: str, key: str | None, sent: Write, **values: object
) -> FloorResult:
    return result(*writing.tap(request, view, code, key, sent, **values))


def do(
    request: HttpRequest,
    code: str,
    key: str | None,
    sent: Write,
    work: Work,
    *,
    entry: int | None = None,
    table: int | None = None,
    power: Power = Power.FLOOR,
) -> FloorResult:
    """For work that finds, once the event is locked, what a screen would have sent: its table, or what it saw.

    An `entry` or a `table` is one that the address names.
    """
    if entry is None:
        event, staff = access.event_for(request, code, power)
    else:
        event, staff = event_of_entry(request, code, entry, power)
    if table is not None and not event.tables.filter(number=table).exists():
        raise Http404("This event has no such table.")
    return result(event, writing.done(act(writing.ask(request, staff, key, sent), event.pk, work)))
