"""Setting events up: listing, making, editing and cancelling them."""

from datetime import date, datetime, time
from typing import Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field

from rules_engine.errors import Code, Refusal
from tables.api import access, problems, running, writing
from tables.api.answers.details import EventDetails, of_events, with_details
from tables.api.answers.floor import FloorResult
from tables.api.bodies import Write
from tables.api.event_bodies import EventChanges, NewEvent
from tables.api.paging import Page, Paging
from tables.api.running import NOTHING
from tables.api.times import Day
from tables.leagues.inputs import ForNewEvent
from tables.setup.screens.event import usual_league, usual_rulebook
from tables.setup.services import typed_terms
from tables.setup.views import setup
from tournaments.core.change import Change, EventChange, change_venue
from tournaments.events.selectors.events import tournaments
from tournaments.models import Event, Power, Venue
from tournaments.rulebooks.selectors import rulebooks

router = Router(auth=access.Token(), tags=["Set-up"])


class WhichEvents(Paging):
    status: list[Literal["sign_up", "drawn", "running", "bagged", "finished", "cancelled"]] = Field(
        default_factory=list, description="Only events with this status. It can be repeated."
    )
    first_day: Day = Field(
        default_factory=lambda: date.min, description="Only those that start on or after this day, at the venue."
    )
    last_day: Day = Field(
        default_factory=lambda: date.max, description="Only those that start on or before this day, at the venue."
    )

    def at(self, venue: Venue) -> QuerySet[Event]:
        def moment(day: date, at: time) -> datetime:
            """No event is outside these years, and the calendar's own ends cannot be put into UTC."""
            return datetime.combine(min(max(day, date(1000, 1, 1)), date(9000, 1, 1)), at, venue.zone)

        span = moment(self.first_day, time.min), moment(self.last_day, time.max)
        events = tournaments(venue).filter(starts_at__range=span).order_by("starts_at", "pk")
        return events.filter(status__in=self.status) if self.status else events


@router.get("/venues/{slug:code}/events", response=problems.of_read(Page[EventDetails]), operation_id="list_events")
def list_events(request: HttpRequest, code: str, which: Query[WhichEvents]) -> Page[EventDetails]:
    """A venue's tournaments, past and cancelled ones too, by their start. Each flight and later day is an event."""
    venue, _ = access.venue_for(request, code, Power.WATCH)
    return which.of_rows(with_details(which.at(venue)), of_events)


@router.post("/venues/{slug:code}/events", response=problems.of_write(FloorResult, 201), operation_id="create_event")
def create_event(request: HttpRequest, code: str, sent: NewEvent, key: writing.Key = None) -> Status[FloorResult]:
    """Does what the New event page does. For a director or a host."""
    venue, staff = access.venue_for(request, code, Power.HOST)

    def work(change: Change) -> str:
        form = sent.form(change.venue, usual_rulebook(change.venue, rulebooks.available(change.venue)))
        return typed_terms.create(
            change, form, ForNewEvent.read({"league": _league(change.venue, sent), "chose": True})
        )

    outcome = writing.done(change_venue(writing.ask(request, staff, key, sent), venue.pk, work))
    assert outcome.logged is not None
    assert outcome.logged.event is not None
    return Status(201, running.result(outcome.logged.event, outcome))


def _league(venue: Venue, sent: NewEvent) -> int | None:
    leagues = {league.code: league for league in venue.leagues.all()}
    if "league" not in sent.model_fields_set:
        return usual_league(leagues.values())
    if sent.league is not None and sent.league not in leagues:
        raise Refusal(f"league: {venue.name} is in no league with that code.", code=Code.BAD_VALUE)
    return None if sent.league is None else leagues[sent.league].pk


@router.get("/events/{slug:code}/details", response=problems.of_read(EventDetails), operation_id="get_event_details")
def get_event_details(request: HttpRequest, code: str) -> EventDetails:
    """An event's set-up."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return of_events([event])[0]


@router.patch("/events/{slug:code}/details", response=running.ANSWERS, operation_id="edit_event")
def edit_event(request: HttpRequest, code: str, sent: EventChanges, key: writing.Key = None) -> FloorResult:
    """Changes the fields that are sent, for this night only. For a director or a host.

    What a tournament's days share changes on all of them.
    """

    def work(change: EventChange) -> str:
        return typed_terms.edit(change, sent.form(change.event))

    return running.do(request, code, key, sent, work, power=Power.HOST)


@router.post("/events/{slug:code}/cancel", response=running.ANSWERS, operation_id="cancel_event")
def cancel_event(request: HttpRequest, code: str, sent: Write = NOTHING, key: writing.Key = None) -> FloorResult:
    """This cannot be undone, and needs a `reason` once play has started. For a director or a host.

    A later day that holds the whole field takes its tournament with it.
    """
    return running.tap(request, setup.cancel_event, code, key, sent)
